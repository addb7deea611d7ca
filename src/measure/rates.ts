/** A share with its denominator. */
export interface Rate {
  count: number;
  of: number;
  /** Null when there is too little data for a percentage. */
  rate: number | null;
  /** Wilson's 95% interval. */
  interval: [number, number] | null;
}

/** 95% of a normal distribution lies within so many standard deviations of its mean. */
export const Z_95 = 1.96;
/**
 * With fewer opportunities, or fewer judged fires, one event moves a percentage too far, so only the counts are given.
 */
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

/** The value below which `share` of a histogram's entries lie; 0 for an empty one. */
export function percentile(histogram: ReadonlyMap<number, number>, share: number): number {
  let rank = Math.ceil([...histogram.values()].reduce((sum, count) => sum + count, 0) * share);
  for (const [value, count] of [...histogram].sort(([a], [b]) => a - b)) {
    rank -= count;
    if (rank <= 0) return value;
  }
  return 0;
}
