import { assignmentOf } from './builtins.js';
import { foundFiles } from './find.js';
import { launcherLaunches } from './launchers.js';
import { isPython } from './locate.js';
import { type CommandOption, isOption, optionList, readOption } from './option-list.js';
import { enterFolders, hasOption, optionValues } from './options.js';
import { PACKAGE_TOOLS } from './program-lists.js';
import { lookUp, OPTIONS } from './programs.js';
import { type Invocation, knownWord, plainText, type Text, unknownWord, type Word } from './script.js';
import { WRAPPERS } from './wrapper-table.js';

/** A command that a wrapper starts. */
export interface Launch {
  words: Word[];
  cwd: string | undefined;
  env?: Record<string, Word>;
  /** The words are a command line for a shell. */
  isSource?: boolean;
  isPowerShell?: boolean;
  /** What it does to its folder and its variables holds for the shell that the wrapper is in. */
  staysInShell?: boolean;
  /** It gets this, and not the wrapper's standard input. */
  input?: Text;
  /** What that command line finds in `$1` and `$@`. */
  parameters?: Word[];
  /** The command line is a task of the project's. This tells it from the others. */
  task?: string;
  /** The wrapper does not wait for it. */
  background?: boolean;
  /** It does not get the wrapper's standard input. */
  hasNoInput?: boolean;
  /** It runs in a container or on another machine. */
  isAway?: boolean;
}

/** Wrappers with one operand of their own before the command. */
const ONE_OPERAND = /^(?:g?timeout|flock|taskset|nvm exec|direnv exec|rustup run|faketime|chrt|aws-vault exec)$/;
/** They hand their words to a shell. */
const TAKES_LINE = /^(?:watch|watchexec)$/;
const HAS_SUBCOMMANDS = new Set(
  Object.keys(WRAPPERS)
    .filter((name) => name.includes(' '))
    .map((name) => name.slice(0, name.indexOf(' '))),
);
/** Other shells, whose simple commands read the same, and the option that gives them one. */
const FOREIGN_SHELLS: Record<string, string> = {
  cmd: '/c',
  fish: '-c',
  su: '-c',
  runuser: '-c',
  sg: '-c',
  csh: '-c',
  tcsh: '-c',
  nu: '-c',
};
const FETCHES = /^(?:p?npx|bunx|uvx|corepack)$| (?:dlx|x|exec)$/;

export function launchesOf(invocation: Invocation): Launch[] {
  const { program, words, cwd } = invocation;
  if (program === 'find') return findLaunches(invocation);
  const launched = launcherLaunches(invocation);
  if (launched) return launched;
  if (isPython(program)) return moduleLaunches(invocation);
  const option = lookUp(FOREIGN_SHELLS, program);
  if (option) {
    const at = words.findIndex(({ value }) => [option, '-c'].includes(value.toLowerCase()));
    return at === -1 ? [] : [{ words: words.slice(at + 1), cwd, isSource: true }];
  }
  if (!HAS_SUBCOMMANDS.has(program)) return wrapperLaunches(program, words, invocation);
  const leading = leadingOptions(words, lookUp(OPTIONS, program) ?? '').rest;
  const rest = program === 'yarn' && leading[0]?.value === 'workspace' ? leading.slice(2) : leading;
  const [first, second] = rest.map(({ value }) => value);
  if (['pnpm', 'yarn', 'bun'].includes(program)) {
    const tool = first === 'run' ? rest.slice(1) : rest;
    if (PACKAGE_TOOLS.includes(tool[0]?.value ?? '')) return [{ words: tool, cwd }];
  }
  const name = first === 'tool' ? `${program} tool ${second}` : `${program} ${first}`;
  return wrapperLaunches(name, rest.slice(first === 'tool' ? 2 : 1), invocation);
}

function wrapperLaunches(name: string, given: readonly Word[], invocation: Invocation): Launch[] {
  const written = lookUp(WRAPPERS, name);
  if (written === undefined) return [];
  let own = leadingOptions(given, written);
  if (ONE_OPERAND.test(name)) own = leadingOptions(own.rest.slice(1), written, own.options);
  if (hasOption(own, 'inert', 'help', 'version')) return [];
  // The folder of `uv --directory web run` has been entered already.
  const cwd = name.startsWith('uv ') ? invocation.cwd : enterFolders(own.options, invocation.cwd);
  const source = name === 'coverage run' ? [] : optionValues(own, 'source');
  if (source.length > 0 || TAKES_LINE.test(name) || (name === 'entr' && hasOption(own, 's')))
    return [{ words: [...source, ...commandIn(name, given, own.rest)], cwd, isSource: true }];
  let words = commandIn(name, given, own.rest);
  const env: Record<string, Word> = Object.create(null);
  const count = words.findIndex((word) => {
    const assignment = assignmentOf(word);
    if (assignment) env[assignment[0]] = assignment[1];
    return !assignment;
  });
  const [program, ...args] = count === -1 ? [] : words.slice(count);
  if (!program) return [];
  words = [
    FETCHES.test(name) && program.known ? knownWord(program.value.replace(/(?<=.)@[^/]*$/, '')) : program,
    ...args,
  ];
  return [{ words: name === 'xargs' ? withInput(words, own.options, invocation) : words, cwd, env }];
}

/** Most wrappers' commands follow their options. Some have a mark before it, and some only take one as a text. */
function commandIn(name: string, given: readonly Word[], rest: Word[]): Word[] {
  const after = (mark: RegExp): number => given.findIndex(({ value }) => mark.test(value)) + 1;
  if (name === 'rtk' && /^(?:proxy|test|err|summary)$/.test(rest[0]?.value ?? '')) return rest.slice(1);
  if (name.startsWith('mise ')) return given.slice(after(/^--$/));
  if (name.startsWith('nix ')) return given.slice(after(/^(?:-c|--command)$/) || given.length);
  return /^(?:script|nix-shell|nodemon|cargo watch)$/.test(name) ? [] : rest;
}

export function leadingOptions(
  words: readonly Word[],
  written: string,
  options: CommandOption[] = [],
): { options: CommandOption[]; rest: Word[] } {
  let at = 0;
  for (let word = words[0]; word && isOption(word); word = words[at]) {
    const read = readOption(word, words[at + 1], optionList(written));
    options.push(...read.options);
    at += read.takesNext ? 2 : 1;
  }
  return { options, rest: words.slice(words[at]?.value === '--' ? at + 1 : at) };
}

function withInput(words: Word[], options: CommandOption[], { input }: Invocation): Word[] {
  const [piece] = input?.length === 1 ? input : [];
  const found = typeof piece === 'object' && piece.kind === 'output' ? foundFiles(piece.of) : undefined;
  const items = found ?? plainText(input)?.split(/\s+/).filter(Boolean).map(knownWord);
  const marker = optionValues({ options }, 'I')[0]?.value ?? (hasOption({ options }, 'i') ? '{}' : undefined);
  if (marker === undefined) return [...words, ...(items ?? [unknownWord('$@')])];
  return words.flatMap((word) => (word.value === marker && items ? items : withoutMarker(word, marker)));
}

export function withoutMarker(word: Word, marker: string): Word {
  return word.value.includes(marker) ? unknownWord(word.value.replaceAll(marker, '$_')) : word;
}

function findLaunches(invocation: Invocation): Launch[] {
  const { words, cwd } = invocation;
  const found = foundFiles(invocation);
  const launches: Launch[] = [];
  let open: Launch | undefined;
  for (const word of words) {
    if (open && (word.value === ';' || word.value === '+')) open = undefined;
    // A second -exec only sees the files for which the first succeeded.
    else if (open && found && word.value === '{}' && launches.length === 1) open.words.push(...found);
    else if (open) open.words.push(withoutMarker(word, '{}'));
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word.value)) {
      open = { words: [], cwd: word.value.endsWith('dir') ? undefined : cwd };
      launches.push(open);
    }
  }
  return launches.filter((launch) => launch.words.length > 0);
}

function moduleLaunches({ words, cwd }: Invocation): Launch[] {
  for (let at = 0, word = words[0]; word && isOption(word); word = words[at]) {
    const read = readOption(word, words[at + 1], optionList(OPTIONS.python ?? ''));
    at += read.takesNext ? 2 : 1;
    const [module] = optionValues(read, 'm');
    if (module) return [{ words: [module, ...words.slice(at)], cwd }];
    if (hasOption(read, 'c')) break;
  }
  return [];
}
