import { ScarsError } from '../../errors.js';
import type { Config } from '../../project/config.js';
import type { RawChange } from '../../project/git/changes.js';
import { readBlobs } from '../../project/git/objects.js';
import { requireCommit, SHALLOW_ADVICE } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import type { BatchTask } from '../../project/threads.js';
import { type Commit, readCommits } from '../../prove/rewind/log.js';
import { dayOf } from '../../syntax/dates.js';
import { safeQuote } from '../../syntax/secrets.js';
import { canTeach, type Fix } from './fix.js';
import { type FixedMistake, readFix } from './read.js';

/** A commit, with the changes of it that are to be read. */
export interface CodeCommit {
  commit: Commit;
  changes: RawChange[];
}

export interface CommitReading {
  mistakes: FixedMistake[];
  missing: number;
}

const QUOTE_CHARS = 160;

/** The commit that the user named. It throws a `ScarsError` when what that changed cannot be known. */
export async function readCommit(project: Project, revision: string): Promise<Commit> {
  if (!project.git) throw new ScarsError(`${project.root} is not in a git repository.`, 'Run --commit inside one.');
  for await (const commit of readCommits(project, { commits: 1 }, requireCommit(project, revision))) {
    if (commit.boundary) throw new ScarsError(`What came before "${revision}" is not in this clone.`, SHALLOW_ADVICE);
    return commit;
  }
  throw new ScarsError(`"${revision}" could not be read.`);
}

export function subjectOf({ message }: Commit): string {
  return message.split('\n', 1)[0] ?? '';
}

/** The files that the commit edited and that could teach something. */
export function editedCode({ changes }: Commit, config: Config): RawChange[] {
  return changes.filter(
    ({ path, beforeBlob, afterBlob }) => beforeBlob && afterBlob && beforeBlob !== afterBlob && canTeach(path, config),
  );
}

/** The commits as fixes, read by one process. `missing` counts the files whose content this clone lacks. */
export function readFixes(project: Project, commits: readonly CodeCommit[]): (Fix & { missing: number })[] {
  const ids = commits.flatMap(({ changes }) =>
    changes.flatMap(({ beforeBlob = '', afterBlob = '' }) => [beforeBlob, afterBlob]),
  );
  const texts = readBlobs(project, ids);
  return commits.map(({ commit, changes }) => {
    let missing = 0;
    const files = changes.flatMap(({ path }) => {
      const [before, after] = texts.splice(0, 2);
      if (before === null || after === null) missing++;
      return typeof before === 'string' && typeof after === 'string' ? [{ path, before, after }] : [];
    });
    const [ref, subject] = [commit.id.slice(0, 9), subjectOf(commit)];
    const date = dayOf(commit.time);
    const evidence = [{ date, source: 'commit' as const, ref, quote: safeQuote(subject, QUOTE_CHARS) }];
    return { files, source: 'commit', evidence, name: `commit ${ref}`, subject, time: commit.time, missing };
  });
}

export const readingFixes: BatchTask<undefined, CodeCommit, CommitReading> = {
  name: 'read fixes',
  worker: 'learn',
  prepare: (project) => (commits) =>
    readFixes(project, commits).map(({ missing, ...fix }) => ({ mistakes: readFix(fix).mistakes, missing })),
};
