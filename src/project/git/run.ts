import type * as ChildProcess from 'node:child_process';
import { codeOf, ScarsError } from '../../errors.js';
import { loadBuiltin } from '../../syntax/load.js';
import type { Environment } from '../home.js';
import { findProgram } from '../programs.js';

/** Where git runs. A `Project` is one. */
export interface GitPlace {
  root: string;
  env: Environment;
  git?: { top: string; dir: string } | undefined;
}

interface GitOptions {
  input?: string;
  timeoutMs?: number;
  /** Exit codes besides 0 that are answers, as 1 is for `git grep`. */
  accept?: number[];
}

const SETTINGS = [
  // Each of these would change what git prints, and so a verdict. `color.ui` alone yields to a command's own setting.
  'core.quotePath=false',
  'color.ui=false',
  'color.branch=false',
  'color.diff=false',
  'color.grep=false',
  'color.status=false',
  'diff.noprefix=false',
  'diff.mnemonicPrefix=false',
  'diff.relative=false',
  'diff.renames=true',
  'diff.renameLimit=1000',
  'grep.fullName=false',
  'i18n.logOutputEncoding=UTF-8',
  'log.follow=false',
  'log.showRoot=true',
  'log.showSignature=false',
  // `git diff` would refresh the index, whatever GIT_OPTIONAL_LOCKS says.
  'diff.autoRefreshIndex=false',
  // A clone can hold a folder that looks like a bare repository, with settings that run code.
  'safe.bareRepository=explicit',
].flatMap((pair) => ['-c', pair]);

/** Git's file, arguments and options for a run that leaves the index alone, fetches nothing and asks nothing. */
export function gitInvocation(
  place: GitPlace,
  args: readonly string[],
): [string, string[], { cwd: string; env: NodeJS.ProcessEnv; windowsHide: true }] {
  const env = {
    ...place.env,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_GLOB_PATHSPECS: '0',
    GIT_ICASE_PATHSPECS: '0',
    // In a linked worktree git gives its hooks GIT_DIR alone, which makes any folder pass for the top.
    ...(place.env.GIT_DIR &&
      !place.env.GIT_WORK_TREE &&
      place.git && { GIT_DIR: place.git.dir, GIT_WORK_TREE: place.git.top }),
    LC_ALL: 'C',
  };
  // Left to the system, the search would take in the project's own folder: always on Windows, and by a "." on PATH.
  const program = findProgram('git', place.env.PATH || place.env.Path ? place.env : process.env);
  if (!program) throw new ScarsError('git was not found.', 'Install git and put it on PATH.');
  return [program, [...SETTINGS, ...args], { cwd: place.root, env, windowsHide: true }];
}

/** Git's standard output. It throws a `ScarsError` with git's own words when git fails. */
export function gitBytes(
  place: GitPlace,
  args: readonly string[],
  { input, timeoutMs, accept }: GitOptions = {},
): Buffer {
  const [program, words, options] = gitInvocation(place, args);
  const { spawnSync } = loadBuiltin<typeof ChildProcess>('node:child_process');
  const result = spawnSync(program, words, { ...options, input, timeout: timeoutMs, maxBuffer: 2 ** 31 - 1 });
  if (result.status === 0 || (result.status !== null && accept?.includes(result.status))) return result.stdout;
  const cause =
    codeOf(result.error) === 'ETIMEDOUT' ? `no answer in ${timeoutMs} ms` : String(result.stderr ?? '').trim();
  throw new ScarsError(`git ${args[0]} failed: ${cause || result.error?.message || `exit ${result.status}`}`);
}

export function git(place: GitPlace, args: readonly string[], options?: GitOptions): string {
  return gitBytes(place, args, options).toString('utf8');
}

/** As `git`, with every failure as unknown. */
export function tryGit(place: GitPlace, args: readonly string[], options?: GitOptions): string | undefined {
  try {
    return git(place, args, options);
  } catch {
    return undefined;
  }
}

/** The fields of `-z` output. */
export function splitFields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** The full id of a commit, or undefined when there is none of that name. A name can never be taken for an option. */
export function findCommit(place: GitPlace, revision: string): string | undefined {
  if (revision.startsWith('-') || revision.includes('\0')) return undefined;
  return tryGit(place, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`])?.trim();
}

/** The full ids of those of `revisions` that are commits, from one process. */
export function findCommits(place: GitPlace, revisions: readonly string[], timeoutMs?: number): string[] {
  if (revisions.length === 0) return [];
  const input = revisions.map((name) => `${name.replace(/\s/g, '')}^{commit}\n`).join('');
  return tryGit(place, ['cat-file', '--batch-check'], { input, timeoutMs })?.match(/^[0-9a-f]+(?= commit )/gm) ?? [];
}

export function isShallow(place: GitPlace): boolean {
  return tryGit(place, ['rev-parse', '--is-shallow-repository'])?.trim() === 'true';
}

export const SHALLOW_ADVICE =
  'This clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';

export function requireCommit(place: GitPlace, revision: string): string {
  const id = findCommit(place, revision);
  if (id) return id;
  throw new ScarsError(
    `"${revision}" is not a commit in this repository.`,
    isShallow(place) ? SHALLOW_ADVICE : 'Check the spelling, or fetch it first.',
  );
}
