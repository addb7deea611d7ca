// What kind of thing a piece of code in an instruction is, by its shape.
import { names } from './lists.js';
import { API_LANGUAGES, KEYWORDS, PROGRAMS } from './vocabulary.js';

const EXTENSION = new RegExp(`\\.(?:${names('extensions').join('|')}|\\{[\\w,]+\\})$`);
const ASSIGNMENTS = /^(?:[A-Z_][A-Z0-9_]*=\S* +)*/;

export function isPathLike(term: string): boolean {
  if (!/^[\w.*/~{},[\]()<>@$+-]+$/.test(term) || /\(\)|^@|^\/\/|^\.+\/?$|^\*+$/.test(term)) return false;
  if (API_LANGUAGES.some(([start]) => start.test(term)) && !/\/|\.(?:[jt]sx?|py|md|json)$/.test(term)) return false;
  const isDotfile = /^\.(?:env|git|vscode|idea|claude|cursor|venv|next|husky|DS_Store|\w+(?:rc|ignore))/.test(term);
  return (
    term.includes('/') ||
    EXTENSION.test(term) ||
    /^\*\.\w+$/.test(term) ||
    isDotfile ||
    names('file-names').includes(term)
  );
}

/** `.md` or `.d.ts`, which stands for every file that ends so. */
export function isExtension(term: string): boolean {
  return EXTENSION.test(term) && /^\.(?:\w+\.)?\w+$/.test(term);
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

/** The words of a command, without placeholders such as `<file>`. It is compound when no single matcher can stand for it. */
export function commandWords(term: string): { words: string[]; isCompound: boolean } {
  const plain = term.replace(/^\$ | 2>&1|<[^<>]*>|\[[^\]]*\]|\{[^}]*\}|(?<=^| )(?:\.\.\.|…)|\$\w+/g, ' ');
  const words = plain.trim().replace(ASSIGNMENTS, '').split(' ').filter(Boolean);
  return { words, isCompound: /^[A-Z_]+=|[|;<>"'`()&]/.test(plain) };
}
