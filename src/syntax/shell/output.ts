import { LIMITS } from '../../limits.js';
import { dirname } from '../paths.js';
import { pathOf } from './locate.js';
import { type Invocation, type Piece, type Text, UNKNOWN, type Word } from './script.js';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', a: '\x07', e: '\x1b' };
const SILENT = 'true false : cd set export local unset shift exit return test [ sleep mkdir touch rm cp mv chmod'.split(
  ' ',
);

/** What a program prints, as far as its arguments and input say. */
export function outputOf(invocation: Invocation): Text {
  const { program, words, cwd, input } = invocation;
  if (SILENT.includes(program)) return [];
  if (program === 'echo') return echo(words);
  if (program === 'printf') return printf(words);
  if (program === 'tee') return input ?? UNKNOWN;
  if (program === 'pwd' && cwd !== undefined) return [`${cwd}\n`];
  if (program === 'dirname' && words.length === 1 && words[0]?.known) return [`${dirname(words[0].value)}\n`];
  // `$(which npm) install` runs npm, wherever it is.
  const located = program === 'which' ? words[0] : program === 'command' ? words[1] : undefined;
  if (located?.known && located === words.at(-1)) return [`/usr/bin/${located.value}\n`];
  if (program === 'cat' && !words.some(({ value }) => /^-./.test(value))) return cat(invocation);
  return [{ kind: 'output', of: invocation }];
}

function cat({ words, cwd, input = UNKNOWN }: Invocation): Text {
  if (words.length === 0) return input;
  return words.flatMap((word, index): Text => {
    if (word.value === '-') return words.findIndex(({ value }) => value === '-') === index ? input : [];
    if (word.value === '/dev/null') return [];
    if (word.value.startsWith('<(')) return word.text;
    const path = word.glob ? undefined : pathOf(word, cwd);
    return path === undefined ? UNKNOWN : [{ kind: 'file', path }];
  });
}

function echo(words: readonly Word[]): Text {
  const count = words.findIndex(({ value }) => !/^-[neE]+$/.test(value));
  const options = words.slice(0, count === -1 ? words.length : count);
  const has = (letter: string): boolean => options.some(({ value }) => value.includes(letter));
  const pieces = words.slice(options.length).flatMap((word, index) => [index > 0 ? ' ' : '', ...textOf(word)]);
  return [...(has('e') ? pieces.map(unescapePiece) : pieces), has('n') ? '' : '\n'];
}

function printf(words: readonly Word[]): Text {
  const [format, ...values] = words[0]?.value === '--' ? words.slice(1) : words;
  if (!format || format.value === '-v') return UNKNOWN;
  if (!format.known) return format.text.map(unescapePiece);
  const parts = format.value.split(/(%[-+ #\d.]{0,12}[\w%])/);
  if (parts.length * values.length > LIMITS.commandChars) return UNKNOWN;
  const pieces: Piece[] = [];
  let next = 0;
  do {
    for (const [index, part] of parts.entries()) {
      if (index % 2 === 0 || part === '%%') pieces.push(part === '%%' ? '%' : unescapePiece(part));
      else for (const piece of convert(part, values[next++])) pieces.push(piece);
    }
  } while (next > 0 && next < values.length && format.value.length * next < LIMITS.commandChars);
  return next > 0 && next < values.length ? UNKNOWN : pieces;
}

function convert(directive: string, value: Word | undefined): Text {
  const text = value ? textOf(value) : [];
  if (directive === '%b') return text.map(unescapePiece);
  return directive === '%s' || directive === '%d' ? text : UNKNOWN;
}

function textOf(word: Word): Text {
  return word.glob ? UNKNOWN : word.text;
}

function unescapePiece(piece: Piece): Piece {
  if (typeof piece !== 'string') return piece;
  return piece.replace(/\\(x[\da-fA-F]{1,2}|0?[0-7]{1,3}|[ntrae\\])/g, (_, code: string) => {
    return ESCAPES[code] ?? String.fromCharCode(Number.parseInt(code.replace('x', ''), code.startsWith('x') ? 16 : 8));
  });
}
