import type { CallRecord, FireRecord, Outcome } from '../../project/fire-log.js';
import type { Label } from './labels.js';
import { eachLineBackwards, parseLine } from './segments.js';

export interface Fire extends FireRecord {
  outcome: Outcome;
  /** Who said whether it was a real mistake. A model's labels are model-labelled, and marked so everywhere. */
  labelled_by?: 'user' | 'model';
}

export interface Damage {
  /** Torn or foreign lines. */
  skipped: number;
}

const OUTCOMES = new Set(['heeded', 'ignored', 'evaded']);

/**
 * Gives `visit` each fire of `files` (newest first) with its outcome, until it returns false. Reading backwards meets
 * an outcome before its fire, so only those of one turn are held at a time.
 */
export function eachFire(
  files: readonly string[],
  labels: ReadonlyMap<string, Label>,
  damage: Damage,
  visit: (fire: Fire, file: string) => boolean | undefined,
): void {
  const outcomes = new Map<string, Outcome>();
  const read = (file: string): boolean =>
    eachLineBackwards(file, (line) => {
      const record = parseLine(line);
      if (typeof record?.settles === 'string' && OUTCOMES.has(record.outcome as string)) {
        if (!outcomes.has(record.settles)) outcomes.set(record.settles, record.outcome as Outcome);
        return true;
      }
      if (!isFire(record)) return ++damage.skipped > 0;
      const label = labels.size > 0 ? labels.get(record.event_id) : undefined;
      const settled = outcomes.size > 0 ? outcomes.get(record.event_id) : undefined;
      if (settled) outcomes.delete(record.event_id);
      record.outcome = label?.correct === false ? 'false-alarm' : (settled ?? label?.outcome ?? 'unknown');
      if (label) record.labelled_by = label.by;
      return visit(record, file);
    });
  files.every(read);
}

export function eachCall(files: readonly string[], damage: Damage, visit: (call: CallRecord) => void): void {
  for (const file of files) {
    eachLineBackwards(file, (line) => {
      const record = parseLine(line);
      if (isCall(record)) visit(record);
      else damage.skipped++;
      return true;
    });
  }
}

function isFire(record: object | undefined): record is Fire {
  const fire = record as Partial<Fire> | undefined;
  if (typeof fire?.event_id !== 'string' || typeof fire.scar_id !== 'string' || typeof fire.trigger_match !== 'string')
    return false;
  return (
    typeof fire.timestamp === 'string' && /^\d{4}-\d\d-\d\d/.test(fire.timestamp) && typeof fire.action === 'string'
  );
}

function isCall(record: object | undefined): record is CallRecord {
  const call = record as Partial<CallRecord> | undefined;
  return (
    typeof call?.time === 'number' &&
    call.time > 0 &&
    call.time < 1e14 &&
    typeof call.ms === 'number' &&
    Array.isArray(call.covered)
  );
}
