import type { Function as FunctionNode } from 'unbash';
import type { Effect, Invocation, Premise, Prerequisites, Text, Variables, Word } from './script.js';

/** What copying a shell's state costs, in the steps of `LIMITS.commandSteps`. */
const SUBSHELL_STEPS = 4;
/** Reading this much text costs one step. */
export const CHARS_PER_STEP = 64;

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
export interface Trace {
  effects: Effect[];
  invocations: Invocation[];
  /** Text that the line itself has put in files, for a script that it writes and then runs. */
  written: Map<string, string | undefined>;
  /** Loops and functions multiply work, so it is counted. */
  workLeft: number;
  broken: boolean;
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
