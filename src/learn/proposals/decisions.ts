// What the user has applied or rejected, so that nothing is pushed twice.
import { splitFields, tryGit } from '../../project/git/run.js';
import { type Project, SCARS_FOLDER } from '../../project/project.js';
import { withLock } from '../../project/user-files.js';
import { idOf } from '../../scar/parse.js';
import type { Evidence } from '../../scar/types.js';
import { safeLine } from '../../syntax/secrets.js';
import { fingerprint } from '../../syntax/text.js';
import type { Lesson } from '../lessons/lesson.js';
import { declineKey, storeDecision } from './decision-file.js';
import type { ListedProposal } from './proposal.js';

const GIT_WAIT_MS = 3000;
const REASON_CHARS = 300;

export function recordDecision(
  project: Project,
  { key, proposal }: ListedProposal,
  verdict: 'applied' | 'rejected',
): void {
  storeDecision(project, key, { verdict, id: proposal.id, lesson: lessonKey(proposal.evidence), time: Date.now() });
}

export function recordDecline(project: Project, lesson: Lesson, reason: string): Promise<void> {
  return withDecisions(project, () =>
    storeDecision(project, declineKey(lesson), {
      verdict: 'declined',
      reason: safeLine(reason, REASON_CHARS),
      time: Date.now(),
    }),
  );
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
