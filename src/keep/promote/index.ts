import { distinctProblems, type Problem, ScarsError } from '../../errors.js';
import { gatherFacts, type ProjectFacts } from '../../measure/facts.js';
import { recordAudit } from '../../measure/reminder.js';
import { readState, writeState } from '../../project/files.js';
import { packOf } from '../../project/packs.js';
import type { Project, ProjectOptions } from '../../project/project.js';
import { hasPage } from '../../project/scar-files.js';
import { displayProblems } from '../../project/scars.js';
import { isNote, type Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import { applyMove } from './apply.js';
import { confidenceMove } from './confidence.js';
import { mergeMoves } from './duplicates.js';
import { levelMove } from './levels.js';
import type { PendingMove } from './move.js';
import { type NextMove, nextMove } from './next.js';
import { retirementMoves } from './retirement.js';
import { readToday } from './today.js';

export interface Move {
  n: number;
  scar: string;
  kind: PendingMove['kind'];
  /** A level, or for a move of confidence, a confidence. */
  from: string;
  /** A level, a confidence, `retired`, or `merged`. */
  to: string;
  /** For a merge: the scar that stays. */
  into?: string;
  why: string;
  applied: boolean;
}

export interface PromoteOptions extends ProjectOptions {
  /** The numbers of the last listing. Without it nothing changes. */
  apply?: 'all' | readonly number[];
}

export interface PromoteResult {
  moves: Move[];
  /** For each scar in force that has no move: how far it is from its next one, nearest first. */
  next: NextMove[];
  problems: Problem[];
}

/** Lists which scars to raise, lower, merge or retire, and applies those that are picked. */
export async function promote(options: PromoteOptions = {}): Promise<PromoteResult> {
  const facts = await gatherFacts(options);
  const { project } = facts;
  const pending = await findMoves(facts);
  const listing = updateListing(project, pending, options.apply !== undefined);
  const picked = pick(pending, listing, options.apply ?? []);
  // A merge adds to a file that a later move may put away.
  for (const move of picked.toSorted((a, b) => Number(a.kind === 'retire') - Number(b.kind === 'retire')))
    applyMove(project, move);
  if (facts.catalog.scars.length > 0) recordAudit(project);
  return {
    moves: numbered(pending, listing, picked),
    next: inForce(facts)
      .filter((scar) => !pending.some((move) => move.scar === scar))
      .map((scar) => nextMove(scar, facts))
      .sort((a, b) => progressOf(b) - progressOf(a)),
    problems: distinctProblems(displayProblems(project, facts.problems)),
  };
}

/** The moves, under the numbers that `promote --apply` takes. */
export async function pendingMoves(facts: ProjectFacts): Promise<Move[]> {
  const pending = await findMoves(facts);
  return numbered(pending, updateListing(facts.project, pending, false), []);
}

function inForce({ catalog }: ProjectFacts): Scar[] {
  return catalog.scars.filter((scar) => scar.level !== 'off' && hasPage(scar));
}

function progressOf({ to, count, of }: NextMove): number {
  return to === null ? -1 : count / of;
}

async function findMoves(facts: ProjectFacts): Promise<PendingMove[]> {
  const scars = inForce(facts);
  if (scars.length === 0) return [];
  const today = await readToday(facts);
  // A personal scar serves other projects too, of which this one's files say nothing.
  const retirements = retirementMoves(
    scars.filter(({ origin }) => origin === 'project'),
    facts.project,
    today,
  );
  const staying = scars.filter((scar) => !retirements.some((move) => move.scar === scar));
  // A pack's files are its author's: here, only its levels move.
  const isOwn = (scar: Scar): boolean => !packOf(facts.project, scar.file);
  const merges = mergeMoves(staying.filter(isOwn));
  const others = staying
    .filter((scar) => !merges.some((move) => move.scar === scar))
    .flatMap((scar) => [
      isNote(scar) ? undefined : levelMove(scar, facts, today),
      isOwn(scar) ? confidenceMove(scar, facts, today) : undefined,
    ]);
  const found = others.filter((move) => move !== undefined);
  const isDropped = ({ scar }: PendingMove): boolean =>
    found.some((move) => move.scar === scar && move.kind === 'retire');
  return [...found.filter((move) => move.kind === 'retire' || !isDropped(move)), ...merges, ...retirements];
}

/** A number means the move that was shown under it, and every pick is checked before anything changes. */
function pick(
  pending: readonly PendingMove[],
  listing: readonly string[],
  picks: 'all' | readonly number[],
): PendingMove[] {
  if (picks === 'all') return [...pending];
  return [...new Set(picks)].map((n) => {
    const move = pending.find((each) => keyOf(each) === listing[n - 1]);
    if (move) return move;
    throw new ScarsError(
      listing[n - 1] ? `Move ${n} is applied already, or no longer holds.` : `There is no move ${n}.`,
      '`scars promote` lists them afresh.',
    );
  });
}

function toMove(move: PendingMove, n: number, applied: boolean): Move {
  const { kind, scar, why } = move;
  const to = 'to' in move ? move.to : kind === 'merge' ? 'merged' : 'retired';
  const from = kind === 'confidence' ? scar.confidence : scar.level;
  return { n, scar: scar.id, kind, from, to, ...(move.kind === 'merge' && { into: move.into.id }), why, applied };
}

function keyOf(move: PendingMove): string {
  const { scar, kind, from, to, into } = toMove(move, 0, false);
  return JSON.stringify([scar, kind, from, to, into]);
}

function numbered(
  pending: readonly PendingMove[],
  listing: readonly string[],
  applied: readonly PendingMove[],
): Move[] {
  return pending
    .map((move) => toMove(move, listing.indexOf(keyOf(move)) + 1, applied.includes(move)))
    .sort((a, b) => a.n - b.n);
}

/**
 * Numbers the new moves, saves the listing, and returns every move's key in the order of the numbers. A terminal or a
 * dashboard may still show an old number, so counting starts again from 1 only when no listed move is pending any more,
 * and never while moves are being picked.
 */
function updateListing(project: Project, pending: readonly PendingMove[], isPicking: boolean): string[] {
  const file = join(project.stateDir, 'cache', `moves-${fingerprint(project.root)}.json`);
  const stored = readState<string[]>(file);
  const keys = pending.map(keyOf);
  const stands = Array.isArray(stored) && (isPicking || keys.some((key) => stored.includes(key)));
  const listing = [...new Set([...(stands ? stored : []), ...keys])];
  try {
    if (keys.length > 0) writeState(file, JSON.stringify(listing));
  } catch {
    // With read-only state, a number means the move that it is given now.
  }
  return listing;
}
