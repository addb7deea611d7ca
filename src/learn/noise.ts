import type { Moment, ReplayHit, ScarReplay } from '../prove/rewind/types.js';
import type { Evidence } from '../scar/types.js';
import { dayOf } from '../syntax/dates.js';
import type { ScarDraft } from './draft.js';
import type { Past } from './past.js';

/** A check that speaks up in more commits than this gets switched off. */
const MOST_FLAGGED_SHARE = 0.02;
/** One for a single folder may be quiet in the project, and still in the way of whoever works there. */
const MOST_FLAGGED_OF_COVERED = 0.1;
/** In a short history, a share says little. */
const ALWAYS_TOLERATED = 2;
/** A hit of a written rule is a breach of it. Only very many suggest that the rule is dead, or was misread. */
const WRITTEN_RULE_LEEWAY = 5;

/** The hits that are not the mistake which the scar was learned from. */
export function otherHits({ hits }: ScarReplay, mistake: ScarDraft['mistake']): ReplayHit[] {
  return hits.filter(({ path = '', time }) => !(mistake?.paths.includes(path) && time <= (mistake.until ?? Infinity)));
}

/** How many commits the hits lie in. */
export function countFlagged(hits: readonly Moment[]): number {
  return new Set(hits.filter(({ source }) => source === 'commit').map(({ ref }) => ref)).size;
}

function isNoisy(flagged: number, commits: number): boolean {
  return flagged > Math.max(ALWAYS_TOLERATED, MOST_FLAGGED_SHARE * commits);
}

/** Whether a moment came after a written rule. What was done before it is the reason for the rule, and no breach. */
export function sinceWritten(evidence: readonly Evidence[]): (moment: Pick<Moment, 'time'>) => boolean {
  const [written = ''] = evidence.flatMap(({ source, date }) => (source === 'instructions' && date ? date : [])).sort();
  return ({ time }) => dayOf(time) >= written;
}

/** Why a check is too loud to start at `warn`; undefined when it is not. */
export async function noiseOf(
  replay: ScarReplay,
  { evidence, mistake }: { evidence: readonly Evidence[]; mistake?: ScarDraft['mistake'] },
  past: Past,
): Promise<string | undefined> {
  if (replay.hits.length === 0) return undefined;
  if (evidence[0]?.source === 'instructions') return noiseOfRule(replay, evidence);
  const flagged = countFlagged(otherHits(replay, mistake));
  const commits = (await past.commits()).filter(({ parents }) => parents.length < 2).length;
  const flags = flagged < countFlagged(replay.hits) ? 'Apart from the mistake itself, it flags' : 'It flags';
  if (isNoisy(flagged, commits)) return `${flags} ${flagged} of ${commits} commits.`;
  const covered = countFlagged(replay.opportunities);
  const isLoud = flagged > Math.max(ALWAYS_TOLERATED, MOST_FLAGGED_OF_COVERED * covered);
  return isLoud ? `${flags} ${flagged} of the ${covered} commits that it covers.` : undefined;
}

/** A rule for one folder may be broken in every commit to it, and still in few of the project's. */
function noiseOfRule({ hits, opportunities }: ScarReplay, evidence: readonly Evidence[]): string | undefined {
  const isJudged = sinceWritten(evidence);
  const [flagged, covered] = [countFlagged(hits.filter(isJudged)), countFlagged(opportunities.filter(isJudged))];
  return isNoisy(flagged / WRITTEN_RULE_LEEWAY, covered)
    ? `Since the rule was written, it flags ${flagged} of the ${covered} commits that it covers.`
    : undefined;
}
