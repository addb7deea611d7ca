// Finds the commands behind `npm run check`, `make check`, `just check`, `mise run check` and `./check.sh`.
import { ancestors, join, within } from '../../syntax/paths.js';
import { pathOf } from '../../syntax/shell/locate.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import { type Invocation, knownWord, type Word } from '../../syntax/shell/script.js';
import type { FileText } from '../events.js';
import type { World } from '../world.js';
import { justRecipe, makeRecipe, miseTask, packageScript } from './task-files.js';
import { chosenPackages } from './workspaces.js';

/** A command line; `missing` when the project has no such task, and `unreadable` when nobody can tell. */
export type Task = { source: string; cwd: string } | 'missing' | 'unreadable';

interface Runner {
  files: string[];
  read(text: string, name: string, extra: string): string | undefined;
}

const PACKAGE: Runner = { files: ['package.json'], read: packageScript };
const MAKE: Runner = { files: ['GNUmakefile', 'Makefile', 'makefile'], read: makeRecipe };
const SURE_MAKE: Runner = { ...MAKE, read: (text, name, settings) => makeRecipe(text, name, settings, true) };
const JUST: Runner = { files: ['justfile', 'Justfile', '.justfile'], read: justRecipe };
const MISE: Runner = { files: ['mise.toml', '.mise.toml', '.config/mise.toml'], read: miseTask };
/** A relative path that leads to no installed tool, or any shell script. */
const OWN_SCRIPT = /^(?![/~]|.*(?:\.bin|venv\/bin)\/).*\/|\.sh$/;
const ELSEWHERE = ['filter', 'recursive', 'workspace', 'workspaces', 'makefile', 'justfile'];

/** What a program is sure to start: one task for each package that it chooses, without the lines that make may skip. */
export function sureTasksOf(invocation: Invocation, world: World): Exclude<Task, string>[] {
  const task = taskOf(invocation, world, SURE_MAKE);
  if (task !== 'unreadable') return typeof task === 'object' ? [task] : [];
  const name = callOf(invocation).operands[1]?.value ?? '';
  return chosenPackages(invocation, world).flatMap((cwd) => {
    const source = packageScript(readAt(join(cwd, 'package.json'), world) ?? '', name, handedOn(invocation));
    return source === undefined ? [] : { source, cwd };
  });
}

/** Undefined when the program runs no task of the project's. */
export function taskOf(invocation: Invocation, world: World, make = MAKE): Task | undefined {
  const call = callOf(invocation);
  const words = call.operands.map(({ value }) => value);
  const lookUp = (runner: Runner, names: string[], extra = ''): Task =>
    hasOption(call, ...ELSEWHERE) ? 'unreadable' : findTask(runner, names, extra, invocation.cwd, world);
  switch (call.program) {
    case 'npm':
    case 'pnpm':
    case 'yarn':
    case 'bun':
      return words[0] === 'run' && words[1] ? lookUp(PACKAGE, [words[1]], handedOn(invocation)) : undefined;
    case 'npm-run-all':
    case 'run-s':
    case 'run-p':
      return lookUp(PACKAGE, words);
    case 'make':
      return lookUp(
        make,
        words.some(isTarget) ? words.filter(isTarget) : [''],
        words.filter((word) => word.includes('=')).join('\n'),
      );
    case 'just':
      return lookUp(JUST, [words[0] ?? '']);
    case 'mise':
      return words[0] === 'run' ? lookUp(MISE, [words[1] ?? 'default']) : undefined;
    default:
      return scriptTask(invocation, world);
  }
}

/** The arguments that a package manager adds to a script. npm keeps the options before `--` to itself. */
function handedOn(invocation: Invocation): string {
  const { words } = invocation;
  const { program, operands } = callOf(invocation);
  const after = words.slice(
    words.indexOf(operands[1] as Word) + 1 || words.findIndex(({ value }) => value[0] !== '-') + 1,
  );
  const dashes = after.findIndex(({ value }) => value === '--');
  return after
    .filter(
      (word, at) => at !== dashes && (program !== 'npm' || operands.includes(word) || (dashes !== -1 && at > dashes)),
    )
    .map(({ known, value }) => (known ? `'${value.replaceAll("'", "'\\''")}'` : '${argument}'))
    .join(' ');
}

function isTarget(word: string): boolean {
  return !/=|^\d+$/.test(word);
}

function readAt(path: string, world: World): FileText {
  return world.read?.(within(world.root, path) ?? path);
}

function findTask(runner: Runner, names: string[], extra: string, cwd: string | undefined, world: World): Task {
  if (cwd === undefined) return 'unreadable';
  for (const folder of ancestors(cwd)) {
    for (const file of runner.files) {
      const text = readAt(join(folder, file), world);
      if (text === undefined) return 'unreadable';
      if (text === null) continue;
      const sources = names.map((name) => runner.read(text, name, extra));
      return sources.includes(undefined) ? 'missing' : { source: sources.join(' && '), cwd: folder };
    }
    if (runner.files === MAKE.files || !within(world.root, folder)) break;
  }
  return 'missing';
}

function scriptTask({ file, cwd }: Invocation, world: World): Task | undefined {
  if (!OWN_SCRIPT.test(file)) return undefined;
  const path = pathOf(knownWord(file), cwd);
  const text = path === undefined ? undefined : readAt(path, world);
  if (text === null) return 'missing';
  if (text === undefined || cwd === undefined || !/^(?!#!)|^#!.*\b(?:ba|z)?sh\b/.test(text)) return 'unreadable';
  return { source: /^#!.* -\w*e/.test(text) ? `set -e\n${text}` : text, cwd };
}
