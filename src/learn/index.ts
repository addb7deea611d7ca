import { messageOf, ScarsError } from '../errors.js';
import type { Project } from '../project/project.js';
import { setKey } from '../scar/edit.js';
import { plural } from '../syntax/text.js';
import { type Settlement, settle } from './apply/index.js';
import { readDecisions } from './decisions.js';
import { type FindOptions, findOffers } from './find.js';
import {
  assertNotStale,
  headOf,
  isRecent,
  isSettled,
  type Listing,
  listingFor,
  RELIST,
  readListings,
  saveListing,
} from './listings.js';
import type { Findings } from './offers.js';
import { isPartOfAll, type Offer, type Proposal } from './proposal.js';
import { type LearnContext, namedSources, openContext } from './source.js';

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

export interface LearnResult extends Omit<Findings, 'offers'>, Settlement {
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
      const [apply, reject] = choose(findings.offers, picks);
      return apply.length + reject.length > 0 ? { ...shown, ...(await settle(context.project, apply, reject)) } : shown;
    },
  };
}

export function toResult({ offers, ...rest }: Findings): LearnResult {
  return { proposals: offers.map(({ proposal }) => proposal), ...rest, applied: [], rejected: [], failed: [] };
}

function shownEarlier(project: Project, options: LearnOptions): Findings | undefined {
  if (!options.apply && !options.reject) return undefined;
  const [listings, request, byNumber] = [readListings(project), requestOf(options), numbersIn(options).length > 0];
  if (!listings && byNumber) throw new ScarsError('The last list was made by another version of scars.', RELIST);
  const listing = listingFor(listings ?? [], request);
  if (!listing) return undefined;
  if (byNumber) assertNotStale(listing);
  else if (!isCurrent(project, listing, request)) return undefined;
  return { offers: listing.offers, declined: [], covered: 0, commits: 0, sessions: 0, problems: [] };
}

/** "All" means the list that was just shown. Once that is dealt with or history has moved on, it means a new one. */
function isCurrent(project: Project, listing: Listing, request: string): boolean {
  const decisions = readDecisions(project);
  const isOpen = listing.offers.some((offer) => isPartOfAll(offer) && !isSettled(offer, listing, decisions));
  return isOpen && isRecent(listing) && (request === '' || listing.head === headOf(project));
}

async function findAfresh(context: LearnContext, options: LearnOptions): Promise<Findings> {
  const { project } = context;
  const findings = await findOffers(context, options);
  assertUnambiguous(project, findings.offers, numbersIn(options));
  // A list that a wrong number keeps from being shown must not be saved.
  choose(findings.offers, options);
  try {
    saveListing(project, requestOf(options), findings.offers);
  } catch (error) {
    findings.problems.push({ file: project.stateDir, message: `The list could not be saved: ${messageOf(error)}` });
  }
  return findings;
}

/** Other options give another list, and the user may have read the number off the last one. */
function assertUnambiguous(project: Project, offers: readonly Offer[], numbers: readonly number[]): void {
  const [last] = readListings(project) ?? [];
  const decisions = readDecisions(project);
  for (const n of last && isRecent(last) ? numbers : []) {
    const shown = last?.offers[n - 1];
    if (!last || !shown || isSettled(shown, last, decisions) || shown.key === offers[n - 1]?.key) continue;
    throw new ScarsError(
      `In the list that was last shown, ${n} is ${shown.proposal.id}. These options give another list.`,
      'Give only --apply or --reject to pick from that list, or leave them out to see this one.',
    );
  }
}

function choose(offers: readonly Offer[], picks: Picks): [apply: Offer[], reject: Offer[]] {
  const { apply = [], reject = [], raise = [] } = picks;
  const stray = numbersIn(picks).find((n) => offers[n - 1] === undefined);
  if (stray !== undefined)
    throw new ScarsError(`There is no proposal ${stray}: the list has ${plural(offers.length, 'proposal')}.`, RELIST);
  const isIn = (choice: PickedNumbers, { proposal }: Offer): boolean => choice !== 'all' && choice.includes(proposal.n);
  if ((apply === 'all' && reject === 'all') || offers.some((offer) => isIn(apply, offer) && isIn(reject, offer)))
    throw new ScarsError('--apply and --reject name the same proposal.', 'Give each number to one of them.');
  const picked = offers.filter(
    (offer) => isIn(apply, offer) || (apply === 'all' && isPartOfAll(offer) && !isIn(reject, offer)),
  );
  const unpicked = offers.find((offer) => isIn(raise, offer) && !picked.includes(offer))?.proposal.n;
  if (unpicked) throw new ScarsError(`Proposal ${unpicked} is raised, and not applied.`, `Add --apply ${unpicked}.`);
  return [
    picked.map((offer) => (raise === 'all' || isIn(raise, offer) ? raised(offer) : offer)),
    offers.filter((offer) => isIn(reject, offer) || (reject === 'all' && !isIn(apply, offer))),
  ];
}

function raised(offer: Offer): Offer {
  const { change, proposal } = offer;
  if (change.kind !== 'scar' || !change.asked) return offer;
  const markdown = setKey(proposal.markdown, 'level', change.asked);
  return { ...offer, proposal: { ...proposal, level: change.asked, markdown } };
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
