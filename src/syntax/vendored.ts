const VENDORED =
  /(?:^|\/)(?:node_modules|bower_components|_?vendor(?:ed)?|third[_-]?party|site-packages|\.yarn|Pods)\/|\.min\.(?:js|css)$/;

/** Other people's code, copied in. Whoever committed it did not make its mistakes. */
export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

const INSTALLED = /(?:^|\/)(?:node_modules|bower_components|site-packages|\.venv)\//;

/** What a package manager unpacks, often by the thousand. */
export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}
