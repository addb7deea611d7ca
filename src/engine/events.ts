// Whatever the source (a hook call, a transcript, a commit, a diff, an example), the engine sees only these.
// A file's `path` is relative to the world's root, or absolute when the file lies outside it.

import type { ShellName } from '../syntax/shell/script.js';

/** Text that is known, `null` when there is no such file, or `undefined` when nobody can tell. */
export type FileText = string | null | undefined;

/** Words that a person typed. */
export interface PromptEvent {
  kind: 'prompt';
  text: string;
}

export interface ChangeEvent {
  kind: 'change';
  path: string;
  before: FileText;
  after: FileText;
  /** Where a renamed file came from; `before` is its text there. */
  from?: string;
  /** Written by a program that the agent ran. `file` triggers ignore it, so that a generator can do its job. */
  indirect?: boolean;
  /** A file as it stands, and no action on it: only its content is judged. */
  standing?: boolean;
  /** The agent wrote the whole file out, and not only the lines that differ. */
  whole?: boolean;
  /** The texts are parts of the file, so their line numbers are not the file's. */
  partial?: boolean;
}

export interface ReadEvent {
  kind: 'read';
  path: string;
}

export interface CommandEvent {
  kind: 'command';
  command: string;
  /** Absolute. */
  cwd: string;
  /** Missing for a POSIX shell. */
  shell?: ShellName;
  /** The agent asked its host not to wait for it. */
  background?: boolean;
  /** The tool that carries it succeeds whether or not the command does. */
  blind?: boolean;
  /** What was looked up to follow it: git's aliases, and scripts that the agent wrote. */
  answers?: Readonly<Record<string, unknown>>;
}

/** A commit message that did not come through a command. */
export interface MessageEvent {
  kind: 'message';
  text: string;
}

/** What the user answered, through the host, to a question of the agent's. */
export interface Answer {
  question: string;
  answer: string;
  /** How the agent described the option that was picked. */
  meaning?: string;
}

/** Any other tool call. */
export interface ToolEvent {
  kind: 'tool';
  name: string;
  /** The text of its arguments. */
  input: string;
  subagent?: boolean;
  /** For a question tool that has ended. */
  answers?: Answer[];
}

/** How a command ended. */
export interface ResultEvent {
  kind: 'result';
  command: string;
  shell?: ShellName;
  cwd: string;
  /** Whether it exited 0; undefined when the host does not say. */
  ok: boolean | undefined;
  output: string;
  /** It is still running. */
  background?: boolean;
}

/** The last message of a turn. */
export interface ReplyEvent {
  kind: 'reply';
  text: string;
}

export type AgentEvent =
  PromptEvent | ChangeEvent | ReadEvent | CommandEvent | MessageEvent | ToolEvent | ResultEvent | ReplyEvent;
