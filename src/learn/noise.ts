import type { ReplayHit, ScarReplay } from '../prove/rewind/types.js';
import { dayOf } from '../syntax/dates.js';
import type { ScarDraft } from './draft.js';
import type { Past } from './past.js';

/** A check that speaks up in more commits than this gets switched off. */
const MOST_FLAGGED_SHARE = 0.02;
/** In a short history, a share says little. */
const ALWAYS_TOLERATED = 2;
/** A hit of a written rule is a breach of it. Only very many suggest that the rule is dead, or was misread. */
const WRITTEN_RULE_LEEWAY = 5;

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

/** Why a check is too loud to start at `warn`; undefined when it is not. */
export async function noiseOf(
  replay: ScarReplay,
  { source, evidence, mistake }: Pick<ScarDraft, 'source' | 'evidence' | 'mistake'>,
  past: Past,
): Promise<string | undefined> {
  if (replay.hits.length === 0) return undefined;
  // What was done before a rule was written is the reason for the rule.
  const written = source === 'instructions' ? evidence.flatMap(({ date }) => date ?? []).sort()[0] : undefined;
  const isJudged = ({ time }: { time: number }): boolean => written === undefined || dayOf(time) >= written;
  const flagged = countFlagged(otherHits(replay, mistake).filter(isJudged));
  const commits = (await past.commits()).filter((commit) => commit.parents.length < 2 && isJudged(commit)).length;
  if (!isNoisy(source === 'instructions' ? flagged / WRITTEN_RULE_LEEWAY : flagged, commits)) return undefined;
  return `It flags ${flagged} of ${commits} commits${written ? ' since the rule was written' : ''}.`;
}
