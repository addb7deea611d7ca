const SOURCE =
  /\.(?:[cm]?[jt]sx?|py[ix]?|ipynb|go|rs|java|kts?|scala|groovy|swift|mm?|[ch](?:pp|xx)?|cc|hh|cs|fs|vb|rb|php|exs?|erl|hs|ml|clj[sc]?|dart|lua|zig|nim|jl|r|pl|sh|bash|ps1|sql|vue|svelte|astro|s?css|less|sol|tf|proto|graphql)$/i;
/** Agents' own folders and scratch space. */
const ASIDE =
  /^(?:\.(?:scars|claude|codex|cursor|gemini|opencode|planning|git)|\.?te?mp|scratch)\/|(?:^|\/)node_modules\//;

/** Whether a path, relative to the project's root, is code: docs, plans and data do not make a check stale. */
export function isSourceFile(path: string): boolean {
  return SOURCE.test(path) && !ASIDE.test(path) && !/^(?:\/|[A-Za-z]:\/)/.test(path);
}
