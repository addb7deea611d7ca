// Bounds the log on disk. An old segment is added to the totals, which name it, and only then removed: a crash
// between the two counts nothing twice and loses nothing.
import fs from 'node:fs';
import { ScarsError } from '../../errors.js';
import { readState, writeState } from '../../project/files.js';
import { callLogFile, fireLogFile, type Outcome } from '../../project/fire-log.js';
import type { Project } from '../../project/project.js';
import { DAY_MS, dayOf } from '../../syntax/dates.js';
import { basename, join } from '../../syntax/paths.js';
import { readLabels } from './labels.js';
import { type LogDamage, readCalls, readFires, readOutcomes } from './read.js';
import { SEAL_BYTES, sealedAt, sealedSegments, sealIfLarge, sizeOf } from './segments.js';
import { type Sums, Tally } from './tally.js';

/** About 35,000 single fires. */
const KEPT_FIRE_BYTES = 16 << 20;
/**
 * How far past a segment its fires' outcomes are looked for. A late one comes from an audit, which settles only kept
 * fires.
 */
const OUTCOME_REACH_BYTES = 2 * KEPT_FIRE_BYTES;
/** A hook that opened the file before it was sealed has long finished by then. */
const SETTLE_MS = 60_000;
/** A lock as old as this was left by a process that died. */
const STALE_LOCK_MS = 10 * 60_000;
/** Older days are summed by month. */
const DAILY_DAYS = 120;
/** The most that the start of a session rolls up, since the agent waits for it. */
const SESSION_START_BYTES = 4 * SEAL_BYTES;

interface Totals extends Sums, LogDamage {
  schema_version: 1;
  /** The segments that are in the sums, and may not have been removed yet. */
  folded: string[];
}

interface LogFiles {
  totals: Totals;
  /** Newest first. */
  fires: string[];
  calls: string[];
}

export function openLog(project: Project): LogFiles {
  const [fires, calls] = [fireLogFile(project), callLogFile(project)].map((active) => [
    active,
    ...sealedSegments(active),
  ]);
  const stored = readState<Totals>(totalsFile(project));
  if (stored && stored.schema_version > 1)
    throw new ScarsError(`${totalsFile(project)} was written by a newer scars.`, 'Upgrade this one.');
  const isSound = Array.isArray(stored?.rows) && Array.isArray(stored.folded) && Object(stored.costs) === stored.costs;
  const skipped = fs.existsSync(totalsFile(project)) ? 1 : 0;
  const totals: Totals = stored && isSound ? stored : { schema_version: 1, rows: [], costs: {}, folded: [], skipped };
  const unfolded = (files: string[] = []): string[] => files.filter((file) => !totals.folded.includes(basename(file)));
  return { totals, fires: unfolded(fires), calls: unfolded(calls) };
}

/** For the start of a session: a bounded amount of work, and never an error. `scars audit` does the rest. */
export function tidyLogs(project: Project): void {
  try {
    rollUp(project, SESSION_START_BYTES);
  } catch {
    // The log only stays longer.
  }
}

/** Seals the active files when they are large, and folds up to `mostBytes` of old segments into the totals. */
export function rollUp(project: Project, mostBytes = Infinity): void {
  for (const active of [fireLogFile(project), callLogFile(project)]) sealIfLarge(active);
  if (dueSegments(fireLogFile(project), KEPT_FIRE_BYTES).length + dueSegments(callLogFile(project), 0).length === 0)
    return;
  const lock = join(project.stateDir, 'rollup.lock');
  if (Date.now() - (fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > STALE_LOCK_MS)
    fs.rmdirSync(lock);
  try {
    fs.mkdirSync(lock);
  } catch {
    return;
  }
  try {
    fold(project, mostBytes);
  } finally {
    fs.rmdirSync(lock);
  }
}

function fold(project: Project, mostBytes: number): void {
  const log = openLog(project);
  const remove = (names: readonly string[]): void => {
    for (const name of names) fs.rmSync(join(project.stateDir, basename(name)), { force: true });
  };
  remove(log.totals.folded);
  const calls = fitting(dueSegments(callLogFile(project), 0), mostBytes);
  const fires = fitting(dueSegments(fireLogFile(project), KEPT_FIRE_BYTES), mostBytes - totalSize(calls));
  if (calls.length + fires.length === 0) return;

  const fresh = new Tally();
  const damage = { skipped: log.totals.skipped };
  for (const call of readCalls(calls, damage)) fresh.addCall(call);
  if (fires.length > 0) {
    const outcomes = laterOutcomes(log, fires);
    for (const fire of readFires(fires.toReversed(), readLabels(project), damage, outcomes)) fresh.addFire(fire);
  }
  const all = new Tally();
  const oldestDaily = dayOf(Date.now() - DAILY_DAYS * DAY_MS);
  for (const sums of [log.totals, fresh.sums()])
    all.addSums(sums, (day) => (day < oldestDaily ? `${day.slice(0, 7)}-01` : day));
  const folded = [...calls, ...fires].map((segment) => basename(segment));
  const totals: Totals = { schema_version: 1, ...all.sums(), folded, ...damage };
  writeState(totalsFile(project), JSON.stringify(totals), { flush: true });
  remove(folded);
}

/** The outcomes that stand after the segments, which are oldest first. Behind a long backlog, not all are read. */
function laterOutcomes(log: LogFiles, segments: readonly string[]): Map<string, Outcome> {
  const newer = log.fires.slice(0, log.fires.indexOf(segments.at(-1) ?? ''));
  return readOutcomes(fitting(newer.toReversed(), OUTCOME_REACH_BYTES).toReversed());
}

/** As many of the files as fit into `bytes` together, the earlier ones first. */
function fitting(files: readonly string[], bytes: number): string[] {
  const taken: string[] = [];
  let room = bytes;
  for (const file of files) {
    const size = sizeOf(file);
    if (size > room) continue;
    taken.push(file);
    room -= size;
  }
  return taken;
}

function totalSize(files: readonly string[]): number {
  return files.reduce((sum, file) => sum + sizeOf(file), 0);
}

/** The segments behind the newest `keptBytes`, oldest first. */
function dueSegments(active: string, keptBytes: number): string[] {
  let bytes = 0;
  const due = sealedSegments(active).filter((segment) => {
    bytes += sizeOf(segment);
    return bytes > keptBytes && Date.now() - sealedAt(segment) > SETTLE_MS;
  });
  return due.reverse();
}

function totalsFile(project: Project): string {
  return join(project.stateDir, 'totals.json');
}
