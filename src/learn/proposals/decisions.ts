// What the user has applied or rejected, so that nothing is pushed twice.
import { readState, writeState } from '../../project/files.js';
import { splitFields, tryGit } from '../../project/git/run.js';
import { type Project, SCARS_FOLDER } from '../../project/project.js';
import { withLock } from '../../project/user-files.js';
import { idOf } from '../../scar/parse.js';
import type { Evidence } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { safeLine } from '../../syntax/secrets.js';
import { fingerprint } from '../../syntax/text.js';
import { type Lesson, markOf } from '../lessons/lesson.js';
import type { ListedProposal } from './proposal.js';

const VERSION = 1;
const GIT_WAIT_MS = 3000;
const REASON_CHARS = 300;

export interface Decision {
  /** `declined` is said of a lesson, and the others of a proposal. */
  verdict: 'applied' | 'rejected' | 'declined';
  reason?: string;
  id?: string;
  /** Its `lessonKey`. */
  lesson?: string;
  /** When the user made it, in milliseconds. */
  time?: number;
}

/** By the key of a proposal or a lesson. */
export type Decisions = Record<string, Decision | undefined>;

export function readDecisions(project: Project): Decisions {
  const stored = readState<{ version: number; decisions?: Decisions }>(fileOf(project));
  return (stored?.version === VERSION && stored.decisions) || {};
}

export function recordDecision(
  project: Project,
  { key, proposal }: ListedProposal,
  verdict: 'applied' | 'rejected',
): void {
  record(project, key, { verdict, id: proposal.id, lesson: lessonKey(proposal.evidence), time: Date.now() });
}

export function recordDecline(project: Project, lesson: Lesson, reason: string): Promise<void> {
  return withDecisions(project, () =>
    record(project, declineKey(lesson), {
      verdict: 'declined',
      reason: safeLine(reason, REASON_CHARS),
      time: Date.now(),
    }),
  );
}

export function declineKey(lesson: Lesson): string {
  return `declined ${markOf(lesson)}`;
}

/** Agents run several commands at once, and each rewrites what `learn` has stored. */
export function withDecisions<Result>(project: Project, work: () => Result | Promise<Result>): Promise<Result> {
  return withLock(project, 'the list of proposals', work);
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
