import type { RunKind } from '../scar/types.js';
import type { Globs } from '../syntax/globs.js';
import type { Step } from './conversation.js';
import type { AgentEvent, FileText } from './events.js';

export interface ScriptFinding {
  /** Takes the place of the scar's own message. */
  message?: string;
  line?: number;
}

export interface PartOfTree {
  /** Git's pathspecs, from the folder that is asked about. With none, the whole tree. */
  paths: string[];
  files: 'tracked' | 'untracked' | 'all';
}

/**
 * The facts around an event. Each source answers what it can: a missing method, like an `undefined` answer,
 * means unknown, and unknown never fires.
 */
export interface World {
  /** Absolute. */
  readonly root: string;
  /** The project's own commands for each kind of run, each a program and its leading words. */
  readonly commands?: Partial<Record<RunKind, string[][]>> | undefined;
  /** `path` is relative to the root, or absolute. */
  read?(path: string): FileText;
  /** The project's files that may hold every one of `literals`. More are allowed; fewer are not. */
  search?(literals: readonly string[]): Iterable<string> | undefined;
  /** Whether the project lists a file as generated or ignored, whatever its text says. */
  isExempt?(path: string): boolean;
  /** Whether a file lies in an agent's own folder, where it is not the project's source. */
  isInAgentFolder?(path: string): boolean;
  /** The branch checked out in an absolute folder; `null` when there is none. */
  branch?(folder: string): string | null | undefined;
  /** With `only`, whether any of those files has uncommitted changes. */
  dirty?(folder: string, only?: PartOfTree): boolean | undefined;
  /** One of git's settings in an absolute folder. */
  gitSetting?(key: string, folder: string): string | undefined;
  /** Whether a file of the project exists where this branch left the default branch. */
  inBase?(path: string): boolean | undefined;
  /** The files of the uncommitted work, or of the commit or diff being judged. */
  changed?(): readonly string[] | undefined;
  /** In a replay of commits: whether the project had had such a file yet. */
  hadAny?(paths: Globs): boolean;
  /** What has happened in the conversation so far, oldest first. */
  steps?(): readonly Step[] | undefined;
  /** Runs a script scar's module. It throws a `ScarsError` when the script is untrusted, slow or broken. */
  runScript?(file: string, event: AgentEvent): ScriptFinding[] | undefined;
}
