// A number means the proposal that was shown, so each list is kept and applied as it stood.
import { ScarsError } from '../../errors.js';
import { readState, writeState } from '../../project/files.js';
import { findCommit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import { DAY_MS } from '../../syntax/dates.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import type { Decisions } from './decision-file.js';
import type { ListedProposal } from './proposal.js';

const VERSION = 1;
const LISTINGS_KEPT = 5;
const STALE_DAYS = 7;

export const RELIST = 'Run `scars learn` again, and pick from the new list.';

/** The request under which the list of authors' proposals is kept. */
export const AUTHORS = 'propose';

export interface Listing {
  /** The options that it answers. Empty when none was given. */
  request: string;
  time: number;
  head: string | undefined;
  /** The proposals, under the name that they are stored by. */
  offers: ListedProposal[];
}

interface Stored {
  version: number;
  /** Latest first. */
  listings: Listing[];
}

export function saveListing(project: Project, request: string, list: ListedProposal[]): void {
  const stored = readState<Stored>(fileOf(project));
  if (!stored && list.length === 0) return;
  const earlier = stored?.version === VERSION ? stored.listings.filter((each) => each.request !== request) : [];
  const listing = { request, time: Date.now(), head: headOf(project), offers: list };
  const listings = [listing, ...earlier].slice(0, LISTINGS_KEPT);
  writeState(fileOf(project), JSON.stringify({ version: VERSION, listings } satisfies Stored));
}

/** Latest first. Undefined when they were saved in a form that this version cannot read. */
export function readListings(project: Project): Listing[] | undefined {
  const stored = readState<Stored>(fileOf(project));
  if (!stored) return [];
  return stored.version === VERSION && Array.isArray(stored.listings) ? stored.listings : undefined;
}

/** With no options, the latest list is meant, whatever it was made from. */
export function listingFor(listings: readonly Listing[], request: string): Listing | undefined {
  return listings.find((listing) => request === '' || listing.request === request);
}

export function isRecent({ time }: Listing): boolean {
  return Date.now() - time < DAY_MS;
}

/** `--again` shows what was decided before the list was made, and that is open once more. */
export function isSettled({ key }: ListedProposal, listing: Listing, decisions: Decisions): boolean {
  const decision = decisions[key];
  return decision !== undefined && (decision.time ?? Infinity) >= listing.time;
}

export function assertNotStale({ time }: Listing): void {
  const days = Math.floor((Date.now() - time) / DAY_MS);
  if (days >= STALE_DAYS) throw new ScarsError(`The list that the numbers refer to is ${days} days old.`, RELIST);
}

export function headOf(project: Project): string | undefined {
  return project.git && findCommit(project, 'HEAD');
}

function fileOf(project: Project): string {
  return join(project.stateDir, 'learn', `shown-${fingerprint(project.root)}.json`);
}
