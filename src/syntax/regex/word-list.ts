// Regexes made from lists of words and phrases. Each entry of a list is itself a piece of a regex.

export function anyOf(entries: readonly string[]): string {
  return `(?:${entries.join('|')})`;
}

/** Any of the entries, as whole words. */
export function anyWord(entries: readonly string[]): string {
  return `\\b${anyOf(entries)}\\b`;
}

/** Finds any of the entries as whole words, in any letter case. */
export function anyPhrase(entries: readonly string[]): RegExp {
  return new RegExp(anyWord(entries), 'i');
}

/** One regex that matches where any of `regexes` does. Their own flags are dropped. */
export function anyRegex(regexes: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(regexes.map(({ source }) => source).join('|'), flags);
}

/** A regex that is made when it is first used: most hook calls use few, and making one costs even if it never runs. */
export function lazyRegex(source: () => string, flags = ''): () => RegExp {
  let regex: RegExp | undefined;
  return () => {
    regex ??= new RegExp(source(), flags);
    return regex;
  };
}
