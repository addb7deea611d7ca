// Code for another interpreter, given on the line or in a file that the agent wrote, and what it visibly does.
import { type Act, type InlineLanguage, readInlineCode } from './inline/read-code.js';
import { isPython, pathOf } from './locate.js';
import { hasOption, optionValues } from './options.js';
import {
  type Invocation,
  knownWord,
  plainText,
  sourceText,
  type Text,
  UNKNOWN,
  unknownWord,
  type Word,
} from './script.js';
import { inScriptFile, record, type ScriptFile, type ShellPlace } from './state.js';
import { type Launch, leadingOptions } from './wrappers.js';

interface Interpreter {
  programs: string[];
  dialect: InlineLanguage;
  /** Its options, in the notation of programs.ts. The value of `code` is run, and with `inert` nothing that is seen here. */
  options: string;
}

const INTERPRETERS: Interpreter[] = [
  { programs: ['python'], dialect: 'python', options: 'c|code= m|inert= W= X= V|version|inert' },
  {
    programs: ['node', 'nodejs', 'bun', 'tsx', 'ts-node', 'deno'],
    dialect: 'javascript',
    options: 'e|eval|code= p|print r|require= import= loader= input-type= env-file= c|check|test|v|version|inert',
  },
  { programs: ['ruby'], dialect: 'ruby', options: 'e|code= r= I= c|inert' },
  { programs: ['perl'], dialect: 'perl', options: 'e|E|code= i? I? M? m? F? c|inert' },
  { programs: ['php'], dialect: 'php', options: 'r|code= d= c= l|S|inert' },
  { programs: ['awk', 'gawk', 'mawk'], dialect: 'awk', options: 'F= v= f|inert=' },
];

export interface InlineCode {
  dialect: InlineLanguage;
  text: string;
  file?: ScriptFile;
}

/** What the agent has spelt out of a file, or for undefined of the standard input. */
export type ScriptReader = (file: Word | undefined) => ScriptFile | undefined;

export function dialectOfShebang(text: string): InlineLanguage | undefined {
  const program = /^#!\S*?([\w.]+)(?: +(?:-S +)?([\w.-]+))?/.exec(
    text.replace(/^#! */, '#!').replace(/^#!\S*\//, '#!'),
  );
  return interpreterOf((program?.[1] === 'env' ? program[2] : program?.[1]) ?? '')?.dialect;
}

function interpreterOf(program: string): Interpreter | undefined {
  const name = isPython(program) ? 'python' : program;
  return INTERPRETERS.find(({ programs }) => programs.includes(name));
}

export function codeOf({ program, words }: Invocation, read: ScriptReader): InlineCode | undefined {
  const interpreter = interpreterOf(program);
  if (!interpreter) return undefined;
  const { dialect, options } = interpreter;
  const verb = /^(?:deno|bun)$/.test(program) ? /^(?:run|eval)$/.exec(words[0]?.value ?? '')?.[0] : undefined;
  const own = leadingOptions(words.slice(verb ? 1 : 0), options);
  const [operand] = own.rest;
  if (hasOption(own, 'inert', 'help')) return undefined;
  const given = optionValues(own, 'code');
  if (given.length === 0 && operand && (verb === 'eval' || dialect === 'awk' || hasOption(own, 'print')))
    given.push(operand);
  if (given.length > 0) {
    const text = given.map((word) => sourceText(word.text) ?? '').join('\n');
    // awk is in many pipelines, and has this one way to start a command.
    return dialect === 'awk' && !text.includes('system') ? undefined : { dialect, text };
  }
  const file = dialect === 'awk' ? undefined : read(operand?.value === '-' ? undefined : operand);
  // Which lines of a program are the agent's cannot be told apart as those of a shell script can.
  return file && !file.spans ? { dialect, text: file.text, file } : undefined;
}

/** Records what the code does to files, and has `start` follow each command. */
export function followCode(
  code: InlineCode,
  invocation: Invocation,
  outer: ShellPlace,
  start: (launch: Launch, place: ShellPlace) => void,
): void {
  const place = code.file ? inScriptFile(outer, code.file) : outer;
  let { cwd } = invocation;
  for (const act of readInlineCode(code.text, code.dialect, code.file?.isOnDisk)) {
    if (act.kind === 'enter') cwd = pathOf(wordOf(act.path), cwd);
    else if (act.kind === 'start') {
      const folder = act.cwd ? pathOf(wordOf(act.cwd), cwd) : cwd;
      const words = act.isSource ? [knownWord(sourceText(act.words[0]) ?? '')] : act.words.map(wordOf);
      start({ words, cwd: folder, isSource: act.isSource, hasNoInput: true }, place);
    } else touch(act, { ...invocation, cwd }, place);
  }
}

function touch(act: Exclude<Act, { kind: 'enter' | 'start' }>, invocation: Invocation, place: ShellPlace): void {
  if (act.kind === 'like') {
    const words = [...act.flags.map(knownWord), knownWord('--'), ...act.paths.map(wordOf)];
    const like = { ...invocation, program: act.program, words, args: words.map(({ value }) => value), input: UNKNOWN };
    record(place, { kind: 'like', invocation: like });
    return;
  }
  const path = pathOf(wordOf(act.path), invocation.cwd);
  if (path === undefined || path.startsWith('/dev/')) return;
  record(
    place,
    act.kind === 'read' ? { kind: 'read', path } : { kind: 'write', path, text: act.text, append: act.append },
  );
}

function wordOf(text: Text): Word {
  const plain = plainText(text);
  return plain === undefined ? { ...unknownWord(sourceText(text) ?? '$_'), text } : knownWord(plain);
}
