// Names a tool call and its failure, so that the same mistake is known when it comes again.

import type { Action } from '../../../engine/actions.js';
import { textAt } from '../../../hosts/payload.js';
import type { EntryOf } from '../../../hosts/transcripts/types.js';
import { within } from '../../../syntax/paths.js';
import { anyOf, anyRegex } from '../../../syntax/regex/word-list.js';
import { safeQuote } from '../../../syntax/secrets.js';
import { callOf } from '../../../syntax/shell/options.js';
import { tryParseShell } from '../../../syntax/shell/parse.js';
import type { Invocation } from '../../../syntax/shell/script.js';
import { fingerprint, oneLine, stripEscapes } from '../../../syntax/text.js';
import type { CallName, ErrorMoment } from './moments.js';

type Call = EntryOf<'call'>;

const LABEL_CHARS = 100;
const EXAMPLE_CHARS = 160;
/** How much is read at each end of an output. */
const OUTPUT_CHARS = 2000;
/** A program that was called wrongly says so at once, within this many lines. */
const MISUSE_LINES = 6;
const SUBCOMMAND = /^[a-z][a-z:_-]{0,30}$/;
/** Programs that only prepare for another, and so are not blamed when a list of commands fails. */
const PREPARATIONS = new Set(['cd', 'echo', 'printf', 'export', 'set', 'source', 'sleep', 'pwd', 'true', 'mkdir']);
/** For these programs, a silent exit 1 is the answer "no", and no failure. */
const QUERIES = [
  '[ef]?grep',
  'rg',
  'ag',
  'pgrep',
  'which',
  'command',
  'test',
  '\\[',
  'cmp',
  'lsof',
  'git grep',
  'git check-ignore',
  'git config',
];
const QUERY = new RegExp(`^${anyOf(QUERIES)}(?: |$)`);
/** Subcommands that take a subcommand of their own, as in `npm run build`. So do all of `gh`'s. */
const NESTING = new Set(['run', 'exec', 'compose']);
/** Lines that a host adds around a command's output. */
const HOST_LINE = anyRegex(
  [/^Exit code:? -?\d+$/, /^Process Group PGID.*$/, /^\(empty\)$/, /^<.*exit code \d+>$/],
  'i',
);
/** Marks the line of an output that says what went wrong. */
const ERROR_LINE = anyRegex(
  [
    /\.\w+:\d+:\d+: /,
    /error/,
    /fatal/,
    /fail/,
    /denied/,
    /cannot/,
    /can't/,
    /unable/,
    /not found/,
    /no such/,
    /unknown/,
    /invalid/,
    /unrecogni[sz]ed/,
    /illegal/,
    /missing/,
    /ignored/,
  ],
  'i',
);
const REJECTED = ['unknown', 'unrecogni[sz]ed', 'invalid', 'illegal', 'unexpected', 'no such'];
const COMMAND_PARTS = ['flag', 'option', 'argument', 'command', 'subcommand', 'switch', 'json field'];
/** Errors which say that the call itself was wrong, and not the code that it checked. */
const MISUSE = anyRegex(
  [
    /command not found/,
    /: not found$/,
    /not recognized as/,
    new RegExp(`${anyOf(REJECTED)} (?:shorthand )?${anyOf(COMMAND_PARTS)}`),
    /missing script/,
    /no rule to make target/,
    /(?:script|task|command) \S+ not found/,
    /did not match any file/,
    /ambiguous argument/,
    /ignored by one of/,
    /no such file or directory/,
    /does not exist/,
    /not a git repository/,
    /no module named/,
    /externally-managed/,
    /permission denied/,
    /exceeds maximum/,
    /did not conform/,
    /no such tool/,
    /inputvalidationerror/,
    /not authenticated/,
    /unauthorized/,
    /has no upstream/,
    /protected branch/,
  ],
  'i',
);

export function commandOf({ actions }: Call): string | undefined {
  const [action] = actions;
  return action?.kind === 'command' ? action.command : undefined;
}

export function pathOf(action: Action | undefined, cwd: string | undefined): string | undefined {
  if (!action) return undefined;
  const patched = action.kind === 'patch' ? /^\*\*\* \w+ File: (.+)$/m.exec(action.text)?.[1] : undefined;
  const path = 'path' in action ? action.path : patched;
  return (path && cwd && within(cwd, path)) || path;
}

/** `errorLine` helps to find which command of a list is to blame. */
export function nameOf(call: Call, errorLine = ''): CallName {
  const command = commandOf(call);
  if (command === undefined) {
    const [action] = call.actions;
    const input = action?.kind === 'tool' ? action.input : undefined;
    const target = pathOf(action, call.cwd) ?? textAt(input, 'url', 'query', 'pattern', 'skill', 'path') ?? '';
    return named(call, target, target || (JSON.stringify(input) ?? ''));
  }
  const blamed = blame(programsOf(command, call), errorLine);
  if (!blamed) return named(call, command, command);
  const words = [blamed.file, ...blamed.args].join(' ');
  // A script on standard input is part of what was run.
  const identity = blamed.input && command.includes('<<') ? command : words;
  // The label is the command as typed. With its variables expanded, it could show a secret.
  return { ...named(call, blamed.text, identity), shape: safeQuote(shapeOf(blamed), LABEL_CHARS) };
}

/** Undefined when the failure is only a search that found nothing. */
export function failureOf(call: Call): Omit<ErrorMoment, 'kind' | 'key' | 'time'> | undefined {
  const lines = linesOf(call.result.output);
  const misused = lines.slice(0, MISUSE_LINES).find((line) => MISUSE.test(line) && !line.startsWith('warning:'));
  const line = misused ?? lines.find((candidate) => ERROR_LINE.test(candidate)) ?? lines.at(-1) ?? '';
  const name = nameOf(call, line);
  if (line === '' && QUERY.test(name.shape ?? '')) return undefined;
  const example = safeQuote(line, EXAMPLE_CHARS);
  return { ...name, example, misuse: misused && example.toLowerCase().replace(/\b[\da-f]{7,}\b|\d+/g, '#') };
}

/** The part of a command that worked which is a changed form of the one that failed. */
export function recoveryIn(call: Call, failed: ErrorMoment): string | undefined {
  const [program, ...words] = failed.label.split(' ');
  // A hook or a script that the command ran may be the one that lacks a program.
  const isMissing =
    /not found$|not found:|not recognized/.test(failed.misuse ?? '') &&
    failed.example.split(/[\s:'"]+/).includes(program ?? '');
  const variant = programsOf(commandOf(call) ?? '', call).find((invocation) => {
    if (invocation.masked) return false;
    if (isMissing && words[0] !== undefined && invocation.args.includes(words[0])) return true;
    if (isMissing && invocation.program.startsWith(program ?? '')) return true;
    return (
      shapeOf(invocation) === failed.shape && failed.shape.includes(' ') && !/not found$/.test(failed.misuse ?? '')
    );
  });
  const label = variant && oneLine(safeQuote(variant.text, LABEL_CHARS));
  return label === failed.label ? undefined : label;
}

function named({ tool }: Call, label: string, identity: string): CallName {
  return {
    tool: safeQuote(tool, LABEL_CHARS),
    label: oneLine(safeQuote(label, LABEL_CHARS)),
    identity: fingerprint(`${tool} ${identity.slice(0, OUTPUT_CHARS)}`),
  };
}

function programsOf(command: string, { cwd, result, actions }: Call): Invocation[] {
  const script = tryParseShell(command, cwd ?? '/', actions.find((action) => action.kind === 'command')?.shell);
  if (!script) return [];
  const ran = result.status === 'failed' && script.suspects.size > 0 ? [...script.suspects] : script.invocations;
  return ran.filter((invocation) => !invocation.wraps && invocation.program !== '');
}

/** The command that the error names, or else the last that does real work, at the head of a pipeline if possible. */
function blame(invocations: Invocation[], errorLine: string): Invocation | undefined {
  const said = new Set(errorLine.split(/[\s:'"`‘’,]+/));
  const isNamed = ({ program, args }: Invocation): boolean =>
    said.has(program) || (!PREPARATIONS.has(program) && args.some((arg) => /[-/.]/.test(arg) && said.has(arg)));
  // Git names neither itself nor the paths in this line.
  const adds = /ignored by one of/.test(errorLine) && invocations.find((each) => shapeOf(each) === 'git add');
  if (adds) return adds;
  const workers = invocations.filter(({ program }) => !PREPARATIONS.has(program));
  const feeders = workers.filter(({ input }) => input === undefined);
  return invocations.find(isNamed) ?? feeders.at(-1) ?? workers.at(-1) ?? invocations.at(-1);
}

/** The program and its subcommands. */
export function shapeOf(invocation: Invocation): string {
  const { program } = invocation;
  const args = callOf(invocation).operands.map(({ value }) => value);
  const depth = program === 'gh' || NESTING.has(args[0] ?? '') ? 2 : 1;
  const end = args.findIndex((arg, index) => index === depth || !SUBCOMMAND.test(arg));
  return [program, ...(end === -1 ? args : args.slice(0, end))].join(' ');
}

/** The start and the end of an output, where errors stand. */
export function linesOf(output: string): string[] {
  // Cut between lines, so that no secret is halved before it is masked.
  const isLong = output.length > OUTPUT_CHARS;
  const first = output.slice(0, OUTPUT_CHARS).split('\n');
  const head = isLong && first.length > 2 ? first.slice(0, -1) : first;
  const tail = isLong ? output.slice(-OUTPUT_CHARS).split('\n').slice(1) : [];
  return [...head, ...tail]
    .map((line) =>
      stripEscapes(line)
        .replace(/<\/?tool_use_error>/g, '')
        .trim(),
    )
    .filter((line) => line !== '' && !HOST_LINE.test(line));
}
