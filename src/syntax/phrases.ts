// Lists of phrases, as regexes. Each phrase is itself a regex.

/** The source of a regex for any of `phrases`. */
export function either(phrases: readonly string[]): string {
  return `(?:${phrases.join('|')})`;
}

/** Finds any of `phrases` as whole words, in any letter case. */
export function anyPhrase(phrases: readonly string[]): RegExp {
  return new RegExp(`\\b${either(phrases)}\\b`, 'i');
}

/** One regex that matches where any of `regexes` does. Their own flags are dropped. */
export function anyRegex(regexes: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(regexes.map(({ source }) => source).join('|'), flags);
}
