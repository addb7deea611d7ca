// Regexes made from lists of words and phrases. Each entry of a list is itself a piece of a regex.

export function anyOf(entries: readonly string[]): string {
  return `(?:${entries.join('|')})`;
}

/** Any of the entries, as whole words. */
export function anyWord(entries: readonly string[]): string {
  return `\\b${anyOf(entries)}\\b`;
}

/** A regex that is made when it is first used: most hook calls use few, and making one costs even if it never runs. */
export function lazyRegex(source: () => string, flags = ''): () => RegExp {
  let regex: RegExp | undefined;
  return () => {
    regex ??= new RegExp(source(), flags);
    return regex;
  };
}
