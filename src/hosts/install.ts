// The ways in which a host can be made to start scars. It is all data: src/setup does the work.
import type { HookCall } from './adapter.js';

export interface HookEvent {
  name: string;
  phase: HookCall['phase'];
  matcher?: string;
}

/** One command, for each kind of shell. A handler holds the same text on every platform, since teams commit it. */
export interface HookCommand {
  posix: string;
  powershell: string;
  /** Reads as the one in a POSIX shell and as the other in PowerShell, for a host with a single field. */
  either: string;
}

/** Command hooks, listed by event under the `hooks` key of a JSON file. */
export interface HooksWiring {
  kind: 'hooks';
  /** The project's file, which the team commits. */
  shared: string;
  /** The project's file for one machine, where the host has one. */
  local?: string;
  /** Relative to the host's home. */
  user: string;
  events: HookEvent[];
  /** Whether handlers stand in groups, `{ matcher, hooks: [handler] }`, or directly in the event's list. */
  grouped: boolean;
  handler(command: HookCommand): object;
  /** What the host puts up with besides plain JSON. Otherwise it ignores the whole file. Missing when that is not known. */
  tolerates?: ('comments' | 'byte order mark')[];
  /** The `version` that the file must state. */
  version?: number;
  /** The payload does not name the event, so the command does. */
  namesEvent?: boolean;
  /** The host may hand the command to the user's own shell, which may be fish. */
  anyShell?: boolean;
  /** On Windows, the host sends the payload down a PowerShell pipeline into the command. */
  pipesPayload?: boolean;
  /** A variable that holds the project's folder, for a host whose hooks follow the agent's `cd`. */
  projectVariable?: string;
  /** The answer that shows `message`, for when scars is not there to give one. */
  notice(message: string, event: string): object;
  /** Before a tool call, the host blocks on any answer that is no decision, so `notice` is not given there. */
  blocksOnNotice?: boolean;
  /** The host's payload for a shell command that is about to run. */
  probe(cwd: string, command: string): object;
  /** For a host that runs a hook only once it is approved: the file in its home that records that, and the test. */
  approval?: { file: string; covers(record: string, settingsFile: string): boolean };
  /** Whether these settings switch on the scars plugin, which brings hooks of its own. Undefined when they do not say. */
  enablesPlugin?(settings: Readonly<Record<string, unknown>>): boolean | undefined;
  /** Why the host would ignore the whole of these settings. */
  fault?(settings: Readonly<Record<string, unknown>>): string | undefined;
  /** The setting that switches the hooks off, when these settings have it. */
  switchedOff?(settings: Readonly<Record<string, unknown>>): string | undefined;
}

interface CopiedFile {
  /** Its name in the package's `integrations/`. */
  source: string;
  shared: string;
  user: string;
}

/** A module of our own, which the host loads. */
export interface PluginWiring extends CopiedFile {
  kind: 'plugin';
  /** A script that plays the host: it loads the plugin from standard input, and prints its answer to a command. */
  probe: string;
}

/** Advice for the model, where the host runs nothing. */
export interface RulesWiring extends CopiedFile {
  kind: 'rules';
}

export type FileWiring = PluginWiring | RulesWiring;

/** A list of `LANGUAGE: COMMAND` in a YAML file, which the host runs on each file that it has edited. */
export interface LintWiring {
  kind: 'lint';
  shared: string;
  /** The key of the list. */
  key: string;
  /** The host's names for languages, by file extension. */
  languages: Readonly<Record<string, string>>;
}

export type Wiring = HooksWiring | FileWiring | LintWiring;

/** Far above the hook's own limits, so that only a stuck process meets it. Changing it voids every approval of a hook. */
export const HOOK_TIMEOUT_SECONDS = 30;
