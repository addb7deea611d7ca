import { type Invocation, precedents } from './script.js';

/** Wrappers that look a program up where the shell would. Any other may bring programs of its own. */
const KEEPS_PATH = /^(?:(?:ba|z|da)?sh|env|exec|command|time|timeout|nice|nohup|stdbuf|xargs|find)$/;
const CHANGES_PATH = /^(?:source|\.|eval|nvm|fnm|conda|mamba|micromamba|pyenv|rbenv|module|workon)$/;
const INSTALLS = /^(?:install|add)$/;

/** Whether the program is found by its name alone, on a PATH that the line has not visibly added to. */
export function isFromPath(invocation: Invocation): boolean {
  const { file, via, env } = invocation;
  if (/[/\\]/.test(file) || env.PATH || via.some(({ program }) => !KEEPS_PATH.test(program))) return false;
  return ![invocation, ...via].flatMap((one) => [...precedents(one)]).some(mayAddPrograms);
}

function mayAddPrograms({ program, args }: Invocation): boolean {
  return (
    CHANGES_PATH.test(program) ||
    args.some((arg) => arg.startsWith('PATH=') || (INSTALLS.test(arg) && program !== 'git'))
  );
}
