// What one call of a known function does.
import { type Text, UNKNOWN } from '../script.js';
import type { Meaning } from './functions.js';
import type { InlineLanguage } from './tokens.js';

type Write = { kind: 'write'; path: Text; text: Text; append: boolean };

export type Act =
  | Write
  | { kind: 'read'; path: Text }
  | { kind: 'enter'; path: Text }
  /** With `isSource`, the one word is a command line. */
  | { kind: 'start'; words: Text[]; isSource: boolean; cwd: Text | undefined }
  /** It does to the paths what this program would. */
  | { kind: 'like'; program: string; flags: string[]; paths: Text[] };

/** What an expression is known to be. It is empty when nothing is. */
export interface Value {
  text?: Text;
  isPath?: boolean;
  list?: Value[];
  /** A module, or a function with its module. */
  name?: string;
  /** A file that is open for writing. */
  file?: Write;
  /** Options that name a folder to run in. */
  hasFolder?: boolean;
}

export interface Arguments {
  plain: Value[];
  /** Keyword arguments, and the fields of an object of options. */
  named: Map<string, Value>;
}

export function textOf(value: Value | undefined): Text {
  return value?.text ?? UNKNOWN;
}

function literal(value: Value | undefined): string | undefined {
  return value?.text?.every((piece) => typeof piece === 'string') ? value.text.join('') : undefined;
}

/** Adds what the call does to `acts`, and returns its value. */
export function applyCall(meaning: Meaning, { plain, named }: Arguments, dialect: InlineLanguage, acts: Act[]): Value {
  const [first = named.get('args') ?? named.get('file'), second] = plain;
  const path = textOf(first);
  const cwd = named.has('cwd') || named.has('chdir') ? textOf(named.get('cwd') ?? named.get('chdir')) : undefined;
  switch (meaning) {
    case 'shell':
    case 'spawn': {
      const words = meaning === 'shell' ? (first?.list ?? [first]) : plain.flatMap((value) => value.list ?? value);
      acts.push({ kind: 'start', words: words.map(textOf), isSource: words.length === 1, cwd });
      return {};
    }
    case 'enter':
    case 'read':
      acts.push({ kind: meaning, path });
      return {};
    case 'open':
      return dialect === 'perl' ? openInPerl(plain, acts) : open(path, second ?? named.get('mode'), acts);
    case 'stream':
      return open(path, named.get('flags') ?? { text: ['w'] }, acts);
    case 'write':
    case 'append': {
      // A further argument or a flag may ask for appending, and then the whole text is not known.
      const isWhole = plain.length < 3 || literal(plain[2]) !== undefined;
      const text =
        isWhole && !named.has('flag') && !named.has('mode') && !named.has('append') ? textOf(second) : UNKNOWN;
      acts.push({ kind: 'write', path, text, append: meaning === 'append' });
      return {};
    }
    case 'path':
      return joinPath(plain);
    case 'split': {
      if (!first?.text || (second && literal(second) !== ' ')) return {};
      const line = first.text.map((piece) => (typeof piece === 'string' ? piece : '\0')).join('');
      const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g)?.map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
      return { list: words?.map((word) => (word.includes('\0') ? {} : { text: [word] })) };
    }
    case 'same':
      return first ?? {};
    case 'import':
      return { name: moduleNamed(literal(first)) };
    default: {
      const [program = '', ...flags] = meaning.split(' ');
      const given = /^(?:mv|cp)$/.test(program)
        ? [first, second]
        : dialect === 'perl'
          ? plain
          : (first?.list ?? [first]);
      acts.push({ kind: 'like', program, flags, paths: given.map(textOf) });
      return {};
    }
  }
}

export function moduleNamed(specifier: string | undefined): string | undefined {
  return specifier?.replace(/^node:|\/promises$|-extra$/g, '');
}

export function joinPath(parts: readonly Value[]): Value {
  // An absolute part starts the path anew in some languages and not in others.
  const isPlain = parts.slice(1).every((part) => !literal(part)?.startsWith('/'));
  return isPlain
    ? { text: parts.flatMap((part, at) => (at === 0 ? textOf(part) : ['/', ...textOf(part)])), isPath: true }
    : {};
}

function open(path: Text, mode: Value | undefined, acts: Act[]): Value {
  const letters = mode ? literal(mode) : 'r';
  if (letters === undefined) return {};
  if (letters.startsWith('r')) acts.push({ kind: 'read', path });
  if (!/^[^:]*[wax+]/.test(letters)) return {};
  const file: Write = { kind: 'write', path, text: UNKNOWN, append: letters.includes('a') };
  acts.push(file);
  return letters.includes('+') ? {} : { file };
}

/** `open(F, '>', 'a')` and `open(F, '>a')`. */
function openInPerl([, second, third]: readonly Value[], acts: Act[]): Value {
  const [, mark = '', rest = ''] = /^\s*(>>|>|<|)\s*(.*)$/.exec(literal(second) ?? '|') ?? [];
  if (rest.includes('|')) return {};
  return open(third ? textOf(third) : [rest], { text: [mark === '>>' ? 'a' : mark === '>' ? 'w' : 'r'] }, acts);
}
