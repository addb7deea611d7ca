// From a complaint and the command that drew it, the narrowest check that would have stopped it.
import { shapeOf } from '../../notice/retro/scan/calls.js';
import type { CommandSpec, ConditionSpec } from '../../scar/schema.js';
import { within } from '../../syntax/paths.js';
import { isFromPath } from '../../syntax/shell/from-path.js';
import { hasFlag, passesOptionsOn } from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { escapeRegex } from '../../syntax/text.js';
import { invocationsIn, type ShellCall } from './calls.js';
import type { ComplaintKind, ErrorComplaint } from './complaints.js';

export interface Misuse {
  /** The same for the same mistake. */
  title: string;
  id: string;
  command: CommandSpec;
  /** Lets the scar lapse by itself once the command would work. */
  unless?: ConditionSpec;
  /** What is wrong, and as much of the remedy as is certain. */
  message: string;
  /** True of the machine's tools, and so in every project on it. */
  machineWide: boolean;
  /** The message is no help without what worked instead. */
  needsRecovery?: boolean;
  /** It holds only while this path, relative to the root, is ignored or absent. */
  premise?: { ignored: string } | { absent: string };
  bad: string;
  good: string;
}

type Reader = (invocation: Invocation, complaint: ErrorComplaint, call: ShellCall) => Misuse | undefined;

/** Words from a transcript go into globs and examples only when they are this plain. */
const PLAIN = /^[\w@.+][\w@.+:/-]*$/;
const FLAG = /^--?\w[\w-]*$/;
/** As in `gh pr review request`. A later word is an operand. */
const DEEPEST_SUBCOMMAND = 2;
const TASK_FILES: Record<string, string[]> = {
  make: ['[Mm]akefile', 'GNUmakefile', '*.mk'],
  just: ['[Jj]ustfile', '*.just'],
};

const program: Reader = (invocation, { token }) => {
  if (invocation.file !== token || !isFromPath(invocation)) return undefined;
  return {
    title: `\`${token}\` is not on the PATH`,
    id: `no-${token}-on-path`,
    command: { run: token, from_path: true },
    message: `\`${token}\` is not found here.`,
    machineWide: true,
    needsRecovery: true,
    bad: token,
    good: `command -v ${token}`,
  };
};

const flag: Reader = (invocation, { token, line }) => {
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
    command: { run, flags: [written] },
    message: `\`${run}\` does not take \`${written}\` here. Leave it out.`,
    machineWide: !isProjectsOwn(invocation),
    bad: `${run} ${written}`,
    good: run,
  };
};

const subcommand: Reader = (invocation, { token, kind }) => {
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
    command: run,
    ...(isScript && { unless: { found: { text, paths: paths ?? ['package.json'] } } }),
    message: isScript
      ? `This project has no \`${token}\` task. See which it has in ${paths ? `its ${name}file` : 'package.json'}.`
      : `\`${parent}\` has no \`${token}\` command here. See \`${parent} --help\`.`,
    machineWide: !isScript && !isProjectsOwn(invocation),
    bad: run,
    good: `${parent} --help`,
  };
};

const field: Reader = (invocation, { token, line }) => {
  const run = runOf(invocation, line);
  if (!run || !hasFlag(invocation, '--json') || !invocation.args.some((arg) => arg.split(/[,=]/).includes(token)))
    return undefined;
  return {
    title: `\`${run}\` has no JSON field \`${token}\``,
    id: `no-${run}-${token}`,
    command: { run, flags: ['--json'], args: `(?:^|,)${escapeRegex(token)}(?:,|$)` },
    message: `\`${run} --json\` has no field \`${token}\`. Leave it out; a bare \`--json\` lists the fields.`,
    machineWide: true,
    bad: `${run} --json ${token}`,
    good: `${run} --json url`,
  };
};

/** `git add web/a.ts`, run inside `web/`. */
const path: Reader = (invocation, { token }, { checkout }) => {
  const folder = invocation.cwd && within(checkout.root, invocation.cwd);
  const top = token.split('/')[0] ?? '';
  if (invocation.program !== 'git' || !folder || !invocation.args.includes(token)) return undefined;
  if (folder.split('/')[0] !== top || !token.includes('/') || !PLAIN.test(top)) return undefined;
  return {
    title: `Inside \`${top}/\`, git paths do not begin with \`${top}/\``,
    id: `git-paths-inside-${top}`,
    command: {
      run: ['git add', 'git diff', 'git rm', 'git restore'],
      cwd: [`/${top}/`],
      args: `^${escapeRegex(top)}/`,
    },
    message:
      `The shell is inside \`${top}/\`, and the path is written from the root. ` +
      'Go to the root first, or shorten the path.',
    machineWide: false,
    premise: { absent: `${top}/${top}` },
    bad: `cd ${top} && git add ${top}/file`,
    good: `git add ${top}/file`,
  };
};

const ignored: Reader = (invocation, { token }) => {
  const isNamed = invocation.args.some((arg) => `${arg}/`.startsWith(`${token}/`));
  if (shapeOf(invocation) !== 'git add' || !isNamed) return undefined;
  return {
    title: `Git ignores \`${token}\``,
    id: `do-not-stage-${token}`,
    command: { run: 'git add', args: `^(?:\\./)?${escapeRegex(token)}(?:/|$)`, without_flags: ['--force'] },
    message: `\`${token}\` is ignored on purpose. Leave it out of the commit.`,
    machineWide: false,
    premise: { ignored: token },
    bad: `git add ${token}`,
    good: `git add ${token}-other`,
  };
};

const pip: Reader = (invocation) => {
  const run = shapeOf(invocation);
  if (!/^pip3? install$/.test(run) || !isFromPath(invocation)) return undefined;
  return {
    title: "The system's Python takes no packages",
    id: 'no-system-pip-install',
    command: { run: 'pip install', from_path: true, without_flags: ['--target', '--break-system-packages'] },
    message: 'This Python is managed by the system and refuses `pip install`. Install into a virtual environment.',
    machineWide: true,
    bad: 'pip install requests',
    good: '.venv/bin/pip install requests',
  };
};

/** There is none for `glob`: a scar sees words without their quotes. That mistake becomes an instruction. */
const READERS: Partial<Record<ComplaintKind, Reader>> = {
  program,
  flag,
  subcommand,
  script: subcommand,
  field,
  path,
  ignored,
  pip,
};

/** Undefined when the complaint names nothing in the call, or could be about two different commands of it. */
export function misuseOf(
  call: ShellCall,
  complaint: ErrorComplaint,
): { misuse: Misuse; invocation: Invocation } | undefined {
  const read = READERS[complaint.kind];
  if (!read || (complaint.kind !== 'flag' && !PLAIN.test(complaint.token))) return undefined;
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
  const isPlain = name !== 'git' && (onlyReads(invocation) || line.startsWith(`${name}: `));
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
