// A stored conversation in no host's terms. Its texts are raw: pass them through `safeQuote` before they are shown.
import type { Action } from '../../engine/actions.js';
import type { Environment } from '../../project/home.js';
import type { HostNameWith } from '../hosts.js';

export type TranscriptHost = HostNameWith<{ transcripts: object }>;

/** One thing to read. Plain JSON, so that it can be sent to a worker. */
export interface Transcript {
  host: TranscriptHost;
  file: string;
  /** Which session of the file, where the host keeps them all in one database. */
  session?: string;
  /** The folder that it belongs to, where its records do not say. */
  cwd?: string;
  /** The whole of it is a subagent's work. */
  subagent?: boolean;
  bytes: number;
  /** When it was last written, in milliseconds. */
  modified: number;
  /** Changes whenever its content may have. */
  version: string;
}

/** Where and when an entry happened. */
export interface EntryContext {
  /** In milliseconds. Where a host dates no message, the session's start or the file's last change. */
  time: number;
  session: string;
  /** Absolute, as on the machine that recorded it. */
  cwd?: string;
  branch?: string;
  model?: string;
  /** Set inside a subagent. */
  agent?: string;
}

export interface CallResult {
  /**
   * `refused` is the person's doing and `denied` a hook's or a rule's: neither call ran. `cancelled` was cut short
   * through no fault of its own. `unknown` has no recorded end.
   */
  status: 'ok' | 'failed' | 'refused' | 'denied' | 'cancelled' | 'unknown';
  output: string;
  /** The command was left running, so `ok` says only that it started. */
  background?: boolean;
  /** The file's text before a write or an edit, when it was recorded; `null` when the call created the file. */
  original?: string | null;
}

export type Happening =
  /** Words that a person typed. `replaces` is the id of a prompt that they took back to type this one. */
  | { kind: 'prompt'; text: string; via?: 'refusal' | 'mid-turn' | 'command'; replaces?: string }
  /** A turn begun with no words of a person: a button, a script, a task's notice, a subagent's brief. */
  | { kind: 'notice' }
  /** Any text of the agent. The last before a prompt, a notice or the end closes its turn. */
  | { kind: 'reply'; text: string }
  /** A tool call, placed where it ended. `tool` is the host's own name for it. */
  | { kind: 'call'; tool: string; actions: Action[]; result: CallResult }
  | { kind: 'interrupt' }
  | { kind: 'compaction' }
  | { kind: 'title'; text: string };

/** `id` is the same in every fork or resumed copy of the entry, and differs from every other entry's. */
export type Entry = EntryContext & Happening & { id: string };

export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** What a reader had to leave out. Readers add to it. */
export interface TranscriptDamage {
  /** Lines that are cut off, too long or no JSON. */
  badLines: number;
  /** Why the file, or the rest of it, could not be read. */
  unreadable?: string;
}

export interface TranscriptSearch {
  env: Environment;
  /** The project's folder and its worktrees. */
  roots: readonly string[];
  /** The roots and the folders near their top, for hosts that name a folder in a way that cannot be read back. */
  folders(): readonly string[];
  /** Look for every project's transcripts, where the host keeps them in one place. */
  all: boolean;
  /** Whether a session that ran in `cwd` is wanted. */
  covers(cwd: string | undefined): boolean;
  /** The file as a transcript; undefined when it is missing, no regular file or older than the window. */
  candidate(host: TranscriptHost, file: string): Transcript | undefined;
  /** As `candidate`, for a file that a host keeps in a project's `folder`. A link out of the project is not followed. */
  candidateIn(host: TranscriptHost, folder: string, path: string): Transcript | undefined;
  /** The names in a folder, sorted; none when it is missing. */
  list(folder: string): string[];
  /** Tells the user of a place that could not be searched. */
  report(file: string, message: string): void;
}

export interface TranscriptReader {
  /** `home` is the host's own. */
  find(search: TranscriptSearch, home: string): Iterable<Transcript>;
  /** With `brief`, the caller has no use for what calls that worked gave back, and a reader may save the time. */
  read(transcript: Transcript, damage: TranscriptDamage, brief: boolean): Iterable<Entry>;
  /** One file holds many conversations. Otherwise a second session in a file is the same conversation, resumed. */
  sharesFiles?: boolean;
  /** Its shell tool has one name everywhere, and on Windows runs PowerShell. */
  usesPowerShellOnWindows?: boolean;
  /** A person can type a reason when they refuse a call. No hook hears it, and the transcript has it. */
  recordsFeedback?: boolean;
  /** For a host whose only failed calls have one cause, which no instruction mends: what `retro` says of them. */
  failedCalls?: { title: string; fix: string };
}
