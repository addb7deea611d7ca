import { keepingLatest } from '../latest.js';
import { isPython, programName } from './locate.js';
import { type CommandOption, isOption } from './option-list.js';
import { callOf, hasOption, optionValues, type ProgramCall, readCall, unaliased } from './options.js';
import { PACKAGE_TOOLS, WORD_OPTIONS } from './program-lists.js';
import { type Invocation, knownWord, sliceWord, type Word } from './script.js';

const INTERPRETER = /^(?:ssh|node|ruby|perl|php|deno|(?:ba|z)?sh)$/;

/** They have no subcommands, and do the same to each operand. */
const TAKES_LIST = ['make', 'rm', 'cat', 'chmod', 'chown', 'pkill', 'killall'];

const wanted = new WeakMap<readonly string[], ProgramCall>();

/** A program and its leading words as a scar writes them, read as the program would read them. */
export function wantedCall(run: readonly string[]): ProgramCall {
  const call = wanted.get(run) ?? readCall(programName(run[0] ?? ''), run.slice(1).map(knownWord));
  wanted.set(run, call);
  return call;
}

const wantedProgram = keepingLatest((written) => unaliased(programName(written))[0]);

export function isProgram(run: readonly string[], invocation: Invocation): boolean {
  const program = wantedProgram(run[0] ?? '');
  return invocation.program === program || callOf(invocation).program === program;
}

/** Whether `invocation` has the program and leading words of `run`, and each of its flags in any order or spelling. */
export function matchesRun(run: readonly string[], invocation: Invocation): boolean {
  if (!isProgram(run, invocation)) return false;
  // Many programs are called `test.sh`, so a relative path in the scar must be the end of the real one.
  const [file = ''] = run;
  if (file.includes('/') && /^[^/].*\//.test(bare(file)) && !`/${invocation.file}`.endsWith(`/${bare(file)}`)) {
    if (!`${invocation.cwd}/${bare(invocation.file)}`.endsWith(`/${bare(file)}`)) return false;
  }
  if (run[0] === 'git' && run.at(-1) === '--' && !invocation.args.includes('--')) return false;
  const want = wantedCall(run);
  const call = callOf(invocation);
  return leadingWords(want, call) !== undefined && isBundleOrWord(want.options, (option) => hasWanted(option, call));
}

/** The arguments other than the leading words of `run` and a folder to act in. An option's value is one too. */
export function argumentsBeyond(run: readonly string[], invocation: Invocation): string[] {
  const call = callOf(invocation);
  const leading = leadingWords(wantedCall(run), call) ?? [];
  const folders = call.options.flatMap(({ isFolder, value }) => (isFolder && value) || []);
  const skipped = new Set([...leading, ...folders, leading.length > 0 ? call.alias : undefined]);
  const values = call.options.flatMap(({ value }) => value ?? []);
  const words = [...invocation.words, ...values].filter((word) => !skipped.has(word));
  return [...words.map(({ value }) => value), ...(invocation.implied ?? [])];
}

/** `via: uv run`. `pnpm vitest` is short for `pnpm exec vitest`. */
export function matchesWrapper(run: readonly string[], wrapper: Invocation): boolean {
  if (matchesRun(run, wrapper)) return true;
  // `make test*` is any target that begins so.
  const start = /^(.+)\*$/.exec(run.length > 1 ? (run.at(-1) ?? '') : '')?.[1];
  if (start !== undefined)
    return callOf(wrapper).operands.some(
      ({ value }) => value.startsWith(start) && matchesRun([...run.slice(0, -1), value], wrapper),
    );
  return (
    run[1] === 'exec' && isProgram(run, wrapper) && PACKAGE_TOOLS.includes(callOf(wrapper).operands[1]?.value ?? '')
  );
}

/** `flag` is as a scar writes it: `--force`, `-rf`, `--mode=fast` or a bare word. */
export function hasFlag(invocation: Invocation, flag: string): boolean {
  const call = callOf(invocation);
  if (!/^--?[^-]/.test(flag)) return invocation.args.includes(flag);
  const [name = '', value] = flag.replace(/^--?/, '').split(/[= ](.*)/s);
  if (hasWanted({ names: [name], value: value === undefined ? undefined : knownWord(value) }, call)) return true;
  if (flag.startsWith('--') || WORD_OPTIONS.includes(call.program)) return false;
  const subcommand = call.operands.slice(0, 1);
  const { options } = readCall(call.program, [...subcommand, knownWord(flag)]);
  return options.length > 0 && isBundleOrWord(options, (option) => hasWanted(option, call));
}

/** The values that an option is given, under any of its spellings. `flag` is as a scar writes it. */
export function valuesOfFlag(invocation: Invocation, flag: string): Word[] {
  const call = callOf(invocation);
  const known = optionValues(call, flag.replace(/^--?/, ''));
  if (known.length > 0) return known;
  // scars does not know that this option takes a value, but the scar's author does.
  const { words } = invocation;
  const otherValues = new Set(call.options.map(({ value }) => value));
  return words.flatMap((word, at) => {
    if (otherValues.has(word)) return [];
    if (word.value.startsWith(`${flag}=`)) return sliceWord(word, flag.length + 1);
    const next = words[at + 1];
    return word.value === flag && next && !isOption(next) ? next : [];
  });
}

/** Whether it only prints help or says what it would do. */
export function isRehearsal(invocation: Invocation): boolean {
  const call = callOf(invocation);
  if (hasOption(call, 'help')) return true;
  // Signal 0 only asks whether the process is there.
  if (call.program === 'kill' && /^(?:-0|-[sn] 0) /.test(invocation.args.join(' '))) return true;
  // npm keeps the flag to itself and runs the script in earnest.
  if (call.program === 'npm' && call.operands[0]?.value === 'run' && !invocation.args.includes('--')) return false;
  return (
    hasOption(call, 'dry-run') && !optionValues(call, 'dry-run').some(({ value }) => /^(?:false|none|0)$/.test(value))
  );
}

/** Whether the options after its first operand are another program's. */
export function passesOptionsOn({ program, wraps }: Invocation): boolean {
  return wraps || isPython(program) || INTERPRETER.test(program);
}

/** The whole word, which `readCall` adds after the letters of an unknown program's bundle, follows from them. */
function isBundleOrWord(options: readonly CommandOption[], isPresent: (option: CommandOption) => boolean): boolean {
  return options.every((option, index) => isPresent(option) || isWholeBundle(options, index));
}

function isWholeBundle(options: readonly CommandOption[], index: number): boolean {
  const name = options[index]?.names[0] ?? '';
  const letters = options.slice(Math.max(0, index - name.length), index).map(({ names }) => names[0]);
  return name.length > 1 && letters.join('') === name;
}

function hasWanted({ names, value }: CommandOption, call: ProgramCall): boolean {
  if (!hasOption(call, ...names)) return false;
  if (!value) return true;
  const values = [...optionValues(call, ...names), ...call.doubtful];
  return values.some((given) => given.value === value.value);
}

/** The operands of `call` that are the leading words of `want`; undefined when it lacks one. */
function leadingWords(want: ProgramCall, call: ProgramCall): Word[] | undefined {
  const inAnyOrder = TAKES_LIST.includes(call.program);
  const found: Word[] = [];
  let at = 0;
  for (const word of want.operands) {
    if (inAnyOrder) at = 0;
    for (; !isSame(word, call.operands[at]); at++) {
      const skipped = call.operands[at];
      if (!skipped || (!inAnyOrder && !call.doubtful.has(skipped))) return undefined;
    }
    found.push(call.operands[at++] as Word);
  }
  return found;
}

function isSame(word: Word, given: Word | undefined): boolean {
  if (!given) return false;
  if (bare(word.value) === bare(given.value)) return true;
  return given.value.includes('@') && given.value.replace(/(?<=.)@[^/@]*$/, '') === word.value;
}

function bare(path: string): string {
  if (!path.includes('/')) return path;
  return path === './' ? '.' : path.replace(/^\.\/|(?<=.)\/$/g, '');
}
