// Lists of phrases, as regexes. Each phrase is itself a regex.

/** The source of a regex for any of `phrases`. */
export function either(phrases: readonly string[]): string {
  return `(?:${phrases.join('|')})`;
}

/** Finds any of `phrases` as whole words, in any letter case. */
export function anyPhrase(phrases: readonly string[]): RegExp {
  return new RegExp(`\\b${either(phrases)}\\b`, 'i');
}
