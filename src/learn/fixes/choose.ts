// Drafts, for each mistake, the widest pattern that today's code backs and that history does not find noisy.
import type { ScarReplay } from '../../prove/rewind/types.js';
import { plural } from '../../syntax/text.js';
import type { ScarDraft } from '../draft.js';
import { ALWAYS_TOLERATED, countFlagged, otherHits } from '../noise.js';
import type { Past } from '../past.js';
import { proveDraft } from '../proof/built-in.js';
import { compose } from './compose.js';
import type { CountedPattern } from './today.js';

/** Under the 2% at which a scar counts as noisy, since the future is not quite the past. */
const MOST_FLAGGED_SHARE = 0.0125;

/** For each list of patterns a draft, or the reason for none. One replay serves all the lists. */
export async function chooseDrafts(lists: readonly CountedPattern[][], past: Past): Promise<(ScarDraft | string)[]> {
  const tried = lists.map((patterns) =>
    patterns.flatMap((pattern) => {
      const draft = compose(pattern);
      const scar = draft && proveDraft(draft.scar).scar;
      return draft && scar ? { draft, scar } : [];
    }),
  );
  const scars = tried.flat().map(({ scar }) => scar);
  const replays = await past.replay(scars, 'commit');
  const tolerated = Math.max(ALWAYS_TOLERATED, MOST_FLAGGED_SHARE * past.extent.commits);
  return tried.map((list) => {
    if (list.length === 0) return 'No rule tells the mistake from the fix, once both are cut down to an example.';
    const flagged = list.map(({ draft, scar }) =>
      countFlagged(otherHits(replays[scars.indexOf(scar)] as ScarReplay, draft.mistake)),
    );
    return (
      list[flagged.findIndex((commits) => commits <= tolerated)]?.draft ??
      `Even its quietest rule would have flagged ${Math.min(...flagged)} of ${plural(past.extent.commits, 'commit')}.`
    );
  });
}
