import { expression, skipBracketed, typeName } from './expressions.js';
import { pipelineChain } from './pipelines.js';
import type { Scanner } from './scanner.js';
import { readBareWord, readString, STRING_START, shellName, VARIABLE, variableName } from './strings.js';
import {
  group,
  list,
  type PosixCode,
  type PowerShellValue,
  perhaps,
  resultOf,
  UNKNOWN_WORD,
  wordsOf,
} from './values.js';

const KEYWORD =
  /(?:if|foreach|for|while|do|switch|try|trap|function|filter|begin|process|end|clean|class|enum|using|return|exit|throw|break|continue)(?=[\s({;})]|$)/iy;
/** How Windows PowerShell, which has no `&&` or `||`, spells them. */
const IF_PASSED = /if\s*\(\s*(?:\$\?|\$LASTEXITCODE\s+-eq\s+0)\s*\)/iy;
const IF_FAILED = /if\s*\(\s*(?:(?:!|-not)\s*\$\?|\$LASTEXITCODE(?:\s+-(?:ne|gt)\s+0)?)\s*\)/iy;
const NOTHING = 'unknown=';

/** Statements up to a closing bracket, or the end. */
export function statements(scanner: Scanner): PosixCode[] {
  const pieces: PosixCode[] = [];
  for (;;) {
    while (scanner.skipLines().take(/;/y));
    if (scanner.peek(/[)}]|$/y) !== undefined) return pieces;
    const operator = scanner.peek(IF_PASSED) ? '&&' : scanner.peek(IF_FAILED) && '||';
    const previous = operator ? pieces.pop() : undefined;
    pieces.push(previous ? { code: byStatus(scanner, previous.code, operator === '&&') } : statement(scanner));
  }
}

function byStatus(scanner: Scanner, previous: string, isOnSuccess: boolean): string {
  scanner.expect(isOnSuccess ? IF_PASSED : IF_FAILED);
  const body = block(scanner, 'branch');
  const rest = otherBranches(scanner);
  if (!rest) return `${previous} ${isOnSuccess ? '&&' : '||'} ${group(body)}`;
  return `if ${isOnSuccess ? '' : '! '}${group(previous)}\nthen ${body}\n${rest}fi`;
}

export function codeOf(pieces: readonly PosixCode[]): string {
  return pieces.map(({ code }) => code).join('\n') || NOTHING;
}

/** What stands between `$(` or `@(`, which has been taken, and `)`. */
export function subexpression(scanner: Scanner): PowerShellValue {
  const pieces = scanner.within('group', () => statements(scanner));
  scanner.expect(/\)/y);
  const values = pieces.flatMap(({ value }) => value ?? []);
  if (values.length < pieces.length) return resultOf({ code: codeOf(pieces) });
  return values.length === 1 ? { ...(values[0] as PowerShellValue), variable: undefined } : list(values);
}

export function block(scanner: Scanner, construct: Scanner['inside'][number]): string {
  scanner.skipLines().expect(/\{/y);
  const code = scanner.within(construct, () => body(scanner));
  scanner.expect(/\}/y);
  return code;
}

/** The statements of a script or a block, after its parameters. */
export function body(scanner: Scanner): string {
  while (scanner.skipLines().peek(/\[[\w.]+\(/y)) typeName(scanner);
  const declared = scanner.take(/param\s*\(/iy) ? parameters(scanner) : [];
  return codeOf([...declared, ...statements(scanner)]);
}

/** Only a function's are given values: a script's may be named in any order. */
function parameters(scanner: Scanner): PosixCode[] {
  const pieces: PosixCode[] = [];
  while (!scanner.skipLines().take(/\)/y)) {
    if (scanner.peek(/[[({]/y)) skipBracketed(scanner);
    else if (scanner.peek(STRING_START)) readString(scanner);
    else if (scanner.take(/=\s*\$[\w:]+|[^$]/y) === undefined) {
      const variable = variableName(scanner.expect(VARIABLE));
      const word = scanner.inside.at(-1) === 'function' ? `"\${${pieces.length + 1}}"` : UNKNOWN_WORD;
      scanner.held.delete(variable);
      pieces.push({ code: `${shellName(variable) ?? 'unknown'}=${word}` });
    }
  }
  return pieces;
}

export function statement(scanner: Scanner): PosixCode {
  scanner.take(/:\w+\s+/y);
  const keyword = scanner.take(KEYWORD)?.toLowerCase();
  if (keyword) return { code: compound(scanner, keyword) };
  const piece = pipelineChain(scanner);
  if (scanner.text[scanner.at - 1] !== '&') scanner.skipBlanks().expect(/(?=[\n;)}]|$)/y);
  return piece;
}

function compound(scanner: Scanner, keyword: string): string {
  switch (keyword) {
    case 'if':
      return `if ${condition(scanner)}\nthen ${block(scanner, 'branch')}\n${otherBranches(scanner)}fi`;
    case 'while':
      return `while ${condition(scanner)}\ndo ${block(scanner, 'branch')}\ndone`;
    case 'do': {
      const code = block(scanner, 'branch');
      scanner.skipLines().expect(/while|until/iy);
      return `for unknown in ${UNKNOWN_WORD}; do ${code}\n${condition(scanner)}\ndone`;
    }
    case 'for': {
      scanner.skipLines().expect(/\(/y);
      return `while test ${subexpression(scanner).word}${UNKNOWN_WORD}\ndo ${block(scanner, 'branch')}\ndone`;
    }
    case 'foreach':
      return forEach(scanner);
    case 'switch':
      return scanner.within('group', () => cases(scanner));
    case 'try':
      return attempt(scanner);
    case 'trap':
      while (scanner.skipLines().peek(/\[/y)) typeName(scanner);
      return perhaps(block(scanner, 'branch'));
    case 'function':
    case 'filter':
      return definition(scanner);
    case 'class':
    case 'enum':
      scanner.expect(/[^{]*(?=\{)/y);
      skipBracketed(scanner);
      return NOTHING;
    case 'using':
      scanner.expect(/[^\n;]*/y);
      return NOTHING;
    case 'begin':
    case 'process':
    case 'end':
    case 'clean':
      return group(block(scanner, 'try'));
    default:
      return leaving(scanner, keyword);
  }
}

function condition(scanner: Scanner): string {
  scanner.skipLines().expect(/\(/y);
  const { test, runs } = resultOf(scanner.within('group', () => pipelineChain(scanner.skipLines())));
  scanner.skipLines().expect(/\)/y);
  return test ?? `test ${UNKNOWN_WORD}${runs}`;
}

function otherBranches(scanner: Scanner): string {
  let code = '';
  while (scanner.takeAhead(/elseif\b/iy)) code += `elif ${condition(scanner)}\nthen ${block(scanner, 'branch')}\n`;
  return scanner.takeAhead(/else\b/iy) ? `${code}else ${block(scanner, 'branch')}\n` : code;
}

function forEach(scanner: Scanner): string {
  scanner.skipLines().expect(/\(\s*/y);
  const variable = variableName(scanner.expect(VARIABLE));
  scanner.skipLines().expect(/in\b/iy);
  const values = resultOf(scanner.within('group', () => pipelineChain(scanner.skipLines())));
  scanner.skipLines().expect(/\)/y);
  scanner.held.delete(variable);
  return `for ${shellName(variable) ?? 'unknown'} in ${(values.files ?? wordsOf(values)).join(' ')}; do ${block(scanner, 'branch')}\ndone`;
}

function cases(scanner: Scanner): string {
  while (scanner.skipLines().take(/-\w+/y));
  const codes = [scanner.peek(/\(/y) ? condition(scanner) : `test ${readBareWord(scanner).word}`];
  scanner.skipLines().expect(/\{/y);
  while (!scanner.skipLines().take(/\}/y)) {
    if (scanner.peek(/[$@({'"]/y)) expression(scanner);
    else readBareWord(scanner);
    codes.push(perhaps(block(scanner, 'branch')));
    scanner.takeAhead(/;/y);
  }
  return group(codes.join('\n'));
}

function attempt(scanner: Scanner): string {
  const codes = [block(scanner, 'try')];
  while (scanner.takeAhead(/catch\b/iy)) {
    scanner.take(/[^{]*/y);
    codes.push(perhaps(block(scanner, 'branch')));
  }
  if (scanner.takeAhead(/finally\b/iy)) codes.push(block(scanner, 'try'));
  return group(codes.join('\n'));
}

function definition(scanner: Scanner): string {
  const name = scanner
    .skipLines()
    .expect(/[\w:.-]+/y)
    .replace(/^\w+:/, '')
    .toLowerCase();
  const declared = scanner.takeAhead(/\(/y) ? scanner.within('function', () => parameters(scanner)) : [];
  const start = scanner.at;
  const code = block(scanner, 'function');
  scanner.functions.set(name, declared.length > 0 || /\bparam\s*\(/i.test(scanner.text.slice(start, scanner.at)));
  return `function ${name} ${group(codeOf([...declared, { code }]))}`;
}

/** `return` in a script block, and `throw` under a `try`, leave less than any POSIX word does, so nothing is left. */
function leaving(scanner: Scanner, keyword: string): string {
  const hasValue = scanner.skipBlanks().peek(/[\n;)}]|$/y) === undefined;
  const given = hasValue ? scanner.within('group', () => pipelineChain(scanner)) : undefined;
  if (/^(?:break|continue)$/.test(keyword)) return keyword;
  if (keyword === 'exit') return `exit ${given ? resultOf(given).word : 0}`;
  const isInBlock = scanner.inside.findLast((each) => each === 'block' || each === 'function') === 'block';
  const [stays, word] = keyword === 'throw' ? [scanner.inside.includes('try'), 'exit 1'] : [isInBlock, 'return'];
  return group(codeOf([...(given ? [given] : []), ...(stays ? [] : [{ code: word }])]));
}
