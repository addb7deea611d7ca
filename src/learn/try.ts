// `scars try` and `scars propose`.
import { distinctProblems, type Problem } from '../errors.js';
import { loadAllScars } from '../project/layers.js';
import { openProject, SCARS_FOLDER } from '../project/project.js';
import { displayProblems } from '../project/scars.js';
import { resolve, within } from '../syntax/paths.js';
import { type DraftOptions, readDrafts } from './authored.js';
import { type LearnResult, toResult } from './index.js';
import { type LearnContext, openContext, QUICK_WINDOW } from './learner.js';
import { type DraftProof, proveDrafts } from './proof/index.js';
import { readDecisions } from './proposals/decision-file.js';
import { withDecisions } from './proposals/decisions.js';
import { makeProposals, numbered } from './proposals/index.js';
import { AUTHORS, isRecent, isSettled, listingFor, readListings, saveListing } from './proposals/listings.js';
import type { ListedProposal } from './proposals/proposal.js';

export interface TryResult {
  drafts: DraftProof[];
  /** How much history the replays covered. */
  commits: number;
  sessions: number;
  problems: Problem[];
}

export interface TryOptions extends DraftOptions {
  /** The most matches, and the most near places, that each proof lists. Default: 12. */
  samples?: number;
}

export interface ProposeOptions extends DraftOptions {
  /** A draft may take the place of the scar that has its id. */
  replace?: boolean;
  /** They become personal scars. */
  personal?: boolean;
  /** Propose what was rejected or removed once more. */
  again?: boolean;
}

/** The proof of each draft. It writes nothing in the project. */
export async function tryDrafts(options: TryOptions): Promise<TryResult> {
  const here = openProject(options);
  const drafts = options.drafts.map((name) => resolve(here.cwd, name));
  // A scar in a package's own folder has that package's paths.
  const [owner, ...others] = new Set(
    drafts.map((file) => file.slice(0, Math.max(0, file.indexOf(`/${SCARS_FOLDER}/`)))),
  );
  const placed =
    owner && others.length === 0 && within(here.root, owner) ? { ...options, cwd: owner, drafts } : options;
  const own = await openContext(placed, QUICK_WINDOW);
  const context = { ...own, isAuthoring: true, catalog: await loadAllScars(own.project) };
  const trials = (await readDrafts(context, placed)).map((draft) => ({ ...draft, isUnfinished: true }));
  const { proofs, problems } = await proveDrafts(context, trials, options.samples);
  context.cache.save();
  const { commits, sessions, problems: unplayed } = context.past.extent;
  const all = displayProblems(context.project, distinctProblems([...problems, ...unplayed]));
  return { drafts: proofs, commits, sessions, problems: all };
}

/**
 * Proves drafts, and adds those that are not refuted to the list that waits for the user's pick. It returns the new
 * proposals, or with no drafts all that wait. `learn({ apply })` writes them.
 */
export async function propose(options: ProposeOptions): Promise<LearnResult> {
  const context = { ...(await openContext(options, QUICK_WINDOW)), isAuthoring: true };
  const { replace: mayReplace = false, personal } = options;
  const drafts = (await readDrafts(context, options)).map((draft) => ({ ...draft, mayReplace, personal }));
  const findings = await makeProposals(context, drafts);
  context.cache.save();
  const { waiting, added } = await withDecisions(context.project, () => addToList(context, findings.list));
  return toResult({ ...findings, list: drafts.length > 0 ? added : waiting });
}

/** Numbers run on until the user has picked. A draft that is proposed again keeps its number. */
function addToList(
  { project }: LearnContext,
  list: readonly ListedProposal[],
): { waiting: ListedProposal[]; added: ListedProposal[] } {
  const listing = listingFor(readListings(project) ?? [], AUTHORS);
  const decisions = readDecisions(project);
  const isOpen =
    listing && isRecent(listing) && !listing.offers.some((listed) => isSettled(listed, listing, decisions));
  const waiting = isOpen ? [...listing.offers] : [];
  const added = list.flatMap((listed) => {
    const { id, kind } = listed.proposal;
    const isSame = ({ key, proposal }: ListedProposal): boolean =>
      key === listed.key || (proposal.id === id && kind !== 'evidence');
    const at = waiting.some(isSame) ? waiting.findIndex(isSame) : waiting.length;
    const placed = numbered([listed], at + 1);
    waiting.splice(at, 1, ...placed);
    return placed;
  });
  // Saved even when nothing is new, since numbers mean the list that was shown last.
  saveListing(project, AUTHORS, waiting);
  return { waiting, added: added.sort((a, b) => a.proposal.n - b.proposal.n) };
}
