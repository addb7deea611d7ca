// What the user has applied or rejected, so that nothing is pushed twice.
import { readState, writeState } from '../project/files.js';
import { splitFields, tryGit } from '../project/git/run.js';
import { type Project, SCARS_FOLDER } from '../project/project.js';
import { idOf } from '../scar/parse.js';
import type { Evidence } from '../scar/types.js';
import { join } from '../syntax/paths.js';
import { fingerprint } from '../syntax/text.js';
import type { Offer } from './proposal.js';

const VERSION = 1;
const GIT_WAIT_MS = 3000;

export interface Decision {
  /** `uncheckable` is a model's word on a lesson, and the others are the user's on a proposal. */
  verdict: 'applied' | 'rejected' | 'uncheckable';
  id?: string;
  /** Its `lessonKey`. */
  lesson?: string;
  /** When the user made it, in milliseconds. */
  time?: number;
}

/** By the offer's key. */
export type Decisions = Record<string, Decision | undefined>;

export function readDecisions(project: Project): Decisions {
  const stored = readState<{ version: number; decisions?: Decisions }>(fileOf(project));
  return (stored?.version === VERSION && stored.decisions) || {};
}

export function recordDecision(project: Project, { key, proposal }: Offer, verdict: 'applied' | 'rejected'): void {
  record(project, key, { verdict, id: proposal.id, lesson: lessonKey(proposal.evidence), time: Date.now() });
}

export function recordUncheckable(project: Project, evidence: readonly Evidence[]): void {
  const lesson = lessonKey(evidence);
  record(project, `lesson ${lesson}`, { verdict: 'uncheckable', lesson });
}

/** Names what a draft was learned from. The check drafted from it may change as history grows. */
export function lessonKey([first]: readonly Evidence[]): string {
  // An instruction's line number changes whenever its file is edited.
  return fingerprint(`${first?.source === 'instructions' ? '' : first?.ref} ${first?.quote}`);
}

/** The ids of scars that a commit removed. A teammate's clone has no other record of them. */
export function removedInHistory(project: Project): Set<string> {
  const args = ['log', '-z', '--format=', '--name-only', '--diff-filter=D', '--max-count=500', '--', SCARS_FOLDER];
  const output = project.git && tryGit(project, args, { timeoutMs: GIT_WAIT_MS });
  return new Set(splitFields(output ?? '').map((file) => idOf(file.trim())));
}

function record(project: Project, key: string, decision: Decision): void {
  const decisions = { ...readDecisions(project), [key]: decision };
  writeState(fileOf(project), JSON.stringify({ version: VERSION, decisions }));
}

function fileOf(project: Project): string {
  return join(project.stateDir, 'learn', 'decisions.json');
}
