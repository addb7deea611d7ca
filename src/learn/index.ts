import { messageOf, ScarsError } from '../errors.js';
import type { Project } from '../project/project.js';
import { setKey } from '../scar/edit.js';
import { plural } from '../syntax/text.js';
import { type FindOptions, findProposals } from './find.js';
import { type LearnContext, namedSources, openContext } from './learner.js';
import { type Settlement, settle } from './proposals/apply.js';
import { readDecisions } from './proposals/decision-file.js';
import type { Findings } from './proposals/index.js';
import {
  AUTHORS,
  assertNotStale,
  headOf,
  isRecent,
  isSettled,
  type Listing,
  listingFor,
  RELIST,
  readListings,
  saveListing,
} from './proposals/listings.js';
import { isPartOfAll, type ListedProposal, type Proposal } from './proposals/proposal.js';

export type PickedNumbers = 'all' | readonly number[];

export interface Picks {
  /** The proposals to write. Numbers are those of the list that was last shown for the same options. */
  apply?: PickedNumbers;
  /** The proposals never to make again. With `apply`, `all` means the rest. */
  reject?: PickedNumbers;
  /** Of those in `apply`, the ones that are to start at the level that their draft asks for, and not in `shadow`. */
  raise?: PickedNumbers;
}

export interface LearnOptions extends FindOptions, Picks {}

export interface LearnResult extends Omit<Findings, 'list'>, Settlement {
  proposals: Proposal[];
}

/** Turns instructions, fixes and transcripts into numbered, proven proposals. Only those in `apply` are written. */
export async function learn(options: LearnOptions = {}): Promise<LearnResult> {
  return (await showProposals(options)).pick(options);
}

/** `learn` in two steps, for a person who picks from this very list, whatever else happens while they read it. */
export async function showProposals(
  options: LearnOptions,
): Promise<{ shown: LearnResult; pick(picks: Picks): Promise<LearnResult> }> {
  const context = await openContext(options);
  const findings = shownEarlier(context.project, options) ?? (await findAfresh(context, options));
  const shown = toResult(findings);
  return {
    shown,
    async pick(picks) {
      const [apply, reject] = choose(findings.list, picks);
      return apply.length + reject.length > 0 ? { ...shown, ...(await settle(context.project, apply, reject)) } : shown;
    },
  };
}

export function toResult({ list, ...rest }: Findings): LearnResult {
  return { proposals: list.map(({ proposal }) => proposal), ...rest, applied: [], rejected: [], failed: [] };
}

function shownEarlier(project: Project, options: LearnOptions): Findings | undefined {
  if (!options.apply && !options.reject) return undefined;
  const [listings, request, byNumber] = [readListings(project), requestOf(options), numbersIn(options).length > 0];
  if (!listings && byNumber) throw new ScarsError('The last list was made by another version of scars.', RELIST);
  const listing = listingFor(listings ?? [], request);
  if (!listing) return undefined;
  // Learning afresh would write what the user has not seen, in place of what their agent showed them.
  if (byNumber || awaitsPick(project, listing)) assertNotStale(listing);
  else if (!isCurrent(project, listing, request)) return undefined;
  return { list: listing.offers, declined: [], covered: 0, commits: 0, sessions: 0, problems: [] };
}

function awaitsPick(project: Project, listing: Listing): boolean {
  const decisions = readDecisions(project);
  return listing.request === AUTHORS && listing.offers.some((listed) => !isSettled(listed, listing, decisions));
}

/** "All" means the list that was just shown. Once that is dealt with or history has moved on, it means a new one. */
function isCurrent(project: Project, listing: Listing, request: string): boolean {
  const decisions = readDecisions(project);
  const isOpen = listing.offers.some((listed) => isPartOfAll(listed) && !isSettled(listed, listing, decisions));
  return isOpen && isRecent(listing) && (request === '' || listing.head === headOf(project));
}

async function findAfresh(context: LearnContext, options: LearnOptions): Promise<Findings> {
  const { project } = context;
  const findings = await findProposals(context, options);
  assertUnambiguous(project, findings.list, numbersIn(options));
  // A list that a wrong number keeps from being shown must not be saved.
  choose(findings.list, options);
  try {
    saveListing(project, requestOf(options), findings.list);
  } catch (error) {
    findings.problems.push({ file: project.stateDir, message: `The list could not be saved: ${messageOf(error)}` });
  }
  return findings;
}

/** Other options give another list, and the user may have read the number off the last one. */
function assertUnambiguous(project: Project, list: readonly ListedProposal[], numbers: readonly number[]): void {
  const [last] = readListings(project) ?? [];
  const decisions = readDecisions(project);
  for (const n of last && isRecent(last) ? numbers : []) {
    const shown = last?.offers[n - 1];
    if (!last || !shown || isSettled(shown, last, decisions) || shown.key === list[n - 1]?.key) continue;
    throw new ScarsError(
      `In the list that was last shown, ${n} is ${shown.proposal.id}. These options give another list.`,
      'Give only --apply or --reject to pick from that list, or leave them out to see this one.',
    );
  }
}

function choose(list: readonly ListedProposal[], picks: Picks): [apply: ListedProposal[], reject: ListedProposal[]] {
  const { apply = [], reject = [], raise = [] } = picks;
  const stray = numbersIn(picks).find((n) => list[n - 1] === undefined);
  if (stray !== undefined)
    throw new ScarsError(`There is no proposal ${stray}: the list has ${plural(list.length, 'proposal')}.`, RELIST);
  const isIn = (choice: PickedNumbers, { proposal }: ListedProposal): boolean =>
    choice !== 'all' && choice.includes(proposal.n);
  if ((apply === 'all' && reject === 'all') || list.some((listed) => isIn(apply, listed) && isIn(reject, listed)))
    throw new ScarsError('--apply and --reject name the same proposal.', 'Give each number to one of them.');
  const picked = list.filter(
    (listed) => isIn(apply, listed) || (apply === 'all' && isPartOfAll(listed) && !isIn(reject, listed)),
  );
  const unpicked = list.find((listed) => isIn(raise, listed) && !picked.includes(listed))?.proposal.n;
  if (unpicked) throw new ScarsError(`Proposal ${unpicked} is raised, and not applied.`, `Add --apply ${unpicked}.`);
  return [
    picked.map((listed) => (raise === 'all' || isIn(raise, listed) ? raised(listed) : listed)),
    list.filter((listed) => isIn(reject, listed) || (reject === 'all' && !isIn(apply, listed))),
  ];
}

function raised(listed: ListedProposal): ListedProposal {
  const { change, proposal } = listed;
  if (change.kind !== 'scar' || !change.asked) return listed;
  const markdown = setKey(proposal.markdown, 'level', change.asked);
  return { ...listed, proposal: { ...proposal, level: change.asked, markdown } };
}

function numbersIn({ apply = [], reject = [], raise = [] }: Picks): number[] {
  return [apply, reject, raise].flatMap((choice) => (choice === 'all' ? [] : choice));
}

function requestOf(options: LearnOptions): string {
  const { model, again, commits, days, all } = options;
  const sources = namedSources(options).map((option) => `${option}=${options[option]}`);
  const settings = Object.entries({ model, again, commits, days, all }).filter(
    ([, value]) => value !== undefined && value !== false,
  );
  return [...sources, ...settings.map((pair) => pair.join('='))].join(' ');
}
