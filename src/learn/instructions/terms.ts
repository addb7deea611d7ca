// What kind of thing a piece of code in an instruction is, by its shape.
import { names } from './lists.js';
import { API_LANGUAGES, FILE_EXTENSIONS, FILE_NAMES, PROGRAMS } from './vocabulary.js';

const EXTENSION = new RegExp(`\\.(?:${FILE_EXTENSIONS.join('|')}|\\{[\\w,]+\\})$`);
const ASSIGNMENTS = /^(?:[A-Z_][A-Z0-9_]*=\S* +)*/;
const KEYWORDS = names('keywords');

export function isPathLike(term: string): boolean {
  if (!/^[\w.*/~{},[\]()<>@$+-]+$/.test(term) || /\(\)|^@|^\/\/|^\.+\/?$|^\*+$/.test(term)) return false;
  if (API_LANGUAGES.some(([start]) => start.test(term)) && !/\/|\.(?:[jt]sx?|py|md|json)$/.test(term)) return false;
  const isDotfile = /^\.(?:env|git|vscode|idea|claude|cursor|venv|next|husky|DS_Store|\w+(?:rc|ignore))/.test(term);
  return term.includes('/') || EXTENSION.test(term) || /^\*\.\w+$/.test(term) || isDotfile || FILE_NAMES.includes(term);
}

/** `.md` or `.d.ts`, which stands for every such file. */
export function isExtension(term: string): boolean {
  return EXTENSION.test(term) && /^\.(?:(?:g|d|pb|gen|generated|min|freezed|test|spec)\.)?\w+$/.test(term);
}

export function isFlag(term: string): boolean {
  return /^--?[A-Za-z][\w.-]*(?:[= ][\w.,:/-]+)?$/.test(term);
}

/** `isRun` says that the sentence speaks of running it, which makes a command of a name that is not known. */
export function isCommand(term: string, isRun = false): boolean {
  const [program = '', ...rest] = term.replace(/^\$ /, '').replace(ASSIGNMENTS, '').split(' ');
  if (!/^[\w./~-]+$/.test(program) || /^-|\/$/.test(program) || /^\S+ [=({]|\w\(/.test(term)) return false;
  if (PROGRAMS.has(program)) return true;
  if (
    /^(?:\.\/|(?:bin|scripts?|tools)\/).*(?:\.sh|\/[\w-]+)$|^\.\/[\w-]+$/.test(program) &&
    (isRun || rest.length > 0 || !program.startsWith('tools/'))
  )
    return true;
  if (KEYWORDS.includes(program) || /^[A-Z]/.test(program)) return false;
  if (isRun) return /^[a-z][a-z0-9_-]*$/.test(program) || /\.(?:sh|py)$|\//.test(program);
  return (
    /^[a-z][a-z0-9-]+$/.test(program) &&
    /^(?:-|[a-z][a-z:]*$)/.test(rest[0] ?? '') &&
    rest.every((word) => /^[\w:./=<>-]+$/.test(word))
  );
}

export interface CommandWords {
  env: string[];
  /** Without placeholders such as `<file>`, and without quoted text. */
  words: string[];
  pipedTo: string | undefined;
  /** It has parts that no single matcher can stand for. */
  isCompound: boolean;
}

export function commandWords(term: string): CommandWords {
  const [first = '', ...later] = term.replace(/^\$ | 2>&1/g, '').split(/ *\|(?!\|) */);
  const env = ASSIGNMENTS.exec(first)?.[0] ?? '';
  const plain = first.slice(env.length).replace(/<[^<>]*>|\[[^\]]*\]|\{[^}]*\}|(?<=^| )(?:\.\.\.|…)|\$\w+/g, ' ');
  return {
    env: env.split(' ').filter(Boolean),
    words: plain.split(' ').filter(Boolean),
    pipedTo: later[0]?.replace(/^sudo /, '').split(' ')[0],
    isCompound: /&&|\|\||[;<>"'`()&]/.test(plain),
  };
}
