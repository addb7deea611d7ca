// Only literals, lists and joined strings are worked out. Any other expression is unknown, and its commands still count.

import { anyRegex } from '../../regex/word-list.js';
import { pipelineChain } from './pipelines.js';
import type { Scanner } from './scanner.js';
import { block, statement, subexpression } from './statements.js';
import { readString, STRING_START, VARIABLE, variableValue } from './strings.js';
import { joined, list, literal, type PowerShellValue, quote, resultOf, unknown } from './values.js';

const NUMBER = /(?:0x[\da-f]+|\d+(?:\.\d+)?(?:e[-+]?\d+)?)[ldu]?(?:[kmgtp]b)?(?![\w\\]|\.[a-z])/iy;
const OPERATOR = anyRegex(
  [
    /-(?:[ci]?(?:eq|ne|g[te]|l[te]|(?:not)?(?:like|match|contains|in)|replace|split)|b?(?:and|x?or)|is(?:not)?|as|join|sh[lr]|f)\b/,
    /(?!(?:\+\+|--)\s*(?:[\n;)}\]]|$))(?:\?\?|[-+*/%])(?![=>])/,
    /\.\./,
    /\?(?=\s)/,
    /:(?=\s)/,
  ],
  'iy',
);
const PREFIX = /-(?:not|bnot|join|split)\b|\+\+|--|[-+!,]/iy;
const MEMBER = /(?:\??\.|::)(?=[\w$'"(])/y;

/** The calls of .NET that touch a file or the environment, as cmdlets. The call's arguments take the places of the numbers. */
const FILE_CALLS: [RegExp, string][] = [
  [/^io\.file::read(?:all)?(?:text|lines|bytes)$/, 'Get-Content -LiteralPath 0'],
  [/^io\.file::writeall(?:text|lines|bytes)$/, 'Set-Content -NoNewline -LiteralPath 0 -Value 1'],
  [/^io\.file::appendall(?:text|lines)$/, 'Add-Content -NoNewline -LiteralPath 0 -Value 1'],
  [/^environment::setenvironmentvariable$/, 'Set-Item -Path Env:0 -Value 1'],
  [/^io\.file::delete$/, 'Remove-Item -LiteralPath 0'],
  [/^io\.file::copy$/, 'Copy-Item -LiteralPath 0 -Destination 1'],
  [/^io\.(?:file|directory)::move$/, 'Move-Item -LiteralPath 0 -Destination 1'],
  [/^io\.directory::delete$/, 'Remove-Item -LiteralPath 0 -Recurse:1'],
];

export function startsExpression(scanner: Scanner): boolean {
  return [STRING_START, NUMBER, VARIABLE, /\$\(|[@([{!,+-]/y].some((pattern) => scanner.peek(pattern));
}

export function expression(scanner: Scanner): PowerShellValue {
  const operands = [operandList(scanner)];
  let isSum = true;
  for (let operator = scanner.skipBlanks().take(OPERATOR); operator; operator = scanner.skipBlanks().take(OPERATOR)) {
    isSum &&= operator === '+';
    operands.push(operandList(scanner.skipLines()));
  }
  const [first, second] = operands as [PowerShellValue, PowerShellValue?];
  if (!second) return first;
  if (isSum && first.items) return list(operands);
  return isSum && (first.isText || second.isText) ? joined(operands) : lost(operands);
}

function lost(values: readonly PowerShellValue[]): PowerShellValue {
  return unknown(list(values));
}

function operandList(scanner: Scanner): PowerShellValue {
  const values = [operand(scanner)];
  while (scanner.skipBlanks().take(/,/y)) values.push(operand(scanner.skipLines()));
  return values.length === 1 ? (values[0] as PowerShellValue) : list(values);
}

function operand(scanner: Scanner): PowerShellValue {
  const start = scanner.at;
  const prefix = scanner.take(PREFIX)?.toLowerCase();
  if (prefix) {
    const inner = scanner.within('group', () => operand(scanner.skipLines()));
    return prefix === '!' || prefix === '-not' ? { ...unknown(inner), test: negated(inner.test) } : unknown(inner);
  }
  if (!scanner.peek(/\[/y)) return withMembers(scanner, primary(scanner));
  const type = typeName(scanner);
  if (scanner.peek(/::/y)) return withMembers(scanner, staticMember(scanner, type, start));
  if (!scanner.skipBlanks().peek(/[$@([{'"\d]/y)) return withMembers(scanner, unknown());
  // A cast changes nothing that a command would see.
  return scanner.within('group', () => operand(scanner));
}

function negated(test: string | undefined): string | undefined {
  if (test === 'true' || test === 'false') return String(test === 'false');
  return test && (test.startsWith('! ') ? test.slice(2) : `! ${test}`);
}

/** A type or an attribute in brackets, in lower case. */
export function typeName(scanner: Scanner): string {
  const start = scanner.at;
  skipBracketed(scanner);
  return scanner.text
    .slice(start + 1, scanner.at - 1)
    .toLowerCase()
    .replace(/^system\./, '');
}

/** Passes over a pair of brackets of any kind in which nothing runs. */
export function skipBracketed(scanner: Scanner): void {
  let open = 0;
  do {
    if (scanner.skipLines().take(/[[({]/y)) open++;
    else if (scanner.take(/[\])}]/y)) open--;
    else if (scanner.peek(STRING_START)) readString(scanner);
    else scanner.expect(/\w+|./y);
  } while (open > 0);
}

function staticMember(scanner: Scanner, type: string, start: number): PowerShellValue {
  const name = type + scanner.expect(/::\$?\w+/y).toLowerCase();
  if (!scanner.take(/\(/y)) return unknown();
  const given = callArguments(scanner);
  const template = FILE_CALLS.find(([names]) => names.test(name))?.[1];
  if (!template) return lost(given);
  const code = template.replace(/\d/g, (index) => given[Number(index)]?.word ?? 'False');
  scanner.asWritten.set(code, scanner.text.slice(start, scanner.at));
  return { ...resultOf({ code }), call: code };
}

/** Each is an expression, in which a comma makes no list. */
function callArguments(scanner: Scanner): PowerShellValue[] {
  const given: PowerShellValue[] = [];
  scanner.within('group', () => {
    while (!scanner.skipLines().take(/\)/y)) {
      if (given.length > 0) scanner.expect(/,/y);
      const parts = [operand(scanner.skipLines())];
      let isSum = true;
      for (let next = scanner.takeAhead(OPERATOR); next; next = scanner.takeAhead(OPERATOR)) {
        isSum &&= next === '+';
        parts.push(operand(scanner.skipLines()));
      }
      const isJoin = isSum && parts.some(({ isText }) => isText);
      given.push(parts.length === 1 ? (parts[0] as PowerShellValue) : isJoin ? joined(parts) : lost(parts));
    }
  });
  return given;
}

/** `value` with the properties, calls and indexes that follow it. */
export function withMembers(scanner: Scanner, value: PowerShellValue): PowerShellValue {
  if (value.block && scanner.take(/\.invoke\(\)/iy)) return resultOf({ code: value.block });
  // As an argument, a file or a folder is its path already.
  scanner.take(/\.(?:fullname|path|source)\b/iy);
  const parts = [value];
  const start = scanner.at;
  for (;;) {
    if (scanner.take(MEMBER)) {
      if (!scanner.take(/\w+/y)) parts.push(primary(scanner));
      if (scanner.take(/\(/y)) parts.push(lost(callArguments(scanner)));
      else if (scanner.peek(/\{/y)) primary(scanner);
    } else if (scanner.take(/\[/y)) {
      parts.push(scanner.within('group', () => expression(scanner.skipLines())));
      scanner.take(/\+\+|--/y);
      scanner.skipLines().expect(/\]/y);
    } else break;
  }
  // A call such as `.Add()` may change what the variable holds.
  if (scanner.at > start && value.variable) scanner.held.delete(value.variable);
  return scanner.at === start ? value : lost(parts);
}

export function primary(scanner: Scanner): PowerShellValue {
  if (scanner.peek(STRING_START)) return readString(scanner);
  if (scanner.take(/\$\(/y)) return subexpression(scanner);
  if (scanner.take(/@\(/y)) return list([subexpression(scanner)]);
  if (scanner.take(/@\{/y)) return scanner.within('group', () => table(scanner));
  if (scanner.peek(/\{/y)) return { ...unknown(), block: block(scanner, 'block') };
  if (scanner.take(/\(/y)) {
    const inner = scanner.within('group', () => pipelineChain(scanner.skipLines()));
    scanner.skipLines().expect(/\)/y);
    return { ...resultOf(inner), variable: undefined };
  }
  const number = scanner.take(NUMBER);
  return number ? { ...literal(number), isText: false } : variableValue(scanner, scanner.expect(VARIABLE));
}

/** Its items are the parameters that it stands for when it is splatted. */
function table(scanner: Scanner): PowerShellValue {
  const entries: PowerShellValue[] = [];
  for (;;) {
    while (scanner.skipLines().take(/;/y));
    if (scanner.take(/\}/y)) return { ...lost(entries), items: entries.map(({ word }) => word) };
    const key = scanner.take(/[\w.-]+/y) ?? primary(scanner).literal ?? '';
    scanner.skipBlanks().expect(/=/y);
    const value = resultOf(scanner.within('group', () => statement(scanner.skipLines())));
    entries.push({ word: quote(`-${key}:`) + (value.items ? unknown(value) : value).word, runs: value.runs });
  }
}
