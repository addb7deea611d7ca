// Strings, variables and bare words. PowerShell takes curly quotes for straight ones.
import type { Scanner } from './scanner.js';
import { subexpression } from './statements.js';
import { joined, literal, type PowerShellValue, UNKNOWN_WORD, unknown } from './values.js';

export const STRING_START = /['"\u2018-\u201e]|@['"]/y;
// scars-allow: no-unicode-class-at-load this bundle is loaded only for PowerShell
export const VARIABLE = /\$(?:\{[^}]+\}|(?:\w+:(?=\w))?[\p{L}\w]+|[?$^])/uy;

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  0: '\0',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  v: '\v',
};
/** PowerShell's own variables, by their names in lower case. */
const AUTOMATIC = new Map<string, PowerShellValue>([
  ['true', { word: 'True', runs: '', test: 'true' }],
  ['false', { word: 'False', runs: '', test: 'false' }],
  ['null', { word: "''", runs: '', items: [], test: 'false' }],
  ['args', { word: UNKNOWN_WORD, runs: '', items: ['"$@"'] }],
  ['pwd', { word: '"${PWD}"', runs: '' }],
  ['home', { word: '"${HOME}"', runs: '' }],
  ['env:userprofile', { word: '"${HOME}"', runs: '' }],
  ['psitem', { word: '"${_}"', runs: '' }],
]);

/** Names ignore letter case, but those of the environment keep it. */
export function variableName(written: string): string {
  const name = written.replace(/^[$@]\{?(?:(?:script|global|local|private|using):)?|\}$/gi, '');
  return /^env:/i.test(name) ? `env:${name.slice(4)}` : name.toLowerCase();
}

/** The shell's name for a variable. Undefined when it can have none. */
export function shellName(variable: string): string | undefined {
  return /^(?:env:)?([A-Za-z_]\w*)$/.exec(variable)?.[1];
}

export function variableValue(scanner: Scanner, written: string): PowerShellValue {
  const variable = variableName(written);
  const held = scanner.held.get(variable);
  scanner.roomLeft -= held ? held.word.length + (held.block?.length ?? 0) : 0;
  const name = shellName(variable);
  const plain = name ? { word: `"\${${name}}"`, runs: '' } : unknown();
  return { ...(AUTOMATIC.get(variable.toLowerCase()) ?? (held && scanner.roomLeft > 0 ? held : plain)), variable };
}

export function readString(scanner: Scanner): PowerShellValue {
  const opening = scanner.expect(STRING_START);
  if (opening.startsWith('@')) return hereString(scanner, opening === "@'");
  const parts: PowerShellValue[] = [];
  const [mark, plain] = /['\u2018-\u201b]/.test(opening)
    ? [/['\u2018-\u201b]/y, /[^'\u2018-\u201b]+/y]
    : [/["\u201c-\u201e]/y, /[^"\u201c-\u201e`$]+/y];
  for (;;) {
    const isEnding = scanner.take(mark);
    // A doubled quote stands for one.
    const text = scanner.take(isEnding ? mark : plain);
    if (isEnding && !text) return joined(parts);
    parts.push(text ? literal(text) : expansion(scanner));
  }
}

function hereString(scanner: Scanner, isVerbatim: boolean): PowerShellValue {
  scanner.expect(/[^\S\n]*(?=\n)/y);
  if (isVerbatim) return literal(scanner.expect(/[\s\S]*?\n'@/y).slice(1, -3));
  const parts: PowerShellValue[] = [];
  if (scanner.take(/\n"@/y)) return joined(parts);
  scanner.at++;
  while (!scanner.take(/\n"@/y)) {
    const text = scanner.take(/[^`$\n]+|\n/y);
    parts.push(text ? literal(text) : expansion(scanner));
  }
  return joined(parts);
}

/** What follows a backtick or a dollar sign. */
function expansion(scanner: Scanner): PowerShellValue {
  const code = scanner.take(/`u\{(?:10|[\da-f])?[\da-f]{1,4}\}/iy);
  if (code) return literal(String.fromCodePoint(Number.parseInt(code.slice(3), 16)));
  const escaped = scanner.take(/`[\s\S]/y)?.slice(1);
  if (escaped) return literal(ESCAPES[escaped] ?? escaped);
  if (scanner.take(/\$\(/y)) return subexpression(scanner);
  const variable = scanner.take(VARIABLE);
  return variable ? variableValue(scanner, variable) : literal(scanner.expect(/\$(?!\{)|`/y));
}

/** An argument that begins with no quote or bracket. Quotes and variables within it are part of it. */
export function readBareWord(scanner: Scanner): PowerShellValue {
  const parts: PowerShellValue[] = [];
  do {
    const text = scanner.take(/[^\s;|&(){},'"\u2018-\u201e`$*]+/y);
    if (text) parts.push(literal(text));
    else if (scanner.take(/\*/y)) parts.push({ word: '*', runs: '' });
    else parts.push(scanner.peek(STRING_START) ? readString(scanner) : expansion(scanner));
  } while (scanner.peek(/(?!`\n)[^\s;|&(){},]/y));
  return joined(parts);
}
