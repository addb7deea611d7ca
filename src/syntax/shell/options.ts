import { settleGitOptions, unabbreviate } from './git/options.js';
import { isPython, pathOf } from './locate.js';
import { type CommandOption, isOption, type OptionList, optionList, readOption } from './option-list.js';
import { MANAGER_COMMANDS, WORD_OPTIONS } from './program-lists.js';
import { lookUp, OPTIONS, PROGRAM_ALIASES, SUBCOMMAND_ALIASES } from './programs.js';
import { type Invocation, knownWord, type Word } from './script.js';

/** A command line as its program reads it, with well-known aliases under one name. */
export interface ProgramCall {
  program: string;
  operands: Word[];
  options: CommandOption[];
  /** Operands that follow an option of a program that is not known, and so may be its value. */
  doubtful: Set<Word>;
  /** The subcommand as written, when `operands` has it under another name. */
  alias?: Word;
}

const calls = new WeakMap<Invocation, ProgramCall>();

export function callOf(invocation: Invocation): ProgramCall {
  const call = calls.get(invocation) ?? readCall(invocation.program, invocation.words);
  const isBareYarn = call.program === 'yarn' && call.operands.length === 0 && !hasOption(call, 'version', 'v');
  if (isBareYarn) call.operands.push(knownWord('install'));
  calls.set(invocation, call);
  return call;
}

/** Gives an invocation the arguments that its own amount to. */
export function reword(invocation: Invocation, words: Word[]): void {
  Object.assign(invocation, { words, args: words.map(({ value }) => value) });
  calls.delete(invocation);
}

/** The program that a name stands for, and any words that the name implies. */
export function unaliased(name: string): string[] {
  return (lookUp(PROGRAM_ALIASES, name.startsWith('pip3.') ? 'pip3' : name) ?? name).split(' ');
}

export function readCall(written: string, given: readonly Word[]): ProgramCall {
  const [program = '', ...implied] = unaliased(written);
  const words = [...implied.map(knownWord), ...given];
  // `yarn workspace web add zod` is `yarn add zod` in one workspace.
  if (program === 'yarn' && words[0]?.value === 'workspace') words[0] = knownWord('--workspace');
  const call: ProgramCall = { program, operands: [], options: [], doubtful: new Set() };
  const general = lookUp(OPTIONS, isPython(program) ? 'python' : program);
  let list = optionList(general ?? '');
  let areOptionsOver = false;
  let mayBeValue = false;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    if (word.value === '--' && !areOptionsOver) {
      // A script runner hands what follows to the script, for which they are options again.
      areOptionsOver = !/^(?:npm|pnpm|yarn|bun|cargo)$/.test(program);
      list = optionList('');
      mayBeValue = false;
    } else if (isOption(word) && !areOptionsOver) {
      const spelled = program === 'git' ? unabbreviate(word, list, call.operands[0]) : word;
      const { options, takesNext } = readOption(spelled, words[at + 1], list, !WORD_OPTIONS.includes(program));
      call.options.push(...options);
      // An unknown program's `-name` may be one option as well as four.
      if (general === undefined && options.length > 1) call.options.push({ names: [word.value.slice(1)] });
      mayBeValue = general === undefined && !options.at(-1)?.value;
      if (takesNext) at++;
    } else if (!(program === 'cargo' && word.value.startsWith('+'))) {
      if (mayBeValue) call.doubtful.add(word);
      mayBeValue = false;
      if (call.operands.length > 0) call.operands.push(word);
      else list = readSubcommand(call, word, general);
    }
  }
  if (program === 'git') settleGitOptions(call);
  return call;
}

function readSubcommand(call: ProgramCall, word: Word, general = ''): OptionList {
  const { program, operands } = call;
  const name = optionList(lookUp(SUBCOMMAND_ALIASES, program) ?? '').get(word.value)?.names[0] ?? word.value;
  if (word.known && namesScript(program, name)) operands.push(knownWord('run'));
  if (name !== word.value) call.alias = word;
  operands.push(call.alias ? knownWord(name) : word);
  // git's own options end at the subcommand: `git commit -C HEAD` names no folder.
  return optionList(`${program === 'git' ? 'h|help' : general} ${lookUp(OPTIONS, `${program} ${name}`) ?? ''}`);
}

function namesScript(program: string, name: string): boolean {
  if (program === 'npm') return ['test', 'start', 'stop', 'restart'].includes(name);
  if (program === 'bun' && (name === 'test' || name === 'build')) return false;
  return ['pnpm', 'yarn', 'bun'].includes(program) && !MANAGER_COMMANDS.includes(name);
}

export function hasOption({ options }: Pick<ProgramCall, 'options'>, ...names: string[]): boolean {
  return options.some((option) => names.some((name) => option.names.includes(name)));
}

export function optionValues({ options }: Pick<ProgramCall, 'options'>, ...names: string[]): Word[] {
  return options.flatMap((option) => (names.some((name) => option.names.includes(name)) ? (option.value ?? []) : []));
}

/** The folder that a program acts in, after options such as `git -C`. */
export function folderOf(invocation: Invocation): string | undefined {
  if (!invocation.args.some((arg) => /^-(?:C|d|chdir|-(?:prefix|dir|cwd|cd|work))/.test(arg))) return invocation.cwd;
  return enterFolders(callOf(invocation).options, invocation.cwd);
}

export function enterFolders(options: readonly CommandOption[], cwd: string | undefined): string | undefined {
  return options.reduce((folder, { isFolder, value }) => (isFolder && value ? pathOf(value, folder) : folder), cwd);
}
