import type { Config } from '../../project/config.js';
import type { RawChange } from '../../project/git/changes.js';
import { readBlobs } from '../../project/git/objects.js';
import type { Project } from '../../project/project.js';
import type { Commit } from '../../prove/rewind/log.js';
import { dayOf } from '../../syntax/dates.js';
import { safeQuote } from '../../syntax/secrets.js';
import { canTeach, type Fix } from './fix.js';

const LONGEST_QUOTE = 160;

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
export function readFixes(
  project: Project,
  commits: readonly { commit: Commit; changes: RawChange[] }[],
): { fixes: Fix[]; missing: number } {
  const ids = commits.flatMap(({ changes }) =>
    changes.flatMap(({ beforeBlob = '', afterBlob = '' }) => [beforeBlob, afterBlob]),
  );
  const texts = readBlobs(project, ids);
  let missing = 0;
  const fixes = commits.map(({ commit, changes }): Fix => {
    const files = changes.flatMap(({ path }) => {
      const [before, after] = texts.splice(0, 2);
      if (before === null || after === null) missing++;
      return typeof before === 'string' && typeof after === 'string' ? [{ path, before, after }] : [];
    });
    const [ref, subject] = [commit.id.slice(0, 9), subjectOf(commit)];
    const date = dayOf(commit.time);
    const evidence = [{ date, source: 'commit' as const, ref, quote: safeQuote(subject, LONGEST_QUOTE) }];
    return { files, source: 'commit', evidence, name: `commit ${ref}`, subject, time: commit.time };
  });
  return { fixes, missing };
}
