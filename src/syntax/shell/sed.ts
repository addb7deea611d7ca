// Works out what a simple sed program, or Perl's s///, makes of a text. Anything else is unknown.
import { LIMITS } from '../../limits.js';
import { type RegexDialect, toRegex } from './sed-regex.js';

type Address = (line: string, number: number) => boolean;

interface Edit {
  covers: Address;
  /** The line afterwards, or null when it is deleted. */
  change?: (line: string) => string | null;
  above?: string;
  below?: string;
  /** `c` puts one text in the place of a whole range, which is not followed. */
  isOnePerRange?: boolean;
}

interface Reader {
  rest: string;
  dialect: RegexDialect;
  lines: readonly string[];
}

/** A longer program is not followed, and its result is unknown. */
const MOST_PROGRAM_CHARS = 4000;

export function runSed(program: string, dialect: RegexDialect, text: string): string | undefined {
  if (program.length > MOST_PROGRAM_CHARS || text.length > LIMITS.parsedChars) return undefined;
  if (text === '') return '';
  const lines = text.replace(/\n$/, '').split('\n');
  const edits = readEdits({ rest: program, dialect, lines });
  if (!edits) return undefined;
  const output: string[] = [];
  let size = 0;
  let isEnded = text.endsWith('\n');
  for (const [index, original] of lines.entries()) {
    let line: string | null = original;
    const below: string[] = [];
    for (const edit of edits) {
      if (line === null || !edit.covers(line, index + 1)) continue;
      if (edit.above !== undefined) output.push(edit.above);
      if (edit.below !== undefined) below.push(edit.below);
      if (edit.change) line = edit.change(line);
      // The regexes were only found quick on lines about as long as the original ones.
      if (line !== null && line.length > original.length + MOST_PROGRAM_CHARS / 4) return undefined;
    }
    output.push(...(line === null ? below : [line, ...below]));
    isEnded ||= index === lines.length - 1 && (line === null || below.length > 0);
    size += line?.length ?? 0;
    if (size > LIMITS.fileBytes) return undefined;
  }
  return output.length === 0 ? '' : output.join('\n') + (isEnded ? '\n' : '');
}

function take(reader: Reader, pattern: RegExp): RegExpExecArray | null {
  const match = pattern.exec(reader.rest);
  if (match) reader.rest = reader.rest.slice(match[0].length);
  return match;
}

function readEdits(reader: Reader): Edit[] | undefined {
  const edits: Edit[] = [];
  while (take(reader, /^[\s;]*/) && reader.rest !== '') {
    const isRange = /^(?:\d+|\/(?:\\.|[^\\/])*\/),/.test(reader.rest);
    const covers = reader.dialect === 'perl' ? () => true : readRange(reader);
    const edit = covers && readCommand(reader);
    if (!edit || (isRange && edit.isOnePerRange) || !take(reader, /^ *(?:[;\n]|$)/)) return undefined;
    edits.push({ covers, ...edit });
  }
  return edits;
}

function readRange(reader: Reader): Address | undefined {
  if (!/^[\d$/]/.test(reader.rest)) return () => true;
  const from = readAddress(reader);
  if (!from || !take(reader, /^,/)) return from;
  const lastLine = /^\d+/.exec(reader.rest)?.[0];
  const to = readAddress(reader);
  if (!to) return undefined;
  let isOpen = false;
  return (line, number) => {
    const wasOpen = isOpen;
    if (!wasOpen && !from(line, number)) return false;
    isOpen = lastLine ? number < Number(lastLine) : !(wasOpen && to(line, number));
    return true;
  };
}

function readAddress(reader: Reader): Address | undefined {
  const [, number, last, source] = take(reader, /^(?:([1-9]\d*)|(\$)|\/((?:\\.|[^\\/])*)\/)/) ?? [];
  if (number || last) return (_, at) => at === (last ? reader.lines.length : Number(number));
  const regex = toRegex(source ?? '', reader.dialect, '', reader.lines);
  return regex && ((line) => regex.test(line));
}

function readCommand(reader: Reader): Omit<Edit, 'covers'> | undefined {
  const substitution = take(reader, /^ *s([^\w\s\\({[<])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1([giI]*)/s);
  if (substitution) return readSubstitution(substitution, reader);
  if (reader.dialect === 'perl') return undefined;
  if (take(reader, /^ *d/)) return { change: () => null };
  const [, letter, written] = take(reader, /^ *([aic])(?:\\\n|\\| *)((?:\\.|[^\\\n])+)/s) ?? [];
  const text = written?.replace(/\\(.)/gs, (_, character: string) => unescaped(character));
  if (letter === 'c') return { change: () => text ?? '', isOnePerRange: true };
  return letter ? { [letter === 'a' ? 'below' : 'above']: text } : undefined;
}

function readSubstitution(match: RegExpExecArray, { dialect, lines }: Reader): Omit<Edit, 'covers'> | undefined {
  const [, delimiter = '', source = '', written = '', flags = ''] = match;
  if (/[|+?]/.test(delimiter) && source.includes(`\\${delimiter}`)) return undefined;
  const regex = toRegex(source, dialect, flags.toLowerCase(), lines);
  const isPerl = dialect === 'perl';
  if (!regex || /\\[ULulEQx]/.test(written) || (isPerl && /(?<!\\)[$@][A-Za-z_{]/.test(written))) return undefined;
  // sed skips an empty match next to another, and Perl's lines keep their line feed.
  if ((regex.global && source.includes('*') && ''.search(regex) === 0) || (isPerl && /\\[sWD][*+]?\$?$/.test(source)))
    return undefined;
  const replacement = written.replace(/\\(.)|\$[\d&]?|&/gs, (token, escaped: string | undefined) => {
    if (escaped) return /[1-9]/.test(escaped) ? `$0${escaped}` : unescaped(escaped).replace('$', '$$$$');
    if (isPerl) return token;
    return token.replace('$', '$$$$').replace('&', '$$&');
  });
  return { change: (line) => line.replace(regex, replacement) };
}

function unescaped(character: string): string {
  return character === 'n' ? '\n' : character === 't' ? '\t' : character;
}
