import { ScarsError } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import { type Answers, answerTo, type Outside } from './outside.js';
import type { Script, ShellName } from './script.js';
import { newShell, type ShellPlace, type Trace } from './state.js';
import { nestingError, walkSource } from './walk.js';
import { walkPowerShell } from './walk-powershell.js';

/** Every scar asks about the same few command lines, so the latest are kept. */
const REMEMBERED = 16;

const recent = new Map<string, Script | ScarsError>();

/** What a command line would really run from the absolute folder `cwd`. It throws a `ScarsError` past a limit. */
export function parseShell(command: string, cwd: string, answers?: Answers, shell?: ShellName): Script {
  if (command.length > LIMITS.commandChars) {
    throw new ScarsError(
      `The command is longer than the limit of ${describeSize(LIMITS.commandChars)}, so it was not checked.`,
      'Write large files with the file tools.',
    );
  }
  const key = `${shell ?? ''}\0${cwd}\0${command}${answers ? `\0${JSON.stringify(answers)}` : ''}`;
  let result = recent.get(key);
  if (!result) {
    result = follow(command, cwd, answers, shell);
    if (recent.size >= REMEMBERED) recent.delete(recent.keys().next().value ?? '');
    recent.set(key, result);
  }
  if (result instanceof ScarsError) throw result;
  return result;
}

/**
 * What `outside` knows that bears on a command line: an answer may lead to a further question, as when one script starts
 * another. Undefined when there is nothing. It throws a `ScarsError` when the line then unfolds past a limit.
 */
export function answersFor(command: string, cwd: string, outside: Outside, shell?: ShellName): Answers | undefined {
  let answers: Answers | undefined;
  const asked = new Set<string>();
  for (let round = 0; round <= LIMITS.commandNesting; round++) {
    const open = [...parseShell(command, cwd, answers, shell).questions].filter((question) => !asked.has(question));
    const questions = open.slice(0, LIMITS.commandLookUps - asked.size);
    for (const question of questions) asked.add(question);
    const found = questions
      .map((question) => [question, answerTo(question, outside)])
      .filter(([, answer]) => answer !== undefined);
    if (found.length === 0) return answers;
    answers = { ...answers, ...Object.fromEntries(found) };
  }
  throw nestingError();
}

/** As `parseShell`, and on into whatever `further` says that a program starts. */
export function parseFurther(
  command: string,
  cwd: string,
  answers: Answers | undefined,
  further: Trace['further'],
  shell?: ShellName,
): Script {
  const result = follow(command, cwd, answers, shell, further);
  if (result instanceof ScarsError) throw result;
  return result;
}

/** For commands that are only looked back on, where one that is past a limit tells nothing. */
export function tryParseShell(command: string, cwd: string, shell?: ShellName): Script | undefined {
  try {
    return parseShell(command, cwd, undefined, shell);
  } catch (error) {
    if (error instanceof ScarsError) return undefined;
    throw error;
  }
}

function follow(
  command: string,
  cwd: string,
  answers: Answers | undefined,
  shell: ShellName | undefined,
  further?: Trace['further'],
): Script | ScarsError {
  const trace: Trace = {
    effects: [],
    invocations: [],
    written: new Map(),
    workLeft: LIMITS.commandSteps,
    broken: false,
    asWritten: new Map(),
    gitSettings: [],
    openTests: 0,
    answers,
    questions: new Set(),
    further,
  };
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
    scripts: [],
  };
  try {
    const { proven, suspects } = (shell ? walkPowerShell : walkSource)(command.replaceAll('\r\n', '\n'), place);
    const { effects, invocations, broken, questions } = trace;
    return { effects, invocations, broken, questions, proven: new Set(proven), suspects: new Set(suspects) };
  } catch (error) {
    if (error instanceof ScarsError) return error;
    if (error instanceof RangeError) return nestingError();
    throw error;
  }
}
