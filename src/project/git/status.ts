import { ScarsError } from '../../errors.js';
import { join, within } from '../../syntax/paths.js';
import { tryReadText } from '../files.js';
import type { Project } from '../project.js';
import { findCommits, git, splitFields } from './run.js';

interface Status {
  /** Undefined before the first commit. */
  head: string | undefined;
  /** Every path under the root that differs from HEAD or the index, untracked ones included. */
  paths: string[];
  /** Those of them that HEAD does not have. */
  added: Set<string>;
}

/** One `git status`, which leaves the index as it is. */
export function readStatus(project: Project, timeoutMs?: number): Status {
  if (!project.git) throw new ScarsError(`${project.root} is not in a git repository.`);
  const { top } = project.git;
  const args = [
    'status',
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules',
  ];
  const paths = new Set<string>();
  const [added, inHead] = [new Set<string>(), new Set<string>()];
  let head: string | undefined;
  for (const entry of splitFields(git(project, args, { timeoutMs }))) {
    head ??= /^# branch\.oid ([0-9a-f]+)$/.exec(entry)?.[1];
    const [, state, name] = /^(?:(\?)|1(?: \S+){7}|u(?: \S+){9}) (.+)$/s.exec(entry) ?? [];
    // A nested repository is listed as a folder.
    const path = name && !name.endsWith('/') ? within(project.root, join(top, name)) : undefined;
    if (!path) continue;
    paths.add(path);
    (state === '?' || /^1 .. .... 000000 /.test(entry) ? added : inHead).add(path);
  }
  return { head, paths: [...paths], added: new Set([...added].filter((path) => !inHead.has(path))) };
}

/** Tracked files and untracked ones that are not ignored. */
export function listTracked(project: Project, paths: readonly string[] = []): string[] {
  return [
    ...new Set(
      splitFields(git(project, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...paths])),
    ),
  ];
}

/** What a merge, cherry-pick, rebase or revert in progress is bringing in. */
export function revisionsUnderWay(project: Project, timeoutMs?: number): string[] {
  if (!project.git) return [];
  // This one may name several commits, and so is a file however the refs are kept.
  const merged = tryReadText(join(project.git.dir, 'MERGE_HEAD'))?.match(/^[0-9a-f]+/gm) ?? [];
  return [...merged, ...findCommits(project, ['CHERRY_PICK_HEAD', 'REBASE_HEAD', 'REVERT_HEAD^'], timeoutMs)];
}
