import { tryReadText } from '../../project/files.js';
import { RAW_OPTIONS, type RawChange, readRawEntry } from '../../project/git/changes.js';
import { isPartialClone } from '../../project/git/objects.js';
import { findCommit } from '../../project/git/run.js';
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

/** Following a file that was moved and edited needs both of its texts. */
const EXACT_RENAMES = '--find-renames=100%';
const MOST_RESTARTS = 40;

/** The commits that lead to `tip`, latest first. */
export async function* readCommits(project: Project, window: ReplayWindow, tip = 'HEAD'): AsyncGenerator<Commit> {
  const head = project.git && window.commits !== 0 && findCommit(project, tip);
  if (!project.git || !head) return;
  const boundaries = new Set(tryReadText(join(project.git.commonDir, 'shallow'))?.split('\n'));
  const since = sinceOf(window);
  const range = [...(since > 0 ? [`--max-age=${Math.floor(since / 1000)}`] : []), head, '--'];
  const most = window.commits ?? DEFAULT_COMMITS;
  let done = 0;
  async function* readUpTo(end: number, ...options: string[]): AsyncGenerator<Commit> {
    const args = [...options, `--skip=${done}`, `--max-count=${end - done}`, ...range];
    for await (const commit of readLog(project, args, boundaries)) {
      done++;
      yield commit;
    }
  }
  async function* readOne(): AsyncGenerator<Commit> {
    const end = Math.min(most, done + 1);
    try {
      yield* readUpTo(end);
    } catch {
      yield* readUpTo(end, EXACT_RENAMES);
    }
  }
  for (let restarts = isPartialClone(project) ? 0 : MOST_RESTARTS; restarts > 0; restarts--) {
    try {
      return yield* readUpTo(most);
    } catch {
      // Git stops at a commit that lacks a text. That is the next, or the one after a commit that was held back.
      yield* readOne();
    }
  }
  yield* readUpTo(most, EXACT_RENAMES);
}

async function* readLog(project: Project, options: string[], boundaries: ReadonlySet<string>): AsyncGenerator<Commit> {
  const args = ['log', ...RAW_OPTIONS, '--root', '--encoding=UTF-8', '--format=%H %at %P%n%B', ...options];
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
