// Pipelines, the commands in them, and assignments.
import { knownWord } from '../script.js';
import { bind, cmdletNamed } from './cmdlets.js';
import { expression, primary, startsExpression, withMembers } from './expressions.js';
import { filesListedBy } from './launches.js';
import { NotPowerShell, type Scanner } from './scanner.js';
import { statement } from './statements.js';
import { readBareWord, STRING_START, shellName, VARIABLE, variableValue } from './strings.js';
import {
  group,
  ITEM_SEPARATOR,
  joined,
  list,
  literal,
  type PosixCode,
  type PowerShellValue,
  quote,
  resultOf,
  UNKNOWN_WORD,
  unknown,
  withSlashes,
  wordsOf,
} from './values.js';

const COMMAND_END = /[\n;|&)}]|$/y;
/** They run the blocks that they are given, on this machine unless a parameter names another. */
const RUNS_BLOCKS =
  /^(?:ForEach-Object|Where-Object|Invoke-Command|Measure-Command|Start-(?:Thread)?Job|(?:pwsh|powershell)(?:\.exe)?)$/;
const ELSEWHERE = /^-(?:com(?!mand)|cn$|se|hostname|vm|containerid|connectionuri)/i;
/** A POSIX shell would not take these for the name of a program. */
const RESERVED = /^(?:then|elif|else|fi|do|done|case|esac|in|select|until|time|coproc|function)$/;

export function pipelineChain(scanner: Scanner): PosixCode {
  const first = pipeline(scanner);
  let { code } = first;
  for (let operator = scanner.take(/&&|\|\|/y); operator; operator = scanner.take(/&&|\|\|/y))
    code += ` ${operator} ${pipeline(scanner.skipLines()).code}`;
  if (scanner.take(/&/y)) return { code: `{ ${code} & }` };
  return code.length === first.code.length ? first : { code };
}

function pipeline(scanner: Scanner): PosixCode {
  const first = startsExpression(scanner) ? expressionStage(scanner) : command(scanner);
  const stages = [first.code];
  while (scanner.takeAhead(/\|(?!\|)/y)) {
    const items = first.value && !first.value.runs ? wordsOf(first.value) : resultOf(first).files;
    stages.push(command(scanner.skipLines(), stages.length === 1 ? items : undefined).code);
  }
  scanner.skipBlanks();
  return stages.length === 1 ? first : { code: stages.join(' | ') };
}

function expressionStage(scanner: Scanner): PosixCode {
  const value = expression(scanner);
  if (scanner.take(/\+\+|--/y)) return assignment(scanner, value, unknown());
  const operator = scanner.take(/(?:[-+*/%]|\?\?)?=/y);
  if (operator) {
    const given = resultOf(scanner.within('group', () => statement(scanner.skipLines())));
    const sum = value.items ? list([value, given]) : given.isText ? joined([value, given]) : unknown(given);
    return assignment(scanner, value, operator === '=' ? given : operator === '+=' ? sum : unknown(given));
  }
  const code = `printf '%s\\n' ${wordsOf(value).join(' ')}`;
  let redirects = '';
  for (let next = redirect(scanner); next; next = redirect(scanner)) redirects += next;
  if (redirects) return { code: code + redirects };
  // A call that stands alone runs in this shell, and not in a substitution.
  return { code: value.call ?? code, value };
}

function assignment(scanner: Scanner, target: PowerShellValue, value: PowerShellValue): PosixCode {
  const { variable = '' } = target;
  const name = shellName(variable);
  const isSure = scanner.inside.every((construct) => construct === 'try');
  if (isSure && (value.items || value.block) && !value.runs) scanner.held.set(variable, value);
  else scanner.held.delete(variable);
  if (!name) return { code: `unknown=${unknown(target, value).word}` };
  const word = value.items && value.items.length > 1 ? unknown(value).word : value.word;
  if (!variable.startsWith('env:')) return { code: `${name}=${word}` };
  return { code: word === "''" ? `unset ${name}` : `export ${name}=${word}` };
}

function redirect(scanner: Scanner): string | undefined {
  if (scanner.skipBlanks().take(/[1-6*]>&[12]/y)) return ' 2>&1';
  const operator = scanner.take(/[1-6*]?>>?/y);
  if (!operator) return undefined;
  const target = argument(scanner.skipBlanks());
  return ` ${operator.replace('*', '&')} ${target.variable === 'null' ? '/dev/null' : withSlashes(target.word)}`;
}

function argument(scanner: Scanner): PowerShellValue {
  if (scanner.peek(COMMAND_END) !== undefined) throw new NotPowerShell();
  const splatted = scanner.take(/@\w+(?=[\s;|&)}]|$)/y);
  if (splatted) return variableValue(scanner, splatted);
  const start = scanner.at;
  if (scanner.peek(STRING_START) || scanner.peek(/[$@]?\(|@?\{/y)) return withMembers(scanner, primary(scanner));
  // `$dir/name` is one word, and `$dir.Name` a property.
  const isExpression = scanner.take(VARIABLE) && scanner.peek(/[\s;|&(){},[]|\.\w|$/y) !== undefined;
  scanner.at = start;
  return isExpression ? withMembers(scanner, primary(scanner)) : readBareWord(scanner);
}

/** Each argument is the items between its commas. */
function argumentsOf(scanner: Scanner): { given: PowerShellValue[][]; redirects: string } {
  const given: PowerShellValue[][] = [];
  let redirects = '';
  while (scanner.skipBlanks().peek(COMMAND_END) === undefined) {
    if (scanner.peek(/</y)) throw new NotPowerShell();
    const next = redirect(scanner);
    if (next) redirects += next;
    else if (scanner.take(/--%(?=\s)/y)) {
      for (const word of scanner.expect(/[^\n|]*/y).match(/(?:"[^"]*"|\S)+/g) ?? [])
        given.push([literal(word.replaceAll('"', ''))]);
    } else {
      const items = [argument(scanner)];
      while (scanner.skipBlanks().take(/,/y)) items.push(argument(scanner.skipLines()));
      given.push(items);
    }
  }
  return { given, redirects };
}

/** `items` are the words that the pipeline hands it one by one, when they are written out. */
function command(scanner: Scanner, items?: string[]): PosixCode {
  const start = scanner.at;
  const operator = scanner.take(/&|\.(?=[\s$'"{(])/y);
  const head = argument(scanner.skipBlanks());
  const name = scanner.aliases.get(head.literal?.toLowerCase() ?? '') ?? head;
  const { given, redirects } = argumentsOf(scanner);
  if (name.block) return { code: group(name.block) + redirects };
  const written = name.literal ?? '';
  const isFunction = scanner.functions.has(written.toLowerCase());
  const parameters = given.flatMap(([first]) => /^-[a-z-][^:]*/i.exec(first?.word ?? '') ?? []);
  const cmdlet = isFunction ? undefined : cmdletNamed(written, parameters);
  const program = cmdlet ?? (isFunction || /^[\w.]+$/.test(written) ? written.toLowerCase() : undefined);
  const blocks = given.flat().flatMap(({ block }) => block ?? []);
  if (blocks.length > 0 && RUNS_BLOCKS.test(program ?? '') && !parameters.some((each) => ELSEWHERE.test(each)))
    return { code: blockCode(program as string, blocks.join('\n'), items) + redirects };
  const words = given.flatMap((each) => (cmdlet ? forCmdlet(each) : forProgram(each)));
  // Which of a function's parameters gets which value is followed only by position.
  const passed = scanner.functions.get(written.toLowerCase()) && parameters.length > 0 ? [] : words;
  const file =
    program === undefined ? withSlashes(name.word) : RESERVED.test(program) ? `'${program}'` : quote(program);
  const code = [...(operator === '.' && /\.ps1$/i.test(written) ? ['.'] : []), file, ...passed].join(' ') + redirects;
  scanner.asWritten.set(code, scanner.text.slice(start, scanner.at).trim());
  return {
    code,
    test: cmdlet === 'Test-Path' ? pathTest(words) : undefined,
    files: cmdlet ? foresee(scanner, cmdlet, given) : undefined,
  };
}

/** What the rest of the translation must know of a cmdlet whose arguments are written out: an alias, or the files that it lists. */
function foresee(scanner: Scanner, cmdlet: string, given: PowerShellValue[][]): string[] | undefined {
  const texts = given.map(([first, second]) =>
    second ? undefined : (first?.literal ?? /^[\w.*/\\'-]+$/.exec(first?.word ?? '')?.[0].replaceAll("'", '')),
  );
  if (!texts.every((text) => text !== undefined)) return undefined;
  const words = texts.map(knownWord);
  const { Name: [alias] = [], Value: [meant] = [] } = (cmdlet === 'Set-Alias' && bind(cmdlet, words)) || {};
  if (alias && meant) scanner.aliases.set(alias.value.toLowerCase(), literal(meant.value));
  return filesListedBy(cmdlet, words)?.map(({ known, value }) =>
    known
      ? value
          .split('*')
          .map((part) => part && quote(part))
          .join('*')
      : UNKNOWN_WORD,
  );
}

function blockCode(program: string, code: string, items: string[] | undefined): string {
  if (program.endsWith('-Object')) return `for _ in ${items?.join(' ') ?? UNKNOWN_WORD}; do ${code}\ndone`;
  if (program.endsWith('Job')) return `{ ( ${code}\n) & }`;
  return program.endsWith('-Command') ? group(code) : `( ${code}\n)`;
}

function forCmdlet(items: PowerShellValue[]): string {
  const words = items.flatMap(wordsOf);
  // A splatted table is a list of parameters.
  return (
    words.join(items[0]?.variable && words.every((word) => /^-\w+:/.test(word)) ? ' ' : ` ${ITEM_SEPARATOR} `) || "''"
  );
}

/** A program gets `a,b` as it was written, and a list from a variable item by item. */
function forProgram(items: PowerShellValue[]): string[] {
  return items.length === 1 ? items.flatMap(wordsOf) : [items.map(({ word }) => word).join(',')];
}

function pathTest(words: readonly string[]): string | undefined {
  const [path, extra] = words.filter((word) => !/^-(?:literal)?path$/i.test(word));
  return path && !extra && !path.includes(` ${ITEM_SEPARATOR} `) ? `test -e ${withSlashes(path)}` : undefined;
}
