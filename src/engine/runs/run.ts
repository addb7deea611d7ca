import { maskSecrets } from '../../syntax/secrets.js';
import { programName } from '../../syntax/shell/locate.js';
import { type Invocation, knownWord } from '../../syntax/shell/script.js';
import type { Summaries } from './summaries.js';

/** A word is masked at a greater length than is kept, so that the cut splits no secret beforehand. */
const MASKED_WORD_CHARS = 1280;

/**
 * `hidden`: a pipe, `;` or `|| true` kept its status from showing. `suspect`: its chain failed, perhaps at a later
 * link. `unreached`: its chain failed, at it or before it, or it could not start. `unknown`: the host did not say.
 */
export type Exit = 'passed' | 'failed' | 'hidden' | 'suspect' | 'unreached' | 'background' | 'unknown';

/** One program that has run. */
export interface Run {
  kind: 'run';
  /** The program and its first arguments. */
  words: string[];
  cwd?: string;
  via?: string[][];
  env?: Record<string, string>;
  exit: Exit;
  /** It only started other programs, which are runs of their own. */
  wraps?: boolean;
  /** What the summary lines in the output of its whole command line say. */
  summaries?: Summaries;
}

/** A run is remembered for the whole conversation, and a scar's `ran` names only its first words. */
const MOST_WORDS = 24;
const WORD_CHARS = 160;
const WRAPPER_WORDS = 6;
const PLUMBING = /^(?::|\[|cd|echo|exit|export|false|head|local|popd|printf|pushd|set|sleep|tail|tee|true|wc)$/;

const invocations = new WeakMap<Run, Invocation>();

/** Whether it is a program such as `cd` or `echo`, which is never what a command line is for. */
export function isPlumbing({ program }: Invocation): boolean {
  return PLUMBING.test(program);
}

export function toRun(invocation: Invocation, exit: Exit, summaries: Summaries | undefined): Run {
  const { cwd, via } = invocation;
  const env = safeVariables(invocation);
  return {
    kind: 'run',
    words: safeWords(invocation, MOST_WORDS),
    exit,
    ...(invocation.wraps && { wraps: true }),
    ...(cwd !== undefined && { cwd }),
    ...(via.length > 0 && { via: via.map((wrapper) => safeWords(wrapper, WRAPPER_WORDS)) }),
    ...(Object.keys(env).length > 0 && { env }),
    ...(summaries && { summaries }),
  };
}

/** A value may be a secret of any shape, so only those that read as settings are kept. */
function safeVariables({ env }: Invocation): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const name in env) {
    const value = env[name]?.value;
    if (value === undefined) continue;
    kept[name] = /^(?:\d|[a-z]{1,12})$/.test(value) && !/pass|pwd|secret|token|key/i.test(name) ? value : '';
  }
  return kept;
}

function safeWords({ file, args }: Invocation, count: number): string[] {
  const words = [file, ...args.slice(0, count - 1)].map((word) => word.slice(0, MASKED_WORD_CHARS));
  // Masked as one line, because a secret is often known by the option before it.
  const masked = maskSecrets(words.join(' '));
  return words.map((word) => (masked.includes(word) ? word : maskAlone(word)).slice(0, WORD_CHARS));
}

function maskAlone(word: string): string {
  const masked = maskSecrets(word);
  return masked === word ? '[masked]' : masked;
}

/** A remembered run in the shape that command matchers read. */
export function invocationOf(run: Run): Invocation {
  const known = invocations.get(run);
  if (known) return known;
  const invocation = fromWords(run.words, run.cwd);
  invocation.via = run.via?.map((words) => fromWords(words, run.cwd)) ?? [];
  const env = Object.entries(run.env ?? {}).map(([name, value]) => [name, knownWord(value)]);
  invocation.env = Object.assign(Object.create(null), Object.fromEntries(env));
  invocations.set(run, invocation);
  return invocation;
}

function fromWords([file = '', ...args]: readonly string[], cwd: string | undefined): Invocation {
  return {
    program: /[$`]/.test(programName(file)) ? '' : programName(file),
    file,
    args,
    words: args.map((arg) => ({ ...knownWord(arg), known: !arg.includes('$') })),
    cwd,
    text: [file, ...args].join(' '),
    via: [],
    wraps: false,
    env: {},
    input: undefined,
    pipedTo: [],
    masked: false,
    background: false,
    guard: undefined,
  };
}
