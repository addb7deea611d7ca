// Violations per opportunity before and after a scar's date, with like compared to like.
import type { Opportunity } from '../prove/rewind/types.js';
import { FEWEST_OPPORTUNITIES, type Rate, rateOf, Z_95 } from './rates.js';

export interface Recurrence {
  before: Rate;
  after: Rate;
  /** `fewer` and `more` are said only when the two intervals do not overlap. */
  verdict: 'fewer' | 'more' | 'no-clear-change' | 'too-little-data';
}

/**
 * The opportunities of one source: commits if there are enough both before and after the date, or else whichever
 * source comes closer to that. A conversation's many small edits fire less often than whole commits do, and agents
 * delete old transcripts, so a mix of the two would show a fall where nothing has changed.
 */
export function comparable(opportunities: readonly Opportunity[], date: number): Opportunity[] {
  const commits = opportunities.filter(({ source }) => source === 'commit');
  const conversations = opportunities.filter(({ source }) => source === 'transcript');
  const thinnerSide = (all: readonly Opportunity[]): number => {
    const before = all.filter(({ time }) => time <= date).length;
    return Math.min(before, all.length - before, FEWEST_OPPORTUNITIES);
  };
  return commits.length > 0 && thinnerSide(commits) >= thinnerSide(conversations) ? commits : conversations;
}

export function recurrenceAround(opportunities: readonly Opportunity[], date: number): Recurrence {
  const alike = comparable(opportunities, date);
  const rate = (side: readonly Opportunity[]): Rate =>
    rateOf(side.filter(({ fired }) => fired).length, side.length, FEWEST_OPPORTUNITIES);
  return compare(rate(alike.filter(({ time }) => time <= date)), rate(alike.filter(({ time }) => time > date)));
}

/** Scars differ in their dates and in how often they fire, so their sums can move when no scar's own rate does. */
export function poolRecurrences(all: readonly Recurrence[]): Recurrence {
  const twoSided = all.filter(({ before, after }) => before.of > 0 && after.of > 0);
  const pool = (side: 'before' | 'after'): Rate => {
    const sum = (key: 'count' | 'of'): number =>
      (twoSided.length > 0 ? twoSided : all).reduce((total, each) => total + each[side][key], 0);
    return rateOf(sum('count'), sum('of'), FEWEST_OPPORTUNITIES);
  };
  const pooled = compare(pool('before'), pool('after'));
  if (twoSided.length === 0) return { ...pooled, verdict: 'too-little-data' };
  const stands = pooled.verdict === 'too-little-data' || pooled.verdict === changeWithinScars(twoSided);
  return stands ? pooled : { ...pooled, verdict: 'no-clear-change' };
}

function compare(before: Rate, after: Rate): Recurrence {
  if (!before.interval || !after.interval) return { before, after, verdict: 'too-little-data' };
  if (after.interval[1] < before.interval[0]) return { before, after, verdict: 'fewer' };
  return { before, after, verdict: after.interval[0] > before.interval[1] ? 'more' : 'no-clear-change' };
}

/** The Mantel-Haenszel test, with each scar as a stratum. */
function changeWithinScars(all: readonly Recurrence[]): Recurrence['verdict'] {
  let excess = 0;
  let variance = 0;
  for (const { before, after } of all) {
    const total = before.of + after.of;
    const share = (before.count + after.count) / total;
    excess += after.count - after.of * share;
    variance += (before.of * after.of * share * (1 - share)) / (total - 1);
  }
  if (Math.abs(excess) <= Z_95 * Math.sqrt(variance)) return 'no-clear-change';
  return excess < 0 ? 'fewer' : 'more';
}
