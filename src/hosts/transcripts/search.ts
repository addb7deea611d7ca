import fs from 'node:fs';
import { codeOf, type Problem } from '../../errors.js';
import { isMissing, realPath, tryReadText } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { basename, dirname, isAbsolute, join, resolve, toPosix, within } from '../../syntax/paths.js';
import type { Search, Transcript, TranscriptHost } from './types.js';

export interface TranscriptQuery {
  /** Every project's, and not only this one's. */
  all?: boolean;
  /** In milliseconds. Files last written before it are left out; the others may still hold older entries. */
  since?: number;
}

export function createSearch(
  project: Project,
  { all = false, since = 0 }: TranscriptQuery,
  problems: Problem[],
): Search {
  const roots = rootsOf(project);
  const covered = new Map<string, boolean>();
  const report = (file: string, message: string): void => void problems.push({ file, message });
  const attempt = <Value>(file: string, read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      if (!isMissing(error)) report(file, `It cannot be read (${codeOf(error)}).`);
      return undefined;
    }
  };
  const isInside = (folder: string): boolean => roots.some((root) => within(root, folder) !== undefined);
  return {
    env: project.env,
    roots,
    all,
    report,
    list: (folder) => attempt(folder, () => fs.readdirSync(folder).sort()) ?? [],
    candidate: (host, file) => attempt(file, () => candidateOf(host, file, since)),
    covers(cwd) {
      if (all) return true;
      if (cwd === undefined || !isAbsolute(cwd)) return false;
      if (!covered.has(cwd))
        covered.set(cwd, isInside(toPosix(cwd)) || (cwd.startsWith('/') && isInside(realPath(cwd))));
      return covered.get(cwd) === true;
    },
  };
}

function candidateOf(host: TranscriptHost, file: string, since: number): Transcript | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  // A copy or a restore may set the first time back, but never the second.
  if (!stats?.isFile() || Math.max(stats.mtimeMs, stats.ctimeMs) < since) return undefined;
  const version = `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
  return { host, file, bytes: stats.size, modified: stats.mtimeMs, version };
}

/** The checkout, its main checkout and all their worktrees, read from git's own files. */
function rootsOf({ root, git, env }: Project): string[] {
  const top = git?.top ?? root;
  const roots = [top, ...aliasOf(top, env.PWD)];
  if (!git) return roots;
  if (basename(git.commonDir) === '.git') roots.push(dirname(git.commonDir));
  const worktrees = join(git.commonDir, 'worktrees');
  for (const name of fs.existsSync(worktrees) ? fs.readdirSync(worktrees).sort() : []) {
    const marker = tryReadText(join(worktrees, name, 'gitdir'))?.trim();
    if (marker) roots.push(dirname(resolve(join(worktrees, name), marker)));
  }
  return [...new Set(roots)];
}

/** The project as the shell names it, when that is through a link. Hosts name their folders either way. */
function aliasOf(top: string, shellFolder: string | undefined): string[] {
  const depth = shellFolder ? within(top, realPath(shellFolder))?.split('/').filter(Boolean).length : undefined;
  if (!shellFolder || depth === undefined) return [];
  const alias = resolve(shellFolder, '../'.repeat(depth) || '.');
  return alias !== top && realPath(alias) === top ? [alias] : [];
}
