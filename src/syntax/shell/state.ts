import type { Function as FunctionNode } from 'unbash';
import type { GitSetting } from './git/settings.js';
import type { Inquiry, OwnFile } from './outside.js';
import type { Effect, Invocation, Premise, Prerequisites, Text, Variables, Word } from './script.js';
import type { Launch } from './wrappers.js';

/** What copying a shell's state costs, in the steps of `LIMITS.commandSteps`. */
const SUBSHELL_STEPS = 4;
/** Reading this much text costs one step. */
export const CHARS_PER_STEP = 64;
/** A script that holds the notice of a generated file is its generator. */
const NOTICE = /@generated\b|auto-?generated|\bdo not (?:edit|modify)\b/i;

/** What one shell process remembers. A subshell gets a copy. */
export interface Shell {
  cwd: string | undefined;
  previousCwd: string | undefined;
  pushed: readonly (string | undefined)[];
  // A copy inherits from its original, so that making one costs nothing.
  variables: Variables;
  exported: Variables;
  functions: Record<string, { body: FunctionNode['body']; source: string } | undefined>;
  parameters: readonly Word[] | undefined;
  pipefail: boolean;
  errexit: boolean;
  /** Nothing more runs until this is left. */
  leaving: 'shell' | 'function' | 'loop' | undefined;
}

/** What the whole command line has done so far. */
export interface Trace extends Inquiry {
  effects: Effect[];
  invocations: Invocation[];
  /** Text that the line itself has put in files, for a script that it writes and then runs. */
  written: Map<string, string | undefined>;
  /** Loops and functions multiply work, so it is counted. */
  workLeft: number;
  broken: boolean;
  /** How the commands that were translated from PowerShell were written. */
  asWritten: Map<string, string>;
  /** What `git config` has stored so far. */
  gitSettings: GitSetting[];
  /** How many tests of a value have been met that could not be decided. */
  openTests: number;
  /** What a program starts beyond the agent's own words: in a task of the project's, or on another machine. */
  further?: (invocation: Invocation, isAway: boolean) => Launch[];
}

/** The text of a script, and where it comes from. */
export interface ScriptFile extends OwnFile {
  /** Tells it from other scripts. */
  path?: string;
  /** It was there before this command line. */
  isOnDisk?: boolean;
}

/** Where in the command line a node stands. */
export interface ShellPlace {
  trace: Trace;
  shell: Shell;
  source: string;
  depth: number;
  input: Text | undefined;
  guard: Prerequisites | undefined;
  /** What must be so of the files for the shell to get here. */
  premise?: Premise;
  via: readonly Invocation[];
  background: boolean;
  /** The functions that are running, so that recursion ends. */
  calls: readonly string[];
  /** Likewise the scripts. */
  scripts: readonly string[];
  /** The innermost script from the disk. */
  file?: ScriptFile & { generates: boolean };
  /**
   * What runs here is followed and not recorded: it is on a line that the agent did not write, or in a branch that may
   * well not be taken.
   */
  hidden?: 'foreign' | 'undecided';
  /** The output goes to a substitution. */
  captured?: boolean;
  /** In a container or on another machine, whose folders are not ours. */
  isAway?: boolean;
}

/** What is known of how a node ends. */
export interface NodeResult {
  proven: Invocation[];
  suspects: Invocation[];
  /** The invocations that write to its output. */
  sources: Invocation[];
  output: Text;
  /** Its status, when that is fixed, as for `true` and `false`. */
  sure?: boolean;
  /** It succeeds just when this holds. */
  premise?: Premise;
}

export function noOutcome(): NodeResult {
  return { proven: [], suspects: [], sources: [], output: [] };
}

export function newShell(cwd: string | undefined, exported: Variables = Object.create(null)): Shell {
  return {
    cwd,
    previousCwd: undefined,
    pushed: [],
    variables: Object.create(exported),
    exported: Object.create(exported),
    functions: Object.create(null),
    parameters: undefined,
    pipefail: false,
    errexit: false,
    leaving: undefined,
  };
}

export function inSubshell(place: ShellPlace): ShellPlace {
  place.trace.workLeft -= SUBSHELL_STEPS;
  const { variables, exported, functions } = place.shell;
  const copies = {
    variables: Object.create(variables),
    exported: Object.create(exported),
    functions: Object.create(functions),
  };
  return { ...place, shell: { ...place.shell, ...copies } };
}

export function guarded(place: ShellPlace, passed: readonly Invocation[]): ShellPlace {
  return passed.length === 0 ? place : { ...place, guard: { passed, earlier: place.guard } };
}

export function inScriptFile(place: ShellPlace, script: ScriptFile): ShellPlace {
  const scripts = script.path === undefined ? place.scripts : [...place.scripts, script.path];
  if (!script.isOnDisk) return { ...place, scripts };
  const hidden = place.hidden === 'undecided' ? place.hidden : undefined;
  return { ...place, scripts, hidden, file: { ...script, generates: NOTICE.test(script.text) } };
}

/** In a script file, what follows from a test that could not be decided since there were `openTests` of them is unknown. */
export function afterTests(place: ShellPlace, openTests: number): ShellPlace {
  return place.file && place.trace.openTests > openTests ? { ...place, hidden: 'undecided' } : place;
}

export function record(place: ShellPlace, effect: Effect): void {
  if (place.hidden || (place.file && (place.file.generates || feedsScript(effect, place)))) return;
  place.trace.effects.push({ ...effect, premise: place.premise });
}

/** A script that loads its settings shows the agent nothing. */
function feedsScript(effect: Effect, { captured }: ShellPlace): boolean {
  return (
    effect.kind === 'read' || (effect.kind === 'run' && (captured || /^(?:source|\.)$/.test(effect.invocation.program)))
  );
}
