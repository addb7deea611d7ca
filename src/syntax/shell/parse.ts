import { ScarsError } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import type { Script } from './script.js';
import { newShell, type ShellPlace, type Trace } from './state.js';
import { nestingError, walkSource } from './walk.js';

/** Every scar asks about the same few command lines, so the latest are kept. */
const REMEMBERED = 16;

const recent = new Map<string, Script | ScarsError>();

/** What a command line would really run from the absolute folder `cwd`. It throws a `ScarsError` past a limit. */
export function parseShell(command: string, cwd: string): Script {
  if (command.length > LIMITS.commandChars) {
    throw new ScarsError(
      `The command is longer than the limit of ${describeSize(LIMITS.commandChars)}, so it was not checked.`,
      'Write large files with the file tools.',
    );
  }
  const key = `${cwd}\0${command}`;
  let result = recent.get(key);
  if (!result) {
    result = follow(command, cwd);
    if (recent.size >= REMEMBERED) recent.delete(recent.keys().next().value ?? '');
    recent.set(key, result);
  }
  if (result instanceof ScarsError) throw result;
  return result;
}

/** For commands that are only looked back on, where one that is past a limit tells nothing. */
export function tryParseShell(command: string, cwd: string): Script | undefined {
  try {
    return parseShell(command, cwd);
  } catch (error) {
    if (error instanceof ScarsError) return undefined;
    throw error;
  }
}

function follow(command: string, cwd: string): Script | ScarsError {
  const workLeft = LIMITS.commandSteps;
  const trace: Trace = { effects: [], invocations: [], written: new Map(), workLeft, broken: false };
  const place: ShellPlace = {
    trace,
    shell: newShell(cwd),
    source: command,
    depth: 0,
    input: undefined,
    guard: undefined,
    via: [],
    background: false,
    calls: [],
  };
  try {
    const { proven, suspects } = walkSource(command.replaceAll('\r\n', '\n'), place);
    const { effects, invocations, broken } = trace;
    return { effects, invocations, broken, proven: new Set(proven), suspects: new Set(suspects) };
  } catch (error) {
    if (error instanceof ScarsError) return error;
    if (error instanceof RangeError) return nestingError();
    throw error;
  }
}
