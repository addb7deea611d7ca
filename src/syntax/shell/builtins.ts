import { pathOf } from './locate.js';
import { type Invocation, sliceWord, unknownWord, type Word } from './script.js';
import type { Shell } from './state.js';

const ASSIGNMENT = /^([A-Za-z_]\w*)=/;

export function assignmentOf(word: Word): [string, Word] | undefined {
  const name = ASSIGNMENT.exec(word.value)?.[1];
  return name === undefined ? undefined : [name, sliceWord(word, name.length + 1)];
}

export function assign(shell: Shell, name: string, value: Word): void {
  shell.variables[name] = { ...value, glob: false };
  if (shell.exported[name]) shell.exported[name] = value;
}

/** Applies what a builtin does to its shell. */
export function applyBuiltin({ program, args, words }: Invocation, shell: Shell): void {
  const operands = words.filter(({ value }) => !/^-./.test(value));
  switch (program) {
    case 'pushd':
      shell.pushed = [...shell.pushed.slice(-16), shell.cwd];
      changeFolder(shell, operands[0]);
      break;
    case 'cd':
      changeFolder(shell, operands[0] ?? unknownWord('~'));
      break;
    case 'popd':
      shell.cwd = shell.pushed.at(-1);
      shell.pushed = shell.pushed.slice(0, -1);
      break;
    case 'set':
    case 'setopt':
      setOptions(shell, program === 'set' ? args : args.flatMap((name) => ['-o', name]));
      break;
    case 'export':
    case 'declare':
    case 'typeset':
    case 'local':
    case 'readonly':
      for (const word of operands) declare(shell, word, program === 'export' || args.includes('-x'));
      break;
    case 'unset':
      for (const { value } of operands) shell.variables[value] = shell.exported[value] = undefined;
      break;
    case 'read':
    case 'mapfile':
      for (const { value } of operands) assign(shell, value, unknownWord(`$${value}`));
      break;
    case 'shift':
      shell.parameters = args.length === 0 ? shell.parameters?.slice(1) : undefined;
      break;
    case 'exit':
      shell.leaving = 'shell';
      break;
    case 'return':
      shell.leaving = 'function';
      break;
    case 'break':
    case 'continue':
      shell.leaving = 'loop';
      break;
  }
}

/** Reads `-e` and `-o pipefail`, as `set` and a shell's own arguments give them. */
export function setOptions(shell: Shell, args: readonly string[]): void {
  for (const [index, arg] of args.entries()) {
    if (arg === '--') return;
    if (!/^[-+][a-zA-Z]+$/.test(arg)) continue;
    const named = arg.includes('o') ? args[index + 1] : undefined;
    if (arg.includes('e') || named === 'errexit') shell.errexit = arg.startsWith('-');
    if (named === 'pipefail') shell.pipefail = arg.startsWith('-');
  }
}

function changeFolder(shell: Shell, word: Word | undefined): void {
  const target = word?.value === '-' ? shell.previousCwd : word && !word.glob ? pathOf(word, shell.cwd) : undefined;
  shell.previousCwd = shell.cwd;
  shell.cwd = target;
}

function declare(shell: Shell, word: Word, isExported: boolean): void {
  const [name, value] = assignmentOf(word) ?? [
    word.value,
    shell.variables[word.value] ?? unknownWord(`$${word.value}`),
  ];
  assign(shell, name, value);
  if (isExported) shell.exported[name] = value;
}
