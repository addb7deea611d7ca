// Everything that scars knows of an agent. No member of `Host` or `HostHook` is optional, so a new host must decide each.
import type { Environment } from '../project/home.js';
import type { Project } from '../project/project.js';
import type { HostAdapter } from './adapter.js';
import type { Wiring } from './install.js';
import type { ModelClient } from './model-client.js';
import type { TranscriptReader } from './transcripts/types.js';

/** A host's `index.ts`. */
export interface Host {
  /** What `--agent` takes and the log records. */
  name: string;
  /** What people call it. */
  title: string;
  /** The executable that shows that this machine has it. Undefined for a host that `init` sets up only where it is used. */
  program: string | undefined;
  /** Files and folders that show that a project uses the host. */
  signs: readonly string[];
  /** The folder of the user's own settings. */
  home(env: Environment): string;
  /** The project folders in which it makes git worktrees. */
  worktrees: readonly string[];
  /** The project folders that it reads skills from. Ours go in the first. */
  skills: readonly string[];
  instructions: HostInstructions;
  /** How `init` makes it start scars. */
  wiring: Wiring;
  /** What the user must do, or know, before it is guarded. */
  advice: string;
  transcripts: TranscriptReader | undefined;
  /** For `--model`. */
  model: ModelClient | undefined;
}

/** Where a host reads standing instructions. Paths are relative to a folder of the project. */
export interface HostInstructions {
  /** The file that its users write first. */
  usual: string;
  /** What it reads in every conversation: all files of the first group of which any exists, and no later group. */
  groups: readonly (readonly string[])[];
  /** The groups as the project's settings or the user's have changed them. Undefined when they have not. */
  configured?(project: Project, home: string): string[][] | undefined;
  /** It picks a group for each folder. Other hosts pick one for all folders up to the top of the repository. */
  choosesInEachFolder?: boolean;
  /** Files that it reads only in older versions, or when told to. scars reads them, and adds to none. */
  others: readonly string[];
  /** Folders with a file for each rule, at any depth. */
  ruleFolders: readonly { folder: string; endings: readonly string[] }[];
  /** The user's own files, relative to the host's home. It reads the first that exists, and the last is the usual one. */
  personal: readonly string[];
}

/** A host's `hook.ts`: the part that is loaded before every tool call, and so imports nothing but the protocol. */
export interface HostHook {
  /** Undefined for a host that runs no hooks. */
  adapter: HostAdapter | undefined;
  /** Its own folders at the top of a project. What is in them is not the project's source. */
  folders: readonly string[];
  /** How the paths end of the files that make it start scars, in a project or at home. `*` is any part of a name. */
  settingsFiles: readonly string[];
  /** Settings that switch hooks off, as JSON spells them. It is a function so that no other call pays for the regexes. */
  offSwitches(): RegExp[];
  /** Commands that switch the scars plugin off, without their options, and without the `@` and what follows it. */
  offCommands: readonly string[];
}
