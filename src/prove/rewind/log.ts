import { tryReadText } from '../../project/files.js';
import { RAW_OPTIONS, type RawChange, readRawEntry } from '../../project/git/changes.js';
import { findCommit, tryGit } from '../../project/git/run.js';
import { streamFields } from '../../project/git/stream.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import type { ReplayWindow } from './types.js';
import { sinceOf } from './window.js';

export interface Commit {
  id: string;
  parents: string[];
  /** When it was authored, in milliseconds. */
  time: number;
  message: string;
  /** The oldest commit of a shallow clone: what it changed is unknown. */
  boundary: boolean;
  /** Empty for a merge and a boundary. */
  changes: RawChange[];
}

export const DEFAULT_COMMITS = 1000;

/** The commits that lead to `tip`, latest first, from one `git log`. */
export async function* readCommits(project: Project, window: ReplayWindow, tip = 'HEAD'): AsyncGenerator<Commit> {
  const head = project.git && window.commits !== 0 && findCommit(project, tip);
  if (!project.git || !head) return;
  const boundaries = new Set(tryReadText(join(project.git.commonDir, 'shallow'))?.split('\n'));
  const since = sinceOf(window);
  const args = [
    ...['log', ...RAW_OPTIONS, '--root', '--encoding=UTF-8', '--format=%H %at %P%n%B'],
    // Comparing texts needs blobs that a partial clone does not have.
    ...(isPartial(project) ? ['--find-renames=100%'] : []),
    ...(since > 0 ? [`--max-age=${Math.floor(since / 1000)}`] : []),
    ...[`--max-count=${window.commits ?? DEFAULT_COMMITS}`, head, '--'],
  ];
  let commit: Commit | undefined;
  let waiting: string[] = [];
  for await (const batch of streamFields(project, args)) {
    const fields = [...waiting, ...batch];
    let at = 0;
    while (at < fields.length) {
      if (!/^\n?:/.test(fields[at] ?? '')) {
        if (commit) yield commit;
        commit = toCommit(fields[at++] ?? '', boundaries);
        continue;
      }
      const { change, next } = readRawEntry(fields, at);
      if (next > fields.length) break;
      if (change && !commit?.boundary) commit?.changes.push(change);
      at = next;
    }
    waiting = fields.slice(at);
  }
  if (commit) yield commit;
}

function toCommit(field: string, boundaries: ReadonlySet<string>): Commit {
  const end = field.indexOf('\n');
  const [id = '', seconds, ...parents] = field.slice(0, end).trim().split(' ');
  const message = field.slice(end + 1).trim();
  return { id, parents, time: Number(seconds) * 1000 || 0, message, boundary: boundaries.has(id), changes: [] };
}

function isPartial(project: Project): boolean {
  return Boolean(tryGit(project, ['config', '--get-regexp', '^(remote\\..*\\.promisor|extensions\\.partialclone)$']));
}
