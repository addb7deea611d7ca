// Which matches a change has added. Lines move, so matches are counted: each old one accounts for one after the change.
import { ScarsError } from '../errors.js';
import type { Document, Match } from '../syntax/document.js';

/** A minified file is one line, which each of its matches would otherwise copy whole. */
const LINE_CHARS = 500;
/** In lines. Copied code can be the same for a long way round. */
const REACHES = [12, 2, 0];

export interface Side {
  document: Document;
  matches: Match[];
}

/** Two matches that share this much of their words are one match, edited. */
const SAME_SHARE = 0.75;
/** Comparing edited matches is quadratic. Past this many that fail, nobody can say which matches are new. */
const MOST_COMPARISONS = 50_000;

/** The same for code that differs only as a formatter would change it. */
export function identityOf(code: string): string {
  return code
    .replace(/\s+/g, '')
    .replace(/['`]/g, '"')
    .replace(/[,;](?=[)\]}]|$)/g, '');
}

/** The matches of `side` that `other` has no counterpart for. */
export function unmatched(side: Side, other: Side): Match[] {
  const byCode = (match: Match): string => identityOf(match.text);
  let [moved, lost] = [side.matches, other.matches];
  // Pairing by what stands around them first decides which of several identical matches is reported.
  for (const reach of moved.length > 1 && lost.length > 0 ? REACHES : [])
    [moved, lost] = cancel(moved, lost, withLinesAround(side, reach), withLinesAround(other, reach));
  const [added, gone] = cancel(moved, lost, byCode, byCode);
  let comparisons = 0;
  return added.filter((match) => {
    // Edited matches keep their order, so the first that is left is nearly always the one.
    const original = gone.findIndex((old) => isEditOf(match, old));
    comparisons += original === -1 ? gone.length : original;
    if (comparisons > MOST_COMPARISONS)
      throw new ScarsError('A change rewrote too many of its matches to tell which are new, and was not judged by it.');
    if (original !== -1) gone.splice(original, 1);
    return original === -1;
  });
}

function withLinesAround({ document }: Side, reach: number): (match: Match) => string {
  return ({ text, line }) => {
    let key = text;
    for (let at = line - reach; at <= line + reach; at++)
      key += `\0${document.lineText(at).slice(0, LINE_CHARS).trim()}`;
    return key;
  };
}

/** What is left of each list once items with equal keys have paired off. */
export function cancel<Item>(
  left: readonly Item[],
  right: readonly Item[],
  leftKey: (item: Item) => string,
  rightKey = leftKey,
): [Item[], Item[]] {
  const waiting = new Map<string, Item[]>();
  for (const item of right) {
    const key = rightKey(item);
    waiting.get(key)?.push(item) ?? waiting.set(key, [item]);
  }
  const rest = left.filter((item) => waiting.get(leftKey(item))?.pop() === undefined);
  return [rest, [...waiting.values()].flat()];
}

/** Work inside an old match, such as a long function, must not make it new. Another name in a metavariable does. */
function isEditOf(match: Match, old: Match): boolean {
  const isName = (value: string | undefined): boolean => /^[\w.]+$/.test(value ?? '');
  const renamed = Object.entries(match.values).some(
    ([name, value]) => isName(value) && isName(old.values[name]) && value !== old.values[name],
  );
  if (renamed) return false;
  const opening = (text: string): string => text.split('\n', 1)[0] ?? '';
  if (match.endLine > match.line + 2 && old.endLine > old.line + 2 && opening(match.text) === opening(old.text))
    return true;
  const wordsOf = ({ text }: Match): string[] => text.match(/\w+/g) ?? [];
  const [words, oldWords] = [wordsOf(match), wordsOf(old)];
  const [extra] = cancel(words, oldWords, (word) => word);
  return (2 * (words.length - extra.length)) / (words.length + oldWords.length) >= SAME_SHARE;
}
