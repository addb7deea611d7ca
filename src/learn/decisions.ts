// What the user has applied or rejected, so that nothing is pushed twice.
import { readState, writeState } from '../project/files.js';
import { splitFields, tryGit } from '../project/git/run.js';
import { type Project, SCARS_FOLDER } from '../project/project.js';
import { idOf } from '../scar/parse.js';
import { join } from '../syntax/paths.js';
import type { Offer } from './proposal.js';

const VERSION = 1;
const GIT_WAIT_MS = 3000;

export interface Decision {
  verdict: 'applied' | 'rejected';
  id: string;
}

/** By the offer's key. */
export type Decisions = Record<string, Decision | undefined>;

export function readDecisions(project: Project): Decisions {
  const stored = readState<{ version: number; decisions?: Decisions }>(fileOf(project));
  return (stored?.version === VERSION && stored.decisions) || {};
}

export function recordDecision(project: Project, { key, proposal }: Offer, verdict: Decision['verdict']): void {
  const decisions = { ...readDecisions(project), [key]: { verdict, id: proposal.id } };
  writeState(fileOf(project), JSON.stringify({ version: VERSION, decisions }));
}

/** The ids of scars that a commit removed. A teammate's clone has no other record of them. */
export function removedInHistory(project: Project): Set<string> {
  const args = ['log', '-z', '--format=', '--name-only', '--diff-filter=D', '--max-count=500', '--', SCARS_FOLDER];
  const output = project.git && tryGit(project, args, { timeoutMs: GIT_WAIT_MS });
  return new Set(splitFields(output ?? '').map((file) => idOf(file.trim())));
}

function fileOf(project: Project): string {
  return join(project.stateDir, 'learn', 'decisions.json');
}
