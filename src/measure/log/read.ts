import type { CallRecord, FireRecord, Outcome } from '../../project/fire-log.js';
import { isSettled, type Label } from './labels.js';
import { linesBackwards, parseLine } from './segments.js';

export interface Fire extends FireRecord {
  outcome: Outcome;
  /** Who said whether it was a real mistake. A model's labels are model-labelled, and marked so everywhere. */
  labelled_by?: 'user' | 'model';
}

export interface LogDamage {
  /** Torn or foreign lines. */
  skipped: number;
}

const TIMESTAMP = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])/;
/** A call that took longer, or came later (the year 5138), is a damaged record. */
const LONGEST_CALL_MS = 1e9;
const LATEST_TIME = 1e14;

/**
 * Each fire of `files`, newest first, with its outcome. Reading backwards meets an outcome before its fire, so only
 * those of one turn are held at a time. `outcomes` are those of newer files. Lines that are neither count in `damage`.
 */
export function* readFires(
  files: readonly string[],
  labels: ReadonlyMap<string, Label>,
  damage: LogDamage,
  outcomes = new Map<string, Outcome>(),
): Generator<Fire> {
  for (const file of files) {
    for (const line of linesBackwards(file)) {
      const record = parseLine(line);
      if (keepOutcome(record, outcomes)) continue;
      if (!isFire(record)) {
        damage.skipped++;
        continue;
      }
      const label = labels.size > 0 ? labels.get(record.event_id) : undefined;
      const settled = outcomes.size > 0 ? outcomes.get(record.event_id) : undefined;
      if (settled) outcomes.delete(record.event_id);
      record.outcome = label?.correct === false ? 'false-alarm' : (settled ?? label?.outcome ?? 'unknown');
      if (label || record.labelled_by !== undefined) record.labelled_by = label?.by;
      yield record;
    }
  }
}

/** The outcomes in `files` (newest first), by their fires' ids. The fires themselves are not parsed. */
export function readOutcomes(files: readonly string[]): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  for (const file of files)
    for (const line of linesBackwards(file)) if (line.includes('"settles"')) keepOutcome(parseLine(line), outcomes);
  return outcomes;
}

/** Returns whether the record is an outcome. The latest for a fire holds, and is met first. */
function keepOutcome(record: Record<string, unknown> | undefined, outcomes: Map<string, Outcome>): boolean {
  if (typeof record?.settles !== 'string' || !isSettled(record.outcome)) return false;
  if (!outcomes.has(record.settles)) outcomes.set(record.settles, record.outcome);
  return true;
}

export function* readCalls(files: readonly string[], damage: LogDamage): Generator<CallRecord> {
  for (const file of files) {
    for (const line of linesBackwards(file)) {
      const record = parseLine(line);
      if (isCall(record)) yield record;
      else damage.skipped++;
    }
  }
}

export function isFire(record: object | undefined): record is Fire {
  const fire = record as Partial<Fire> | undefined;
  if (typeof fire?.event_id !== 'string' || typeof fire.scar_id !== 'string') return false;
  if (typeof fire.trigger_match !== 'string' || typeof fire.action !== 'string') return false;
  if (typeof fire.timestamp !== 'string' || !TIMESTAMP.test(fire.timestamp)) return false;
  return (
    isOptionalText(fire.host) &&
    isOptionalText(fire.model) &&
    isOptionalText(fire.scar_version) &&
    isOptionalText(fire.level) &&
    isOptionalText(fire.path)
  );
}

function isCall(record: object | undefined): record is CallRecord {
  const call = record as Partial<CallRecord> | undefined;
  if (typeof call?.time !== 'number' || !(call.time > 0 && call.time < LATEST_TIME)) return false;
  if (typeof call.ms !== 'number' || !(call.ms >= 0 && call.ms < LONGEST_CALL_MS)) return false;
  return (
    Number.isSafeInteger(call.tokens) &&
    isOptionalText(call.host) &&
    isOptionalText(call.model) &&
    Array.isArray(call.covered) &&
    call.covered.every((scar) => typeof scar === 'string')
  );
}

function isOptionalText(value: unknown): boolean {
  return typeof value === 'string' || value === undefined;
}
