// From a complaint and the command that drew it, the narrowest check that would have stopped it.
import { shapeOf } from '../../notice/retro/scan/calls.js';
import { isFromPath } from '../../syntax/shell/from-path.js';
import { hasFlag, passesOptionsOn } from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { escapeRegex } from '../../syntax/text.js';
import { invocationsIn, type ShellCall } from './calls.js';
import type { ComplaintKind, ErrorComplaint } from './complaints.js';
import { endpoint, ignored, path, tags } from './places.js';
import { type Misuse, type MisuseReader, PLAIN } from './reader.js';

const FLAG = /^--?\w[\w-]*$/;
/** As in `gh pr review request`. A later word is an operand. */
const DEEPEST_SUBCOMMAND = 2;
const TASK_FILES: Record<string, string[]> = {
  make: ['[Mm]akefile', 'GNUmakefile', '*.mk'],
  just: ['[Jj]ustfile', '*.just'],
};

const program: MisuseReader = (invocation, { token }) => {
  if (invocation.file !== token || !isFromPath(invocation)) return undefined;
  return {
    title: `\`${token}\` is not on the PATH`,
    id: `no-${token}-on-path`,
    commands: [{ run: token, from_path: true }],
    message: `\`${token}\` is not found here.`,
    machineWide: true,
    needsRecovery: true,
    bad: token,
    good: `command -v ${token}`,
  };
};

const flag: MisuseReader = (invocation, { token, line }) => {
  const name = token.replace(/=.*/, '');
  const spellings = name.startsWith('-') ? [name] : name.length === 1 ? [`-${name}`] : [`--${name}`, `-${name}`];
  const isWritten = (one: string): boolean =>
    invocation.args.some(
      (arg) => arg.split('=')[0] === one || (one.length === 2 && /^-\w+$/.test(arg) && hasFlag(invocation, one)),
    );
  const written = spellings.find((one) => FLAG.test(one) && isWritten(one));
  const run = runOf(invocation, line);
  if (!written || !run) return undefined;
  return {
    title: `\`${run}\` has no \`${written}\``,
    id: `no-${run}-${written}`,
    commands: [{ run, flags: [written] }],
    message: `\`${run}\` does not take \`${written}\` here. Leave it out.`,
    machineWide: !isProjectsOwn(invocation),
    bad: `${run} ${written}`,
    good: run,
  };
};

const subcommand: MisuseReader = (invocation, { token, kind }) => {
  const { program: name, operands } = callOf(invocation);
  const words = operands.map(({ value }) => value);
  const at = words.indexOf(token);
  const isMake = name === 'make';
  if (at === -1 || (at > DEEPEST_SUBCOMMAND && !isMake)) return undefined;
  const parent = [name, ...(isMake ? [] : words.slice(0, at))].join(' ');
  if (!parent.split(' ').every((word) => PLAIN.test(word))) return undefined;
  const run = `${parent} ${token}`;
  const isScript = kind === 'script';
  const paths = Object.hasOwn(TASK_FILES, name) ? TASK_FILES[name] : undefined;
  const text = paths ? `(?m)^(?:[^\\s#][^:\\n]* |@)?${escapeRegex(token)}[ :]` : `"${escapeRegex(token)}"\\s*:`;
  return {
    title: `There is no \`${run}\``,
    id: `no-${run}`,
    commands: [run],
    ...(isScript && { unless: { found: { text, paths: paths ?? ['package.json'] } } }),
    message: isScript
      ? `This project has no \`${token}\` task. See which it has in ${paths ? `its ${name}file` : 'package.json'}.`
      : `\`${parent}\` has no \`${token}\` command here. See \`${parent} --help\`.`,
    machineWide: !isScript && !isProjectsOwn(invocation),
    bad: run,
    good: `${parent} --help`,
  };
};

const field: MisuseReader = (invocation, { token, line }) => {
  const run = runOf(invocation, line);
  if (!run || !hasFlag(invocation, '--json') || !invocation.args.some((arg) => arg.split(/[,=]/).includes(token)))
    return undefined;
  return {
    title: `\`${run}\` has no JSON field \`${token}\``,
    id: `no-${run}-${token}`,
    commands: [{ run, flags: ['--json'], args: `(?:^|,)${escapeRegex(token)}(?:,|$)` }],
    message: `\`${run} --json\` has no field \`${token}\`. Leave it out; a bare \`--json\` lists the fields.`,
    machineWide: true,
    bad: `${run} --json ${token}`,
    good: `${run} --json url`,
  };
};

/** Outside quotes: an option's value with a wildcard, a URL's query, or brackets as in `app/[id]` and `httpx[http2]`. */
const NO_GLOB = String.raw`^--?[\w-]+=[^'"\\$]*[*?]|^[^'"\\$]*\?\w+=|^[^'"\\$*?]*(?:/\[[.\w]{2,}\]|\w\[[a-z][\w,]+\]$)`;
/** The same habit shows with each of these, whichever it was first seen with. */
const OFTEN_UNQUOTED = ['grep', 'curl', 'gh'];

/** zsh refuses a glob that matches nothing. Most are honest globs, and only a word that was never meant as one is a misuse. */
const glob: MisuseReader = ({ program: name, words }, { token }) => {
  if (!words.some(({ value, unquoted }) => value === token && unquoted && new RegExp(NO_GLOB).test(unquoted)))
    return undefined;
  return {
    title: 'zsh takes an unquoted `*`, `?` or `[` for a glob',
    id: 'quote-for-zsh',
    commands: [OFTEN_UNQUOTED, ...(OFTEN_UNQUOTED.includes(name) ? [] : [name])].map((run) => ({
      run,
      unquoted: NO_GLOB,
    })),
    message: "zsh refuses this word as a glob that matches nothing. Put it in quotes, as in `--include='*.ts'`.",
    machineWide: true,
    personal: true,
    toleratedShare: 0.1,
    bad: 'grep -r total --include=*.ts .',
    good: "grep -r total --include='*.ts' src/*.ts",
  };
};

const pip: MisuseReader = (invocation) => {
  const run = shapeOf(invocation);
  if (!/^pip3? install$/.test(run) || !isFromPath(invocation)) return undefined;
  return {
    title: "The system's Python takes no packages",
    id: 'no-system-pip-install',
    commands: [{ run: 'pip install', from_path: true, without_flags: ['--target', '--break-system-packages'] }],
    message: 'This Python is managed by the system and refuses `pip install`. Install into a virtual environment.',
    machineWide: true,
    bad: 'pip install requests',
    good: '.venv/bin/pip install requests',
  };
};

const READERS: Record<ComplaintKind, MisuseReader> = {
  program,
  flag,
  subcommand,
  script: subcommand,
  field,
  path,
  ignored,
  pip,
  glob,
  tags,
  endpoint,
};

/** These readers write the word that was complained of into the scar. */
const QUOTES_TOKEN: ComplaintKind[] = ['program', 'subcommand', 'script', 'field', 'ignored'];

/** Undefined when the complaint names nothing in the call, or could be about two different commands of it. */
export function misuseOf(
  call: ShellCall,
  complaint: ErrorComplaint,
): { misuse: Misuse; invocation: Invocation } | undefined {
  const read = READERS[complaint.kind];
  if (QUOTES_TOKEN.includes(complaint.kind) && !PLAIN.test(complaint.token)) return undefined;
  const all = invocationsIn(call).flatMap((invocation) => {
    const isSuspect = PLAIN.test(invocation.program) && (!invocation.wraps || complaint.kind !== 'flag');
    const misuse = isSuspect && read(invocation, complaint, call);
    return misuse ? { misuse, invocation } : [];
  });
  const named = all.filter(({ invocation }) => isSpeaker(invocation, complaint.line));
  const suspects = named.length > 0 ? named : all;
  return new Set(suspects.map(({ misuse }) => misuse.title)).size === 1 ? suspects[0] : undefined;
}

/** The program, with the subcommand or task whose options are meant: `git log`, or `ls`. */
function runOf(invocation: Invocation, line: string): string | undefined {
  const { program: name } = invocation;
  const script = passesOptionsOn(invocation) ? callOf(invocation).operands[0]?.value : undefined;
  const isPlain =
    !/^(?:git|gh|go|docker|kubectl|npm|pnpm|yarn|cargo)$/.test(name) &&
    (onlyReads(invocation) || line.startsWith(`${name}: `));
  const run = script ? `${name} ${script}` : isPlain ? name : shapeOf(invocation);
  return run.split(' ').every((word) => PLAIN.test(word)) ? run : undefined;
}

/** Whether the error's line names this program. */
function isSpeaker({ program: name }: Invocation, line: string): boolean {
  return line.split(/[\s:/]+/).includes(name);
}

function isProjectsOwn(invocation: Invocation): boolean {
  return !isFromPath(invocation) || passesOptionsOn(invocation) || callOf(invocation).operands[0]?.value === 'run';
}
