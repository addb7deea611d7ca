/** Globs compiled to regexes by `compileGlobs`. The last rule that matches decides, as in `.gitignore`. */
export interface Globs {
  patterns: string[];
  rules: { source: string; negated: boolean }[];
}

const compiled = new Map<string, RegExp>();

/** Each trigger of a scar asks about the same file in turn. */
const latest = new WeakMap<Globs, { path: string; matches: boolean }>();

export function matchesGlobs(globs: Globs, path: string): boolean {
  const known = latest.get(globs);
  if (known?.path === path) return known.matches;
  const matches = decide(globs, path);
  latest.set(globs, { path, matches });
  return matches;
}

function decide(globs: Globs, path: string): boolean {
  const decisive = globs.rules.findLast(({ source }) => {
    let regex = compiled.get(source);
    if (!regex) {
      regex = new RegExp(source, 's');
      compiled.set(source, regex);
    }
    return regex.test(path);
  });
  // A list that begins by excluding starts from everything.
  return decisive ? !decisive.negated : (globs.rules[0]?.negated ?? false);
}
