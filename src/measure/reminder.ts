import { readState, writeState } from '../project/files.js';
import type { Project } from '../project/project.js';
import type { Scar } from '../scar/types.js';
import { DAY_MS } from '../syntax/dates.js';
import { join } from '../syntax/paths.js';
import { fingerprint } from '../syntax/text.js';
import { scarDates } from './scar-dates.js';

const AUDIT_EVERY_DAYS = 30;
/** The hook waits for this at the start of a session. */
const GIT_TIMEOUT_MS = 2000;

export function recordAudit(project: Project): void {
  try {
    writeState(auditFile(project), JSON.stringify({ schema_version: 1, time: Date.now() }));
  } catch {
    // With read-only state, the reminder only comes again.
  }
}

export function auditReminder(project: Project, scars: readonly Scar[]): string | undefined {
  if (scars.length === 0) return undefined;
  const audited = readState<{ time?: number }>(auditFile(project))?.time;
  const days = Math.floor((Date.now() - (audited ?? oldestScar(project, scars))) / DAY_MS);
  return days >= AUDIT_EVERY_DAYS
    ? `No audit of the scars for ${days} days. \`scars promote\` proposes which to raise, lower or retire.`
    : undefined;
}

/** Cached, because it walks the history. */
function oldestScar(project: Project, scars: readonly Scar[]): number {
  const file = join(project.stateDir, 'cache', 'oldest-scar.json');
  const key = fingerprint(scars.map(({ id }) => id).join());
  const cached = readState<{ key: string; time: number }>(file);
  if (cached?.key === key) return cached.time;
  const time = Math.min(...scarDates(project, scars, GIT_TIMEOUT_MS).values());
  try {
    writeState(file, JSON.stringify({ key, time }));
  } catch {
    // It is worked out again next time.
  }
  return time;
}

function auditFile(project: Project): string {
  return join(project.stateDir, 'audit.json');
}
