import fs from 'node:fs';
import { codeOf, type Problem } from '../../errors.js';
import { isMissing, realPath } from '../../project/files.js';
import { leadsOut } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { worktreesOf } from '../../project/worktrees.js';
import { basename, dirname, isAbsolute, join, resolve, toPosix, within } from '../../syntax/paths.js';
import type { Transcript, TranscriptHost, TranscriptSearch } from './types.js';

// How much of a project is walked to guess where a conversation was started. Packages lie as deep as `apps/api`.
const FOLDER_DEPTH = 2;
const FOLDERS_PER_LEVEL = 200;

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
): TranscriptSearch {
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
  const candidate: TranscriptSearch['candidate'] = (host, file) => attempt(file, () => candidateOf(host, file, since));
  let folders: string[] | undefined;
  return {
    folders: () => (folders ??= [...new Set([...roots.flatMap((root) => foldersUnder(root)), project.cwd])]),
    candidate,
    candidateIn(host, folder, path) {
      const transcript = candidate(host, join(folder, path));
      return transcript && isInside(realPath(transcript.file)) && !leadsOut(project, transcript.file)
        ? { ...transcript, cwd: folder }
        : undefined;
    },
    env: project.env,
    roots,
    all,
    report,
    list: (folder) => attempt(folder, () => fs.readdirSync(folder).sort()) ?? [],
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

function foldersUnder(root: string): string[] {
  const folders = [root];
  let level = [root];
  for (let depth = 0; depth < FOLDER_DEPTH; depth++) {
    level = level.flatMap(subfoldersOf).slice(0, FOLDERS_PER_LEVEL);
    folders.push(...level);
  }
  return folders;
}

function subfoldersOf(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && entry.name !== 'node_modules')
      .map((entry) => join(folder, entry.name));
  } catch {
    return [];
  }
}

/** The checkout, its main checkout and all their worktrees. */
export function rootsOf(project: Project): string[] {
  const { root, git, env } = project;
  const top = git?.top ?? root;
  const roots = [top, ...aliasOf(top, env.PWD)];
  if (!git) return roots;
  if (basename(git.commonDir) === '.git') roots.push(dirname(git.commonDir));
  return [...new Set([...roots, ...worktreesOf(project)])];
}

/** The project as the shell names it, when that is through a link. Hosts name their folders either way. */
function aliasOf(top: string, shellFolder: string | undefined): string[] {
  const depth = shellFolder ? within(top, realPath(shellFolder))?.split('/').filter(Boolean).length : undefined;
  if (!shellFolder || depth === undefined) return [];
  const alias = resolve(shellFolder, '../'.repeat(depth) || '.');
  return alias !== top && realPath(alias) === top ? [alias] : [];
}
