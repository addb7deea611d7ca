/** A share with its denominator. */
export interface Rate {
  count: number;
  of: number;
  /** Null when there is too little data for a percentage. */
  rate: number | null;
  /** Wilson's 95% interval. */
  interval: [number, number] | null;
}

export interface Recurrence {
  before: Rate;
  after: Rate;
  /** `fewer` and `more` are said only when the two intervals do not overlap. */
  verdict: 'fewer' | 'more' | 'no-clear-change' | 'too-little-data';
}

const Z_95 = 1.96;
export const FEWEST_OPPORTUNITIES = 20;
export const FEWEST_JUDGED = 5;

export function rateOf(count: number, of: number, fewest: number): Rate {
  if (of < fewest) return { count, of, rate: null, interval: null };
  const share = count / of;
  const spread = (Z_95 * Z_95) / of;
  const centre = (share + spread / 2) / (1 + spread);
  const margin = (Z_95 * Math.sqrt((share * (1 - share)) / of + spread / (4 * of))) / (1 + spread);
  return { count, of, rate: share, interval: [Math.max(0, centre - margin), Math.min(1, centre + margin)] };
}

export function compareRates(before: Rate, after: Rate): Recurrence {
  if (!before.interval || !after.interval) return { before, after, verdict: 'too-little-data' };
  if (after.interval[1] < before.interval[0]) return { before, after, verdict: 'fewer' };
  return { before, after, verdict: after.interval[0] > before.interval[1] ? 'more' : 'no-clear-change' };
}

export function poolRecurrences(all: readonly Recurrence[]): Recurrence {
  const pool = (side: 'before' | 'after'): Rate => {
    const sum = (key: 'count' | 'of'): number => all.reduce((total, each) => total + each[side][key], 0);
    return rateOf(sum('count'), sum('of'), FEWEST_OPPORTUNITIES);
  };
  return compareRates(pool('before'), pool('after'));
}

/** The value below which `share` of a histogram's entries lie; 0 for an empty one. */
export function percentile(histogram: ReadonlyMap<number, number>, share: number): number {
  let rank = Math.ceil([...histogram.values()].reduce((sum, count) => sum + count, 0) * share);
  for (const [value, count] of [...histogram].sort(([a], [b]) => a - b)) {
    rank -= count;
    if (rank <= 0) return value;
  }
  return 0;
}
