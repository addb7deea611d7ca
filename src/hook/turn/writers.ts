// Whether the code that a command leaves behind is its own work, or came from somewhere else.

import { checksOf, isFormatter } from '../../engine/runs/checks.js';
import { callOf } from '../../syntax/shell/options.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import type { Invocation, ShellName } from '../../syntax/shell/script.js';

/** They rearrange what is on this machine or in the repository already. */
const MOVERS = [
  'chmod',
  'chown',
  'cp',
  'gh',
  'git',
  'hg',
  'jj',
  'ln',
  'mkdir',
  'mv',
  'patch',
  'rm',
  'rmdir',
  'svn',
  'touch',
];
/** They bring files in. */
const FETCHERS = ['7z', 'curl', 'degit', 'gunzip', 'rsync', 'scp', 'tar', 'unzip', 'wget'];
const PACKAGE_MANAGER =
  /^(?:npm|pnpm|yarn|bun|deno|pip[\d.]*|uv|poetry|pipenv|cargo|go|bundle|gem|composer|pod|mix|dotnet)$/;
const INSTALLS = [
  'add',
  'ci',
  'get',
  'i',
  'install',
  'mod',
  'pip',
  'require',
  'restore',
  'sync',
  'update',
  'upgrade',
  'vendor',
];

export interface Writers {
  /** Some program in it may write code of its own. */
  composes: boolean;
  /** Some program in it may bring other people's files in. */
  fetches: boolean;
  /** It puts uncommitted work aside or back, and so writes files that are not its own. */
  stashes: boolean;
}

/** A command that was too long to keep may do anything. */
export function writersIn(command: string | undefined, cwd: string, shell?: ShellName): Writers {
  const script = command === undefined ? undefined : tryParseShell(command, cwd, shell);
  if (!script) return { composes: true, fetches: false, stashes: false };
  const programs = script.invocations.filter((invocation) => !invocation.wraps && !onlyReads(invocation));
  return {
    composes: programs.length === 0 || programs.some(composes),
    fetches: programs.some(fetches),
    stashes: programs.some(
      ({ program, args }) => program === 'git' && args.some((arg) => /^(?:--auto)?stash$/.test(arg)),
    ),
  };
}

/** While tests run, it is more often a person who saves a file. A formatter respells what was there. */
function composes(invocation: Invocation): boolean {
  if (MOVERS.includes(invocation.program) || fetches(invocation) || isFormatter(invocation)) return false;
  const checks = checksOf(invocation);
  return checks.length === 0 || checks.includes('build');
}

function fetches(invocation: Invocation): boolean {
  const { program, operands } = callOf(invocation);
  const action = operands[0]?.value;
  if (program === 'git') return action === 'clone' || action === 'submodule' || action === 'subtree';
  if (program === 'yarn' && action === undefined) return true;
  return FETCHERS.includes(program) || (PACKAGE_MANAGER.test(program) && INSTALLS.includes(action ?? ''));
}
