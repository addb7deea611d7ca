// The file of the user's decisions. The hook reads it, so this loads little.
import { readState, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { type Lesson, markOf } from '../lessons/lesson.js';

const VERSION = 1;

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

export function declineKey(lesson: Pick<Lesson, 'id' | 'version'>): string {
  return `declined ${markOf(lesson)}`;
}

export function storeDecision(project: Project, key: string, decision: Decision): void {
  const decisions = { ...readDecisions(project), [key]: decision };
  writeState(fileOf(project), JSON.stringify({ version: VERSION, decisions }));
}

function fileOf(project: Project): string {
  return join(project.stateDir, 'learn', 'decisions.json');
}
