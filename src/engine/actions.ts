// What a tool call sets out to do, in no host's terms. Paths are as the host gave them: absolute, or
// relative to the call's folder. `eventsOf` turns an action into events once the files' texts are at hand.
import type { ShellName } from '../syntax/shell/script.js';
import type { Answer } from './events.js';

export interface Replacement {
  old: string;
  new: string;
  all?: boolean;
}

export type Action =
  | { kind: 'write'; path: string; content: string }
  | { kind: 'edit'; path: string; replacements: Replacement[] }
  | {
      kind: 'notebook';
      path: string;
      cell?: string;
      source: string;
      mode: 'replace' | 'insert' | 'delete';
      markdown?: boolean;
    }
  /** The `*** Begin Patch` format, which may touch many files. */
  | { kind: 'patch'; text: string }
  | { kind: 'delete'; path: string }
  /** With `glob`, it reads the files below `path` that match. */
  | { kind: 'read'; path: string; glob?: string }
  /** With `blind`, the call's success says nothing of the command's. Without `shell`, it is for a POSIX shell. */
  | { kind: 'command'; command: string; cwd?: string; background?: boolean; blind?: boolean; shell?: ShellName }
  | { kind: 'tool'; name: string; input: unknown; subagent?: boolean; answers?: Answer[] };
