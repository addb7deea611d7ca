import { closest, distance } from 'fastest-levenshtein';

/** "Did you mean…?" for a near miss, and otherwise the list to choose from. */
export function suggest(written: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const word = written.toLowerCase().slice(0, 100);
  const nearest = closest(word, known as string[]);
  const isNear =
    distance(word, nearest) <= Math.max(2, word.length / 3) || nearest.startsWith(word) || word.startsWith(nearest);
  if (isNear) return `Did you mean "${nearest}"?`;
  return known.length > 30 ? `The nearest is "${nearest}".` : `Choose from: ${known.join(', ')}.`;
}
