import type { ReplayHit, ScarReplay } from '../prove/rewind/types.js';
import type { ScarDraft } from './draft.js';

/** A check that speaks up in more commits than this gets switched off. */
const MOST_FLAGGED_SHARE = 0.02;
/** In a short history, a share says little. */
const ALWAYS_TOLERATED = 2;

/** The hits that are not the mistake which the scar was learned from. */
export function otherHits({ hits }: ScarReplay, mistake: ScarDraft['mistake']): ReplayHit[] {
  return hits.filter(({ path = '', time }) => !(mistake?.paths.includes(path) && time <= (mistake.until ?? Infinity)));
}

/** How many commits the hits lie in. */
export function countFlagged(hits: readonly ReplayHit[]): number {
  return new Set(hits.filter(({ source }) => source === 'commit').map(({ ref }) => ref)).size;
}

export function isNoisy(flagged: number, commits: number): boolean {
  return flagged > Math.max(ALWAYS_TOLERATED, MOST_FLAGGED_SHARE * commits);
}
