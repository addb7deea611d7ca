import type { ChangeEvent } from './events.js';
import { cancel } from './novelty.js';

/** As git's own default. */
const SAME_FILE_SHARE = 0.5;
/** Past this many pairs, only identical files are paired. */
const MOST_PAIRS = 40_000;

/** Joins a deletion and a creation into a rename. Git does that only for files that it tracks on both sides. */
export function pairRenames(changes: readonly ChangeEvent[]): ChangeEvent[] {
  const gone = new Set(changes.filter(({ before, after }) => after === null && Boolean(before)));
  if (gone.size === 0) return [...changes];
  const created = changes.filter(({ before, after }) => before === null && Boolean(after));
  const origins = new Map<ChangeEvent, ChangeEvent>();
  const pair = (change: ChangeEvent, origin: ChangeEvent | undefined): void => {
    if (origin && gone.delete(origin)) origins.set(change, origin);
  };
  const byText = new Map([...gone].map((change) => [change.before, change]));
  for (const change of created) pair(change, byText.get(change.after));
  const rest = created.filter((change) => !origins.has(change));
  if (rest.length * gone.size <= MOST_PAIRS) for (const change of rest) pair(change, mostAlike(change, gone));
  const moved = new Set(origins.values());
  return changes
    .filter((change) => !moved.has(change))
    .map((change) => {
      const origin = origins.get(change);
      return origin ? { ...change, from: origin.path, before: origin.before } : change;
    });
}

function mostAlike({ after }: ChangeEvent, candidates: Iterable<ChangeEvent>): ChangeEvent | undefined {
  const linesOf = (text: string | null | undefined): string[] =>
    (text ?? '')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  const lines = linesOf(after);
  let best: { change?: ChangeEvent; share: number } = { share: SAME_FILE_SHARE };
  for (const change of candidates) {
    const old = linesOf(change.before);
    if (Math.min(old.length, lines.length) < best.share * Math.max(old.length, lines.length)) continue;
    const share = (lines.length - cancel(lines, old, (line) => line)[0].length) / Math.max(old.length, lines.length);
    if (share >= best.share) best = { change, share };
  }
  return best.change;
}
