import type { ChangeEvent, FileText } from './events.js';
import { cancel } from './novelty.js';

/** As git's own default. */
const SAME_FILE_SHARE = 0.5;
/** A new file is compared with this many of the deleted ones: those that share its rarest lines. */
const MOST_CANDIDATES = 20;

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
  const holders = new Map<string, ChangeEvent[]>();
  for (const change of rest.length > 0 ? gone : [])
    for (const line of new Set(linesOf(change.before))) holders.get(line)?.push(change) ?? holders.set(line, [change]);
  for (const change of rest) pair(change, mostAlike(change, candidatesFor(change, holders, gone)));
  const moved = new Set(origins.values());
  return changes
    .filter((change) => !moved.has(change))
    .map((change) => {
      const origin = origins.get(change);
      return origin ? { ...change, from: origin.path, before: origin.before } : change;
    });
}

function candidatesFor(
  { after }: ChangeEvent,
  holders: ReadonlyMap<string, ChangeEvent[]>,
  unpaired: ReadonlySet<ChangeEvent>,
): Set<ChangeEvent> {
  const candidates = new Set<ChangeEvent>();
  const lists = [...new Set(linesOf(after))].map((line) => holders.get(line) ?? []).sort((a, b) => a.length - b.length);
  for (const list of lists)
    for (const change of list) {
      if (candidates.size >= MOST_CANDIDATES) return candidates;
      if (unpaired.has(change)) candidates.add(change);
    }
  return candidates;
}

function linesOf(text: FileText): string[] {
  return (text ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

function mostAlike({ after }: ChangeEvent, candidates: Iterable<ChangeEvent>): ChangeEvent | undefined {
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
