import { safeQuote } from '../../syntax/secrets.js';
import { plural } from '../../syntax/text.js';
import type { Harvest, LearnContext } from '../learner.js';
import { editedCode, readCommit, readFixes, subjectOf } from './commits.js';
import { draftsFromFixes } from './index.js';

/** A commit that edits more is a sweep, and its first files show what it does. */
const MOST_FILES = 100;

/** `learn --commit REV`. */
export async function learnFromCommit(context: LearnContext): Promise<Harvest> {
  const { project, catalog, options } = context;
  const commit = await readCommit(project, options.commit ?? '');
  const what = `commit ${commit.id.slice(0, 9)}: ${safeQuote(subjectOf(commit), 100)}`;
  const decline = (reason: string): Harvest => ({ drafts: [], declined: [{ what, reason }] });
  if (commit.parents.length > 1)
    return decline(`It is a merge. Name the commit that holds the fix, such as ${commit.parents[1]?.slice(0, 9)}.`);
  if (commit.parents.length === 0) return decline('It is the first commit, so there was nothing before it to fix.');
  const changes = editedCode(commit, catalog.config);
  const fixes = readFixes(project, [{ commit, changes: changes.slice(0, MOST_FILES) }]);
  const missing = fixes[0]?.missing ?? 0;
  const lacking = decline(
    `This clone lacks the content of ${plural(missing, 'file')}. Run \`git show ${commit.id.slice(0, 9)}\` to fetch it.`,
  );
  if (missing > 0 && fixes[0]?.files.length === 0) return lacking;
  const { drafts, declined } = await draftsFromFixes(context, fixes);
  const unread = decline(`Only the first ${MOST_FILES} of its ${changes.length} source files were read.`);
  const skips = [...(missing > 0 ? lacking.declined : []), ...(changes.length > MOST_FILES ? unread.declined : [])];
  return { drafts, declined: [...declined, ...skips] };
}
