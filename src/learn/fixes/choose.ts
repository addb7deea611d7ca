// Picks, for each mistake, the loosest scar that stays quiet in today's code and in history.
import type { ScarReplay } from '../../prove/rewind/types.js';
import type { Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import type { ScarDraft } from '../draft.js';
import { ALWAYS_TOLERATED, countFlagged, otherHits } from '../noise.js';
import type { Past } from '../past.js';
import { proveDraft } from '../proof.js';
import { compose } from './compose.js';
import type { Queries } from './queries.js';
import { placeOf, type ScopedPattern } from './scoped-patterns.js';

export type ChosenDraft = { draft: ScarDraft; option: ScopedPattern } | { draft?: undefined; reason: string };

interface Finalist {
  option: ScopedPattern;
  draft: ScarDraft;
  scar: Scar;
}

/** Under the 2% at which a scar counts as noisy, since the future is not quite the past. */
const MOST_FLAGGED_SHARE = 0.0125;
/** With fewer commits, a quiet replay shows nothing. */
const TELLING_COMMITS = 50;
const MOST_FINALISTS = 6;

/** One choice for each list of options, from one replay of all of them. */
export async function choose(lists: readonly ScopedPattern[][], past: Past, queries: Queries): Promise<ChosenDraft[]> {
  const isTelling = lists.length > 0 && (await past.commits()).length >= TELLING_COMMITS;
  const finalists = lists.map((options) => finalistsOf(options, isTelling, queries));
  const all = finalists.flat();
  const replays = await past.replay(
    all.map(({ scar }) => scar),
    'commit',
  );
  const flaggedBy = (finalist: Finalist): number =>
    countFlagged(otherHits(replays[all.indexOf(finalist)] as ScarReplay, finalist.draft.mistake));
  const tolerated = Math.max(ALWAYS_TOLERATED, MOST_FLAGGED_SHARE * past.extent.commits);
  return finalists.map((list, index) => {
    const quiet = list.find((finalist) => flaggedBy(finalist) <= tolerated);
    if (quiet) return quiet;
    if (list.length === 0) return { reason: whyNone(lists[index] ?? []) };
    const fewest = Math.min(...list.map(flaggedBy));
    return {
      reason: `Even its quietest rule would have flagged ${fewest} of ${plural(past.extent.commits, 'commit')}.`,
    };
  });
}

function isRare({ commonness }: ScopedPattern): boolean {
  return commonness <= 1;
}

/** Where the anchor alone is too common, the mistake may come back by either of two narrower ways. */
function withUnion(options: readonly ScopedPattern[]): ScopedPattern[] {
  const isNarrowed = ({ pattern, scope }: ScopedPattern): boolean =>
    pattern.placed === true && !pattern.guess && !scope.isLocal;
  const [first, second] = options.filter(isNarrowed);
  if (!first || !second || first.commonness + second.commonness > 1) return [...options];
  const instances = new Map([...first.instances, ...second.instances].map((each) => [placeOf(each), each]));
  const union = {
    ...first,
    pattern: { ...first.pattern, words: second.pattern.words },
    also: second.pattern,
    instances: [...instances.values()].filter(({ path }) => first.scope.covers(path)),
  };
  return options.flatMap((option) => (option === first ? [union, first] : option));
}

function finalistsOf(options: readonly ScopedPattern[], isTelling: boolean, queries: Queries): Finalist[] {
  // A guess stands without history when no surer rule explains as many of the edits.
  const explained = Math.max(0, ...options.map(({ pattern, seen }) => (pattern.guess ? 0 : seen.length)));
  const finalists: Finalist[] = [];
  for (const option of withUnion(options.filter((each) => isRare(each) && !each.pattern.spared))) {
    if (option.pattern.guess && !isTelling && option.seen.length <= explained) continue;
    // Two scopes of one rule are enough: the rest of the places go to stricter rules.
    if (finalists.filter((other) => other.option.pattern === option.pattern).length >= 2) continue;
    const draft = compose(option, queries);
    const scar = draft && proveDraft(draft.scar).scar;
    if (draft && scar) finalists.push({ option, draft, scar });
    if (finalists.length === MOST_FINALISTS) break;
  }
  return finalists;
}

function whyNone(options: readonly ScopedPattern[]): string {
  const rare = options.filter(isRare);
  if (rare.length > 0 && rare.every(({ pattern }) => pattern.spared))
    return 'The fix left the same thing standing in the lines beside it, so that alone is not the mistake.';
  if (rare.length > 0)
    return 'No rule fires on the mistake and is silent on the fix, once both are cut down to an example.';
  const fewest = Math.min(...options.map(({ instances }) => instances.length));
  return `The project writes it this way in at least ${plural(fewest, 'place')}, so syntax cannot tell the mistake from them.`;
}
