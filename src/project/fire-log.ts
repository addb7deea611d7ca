// What the hook records: each fire, and each call with the scars for which it was an opportunity.
import type { Level, Severity } from '../scar/types.js';
import { join } from '../syntax/paths.js';
import { appendRecords, writeState } from './files.js';
import type { Project } from './project.js';

export type FireAction = 'injected' | 'asked' | 'blocked' | 'logged';
export type Outcome = 'heeded' | 'ignored' | 'evaded' | 'false-alarm' | 'unknown';

export interface FireRecord {
  schema_version: 1;
  event_id: string;
  timestamp: string;
  session_id: string;
  scar_id: string;
  scar_version: string;
  host: string;
  model?: string;
  event_type: string;
  tool_name: string | null;
  level?: Level;
  severity: Severity;
  action: FireAction;
  /** The kind of trigger that fired. */
  trigger?: string;
  /** Masked. */
  trigger_match: string;
  path?: string;
  /** For the scar of a package: its folder in the repository, from which `path` leads. */
  folder?: string;
  line?: number;
  latency_ms: number;
  tokens_added: number;
}

/** A later line of the fire log, which says how an earlier fire turned out. The latest one holds. */
interface OutcomeRecord {
  settles: string;
  outcome: Outcome;
}

export interface CallRecord {
  time: number;
  host: string;
  model?: string;
  ms: number;
  tokens: number;
  /** A scar's id for each opportunity. */
  covered: string[];
}

export function fireLogFile(project: Project): string {
  return join(project.stateDir, 'fires.jsonl');
}

export function callLogFile(project: Project): string {
  return join(project.stateDir, 'calls.jsonl');
}

/** Its time of change is when the host last began or ended a turn. */
export function lastCallFile(project: Project, host: string): string {
  return join(project.stateDir, 'hosts', encodeURIComponent(host));
}

export function recordCall(project: Project, call: CallRecord, fires: readonly FireRecord[]): void {
  appendRecords(fireLogFile(project), fires);
  appendRecords(callLogFile(project), [call]);
}

export function recordOutcomes(project: Project, outcomes: readonly OutcomeRecord[]): void {
  appendRecords(fireLogFile(project), outcomes);
}

export function recordHost(project: Project, host: string): void {
  writeState(lastCallFile(project, host), '');
}
