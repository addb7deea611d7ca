// Each commit that mends a bug is a lesson. Any other commit is one too, when it is named.
import { isScarData } from '../../engine/coverage.js';
import { ScarsError } from '../../errors.js';
import { isExempt } from '../../project/config.js';
import { readBlobs } from '../../project/git/objects.js';
import { findCommit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import type { Commit } from '../../prove/rewind/log.js';
import { dayOf } from '../../syntax/dates.js';
import { safeLine } from '../../syntax/secrets.js';
import { isVendored } from '../../syntax/vendored.js';
import { readCommit, subjectOf } from '../fixes/commits.js';
import { isTestFile } from '../fixes/fix.js';
import { fixScore } from '../fixes/fix-messages.js';
import type { LearnContext } from '../learner.js';
import type { FixedCode } from '../proof/incident.js';
import { describeFix } from './fix-brief.js';
import { type Lesson, type LessonSource, WORTH } from './lesson.js';

const PREFIX = 'fix';
const REF_CHARS = 9;
const QUOTE_CHARS = 160;
/** A fix that edits more files than this is a sweep, and is not listed. */
const MOST_LISTED_FILES = 10;
/** Of a commit that is named, the first files show what it does. */
const MOST_READ_FILES = 100;
const PROSE_FILE = /\.(?:md|mdx|rst|txt|adoc)$|(?:^|\/)(?:CHANGE|NEWS|AUTHORS)[^/]*$/;

export const fixLessons: LessonSource = {
  prefix: PREFIX,
  options: ['history', 'commit'],
  async list(context) {
    const { commit: revision, history } = context.options;
    const named = revision === undefined ? [] : [await lessonOfCommit(context, revision)];
    const commits = revision === undefined || history ? await context.past.commits() : [];
    const fixes = commits.filter((commit) => {
      const edited = fixScore(commit.message) > 0 ? mendedFiles(context, commit).length : 0;
      return edited > 0 && edited <= MOST_LISTED_FILES;
    });
    return [...named, ...fixes.map((commit) => toLesson(context, commit))];
  },
  async find(id, context) {
    const revision = id.slice(PREFIX.length + 1);
    const isThere = /^[0-9a-f]{4,64}$/.test(revision) && context.project.git && findCommit(context.project, revision);
    return isThere ? lessonOfCommit(context, revision) : undefined;
  },
};

/** It throws a `ScarsError` when the commit cannot show a mistake and its fix. */
export async function lessonOfCommit(context: LearnContext, revision: string): Promise<Lesson> {
  const commit = await readCommit(context.project, revision);
  const [first, merged] = commit.parents;
  if (merged)
    throw new ScarsError(`"${revision}" is a merge.`, `Name the commit that holds the fix, such as ${merged}.`);
  if (!first) throw new ScarsError(`"${revision}" is the first commit, so there was nothing before it to fix.`);
  return toLesson(context, commit);
}

function mendedFiles({ catalog }: LearnContext, { changes }: Commit): Commit['changes'] {
  const isOwnCode = (path: string): boolean =>
    !isTestFile(path) && !PROSE_FILE.test(path) && !isVendored(path) && !isExempt(catalog.config, path);
  return changes.filter(({ path, beforeBlob }) => beforeBlob && isOwnCode(path));
}

function toLesson(context: LearnContext, commit: Commit): Lesson {
  const [ref, title] = [commit.id.slice(0, REF_CHARS), safeLine(subjectOf(commit), QUOTE_CHARS)];
  const mended = mendedFiles(context, commit);
  return {
    id: `${PREFIX}-${ref}`,
    source: 'commit',
    ref,
    title,
    // A clear fix in one file is the easiest to learn from.
    worth: (WORTH.fix * fixScore(commit.message)) / (3 + mended.length),
    evidence: [{ date: dayOf(commit.time), source: 'commit', ref, quote: title }],
    study() {
      const incident = readFix(context.project, commit, mended);
      return { incident, parts: [{ heading: 'The message', text: commit.message }, ...describeFix(incident)] };
    },
  };
}

/** The mended code comes first, and then the tests and the rest. */
function readFix(project: Project, { id, time, changes }: Commit, mended: Commit['changes']): FixedCode {
  const read = [...new Set([...mended, ...changes])].filter(({ path }) => !isScarData(path)).slice(0, MOST_READ_FILES);
  const blobs = read.flatMap(({ beforeBlob, afterBlob }) => [beforeBlob ?? [], afterBlob ?? []].flat());
  const texts = new Map(readBlobs(project, blobs).map((text, index) => [blobs[index], text]));
  if (mended.length > 0 && mended.every(({ beforeBlob }) => texts.get(beforeBlob) === null))
    throw new ScarsError(`This clone lacks the files of ${id}.`, `Run \`git show ${id}\` to fetch them.`);
  const textOf = (blob: string | undefined) => (blob === undefined ? null : (texts.get(blob) ?? undefined));
  const files = read.map((change) => ({
    path: change.path,
    before: textOf(change.beforeBlob),
    after: textOf(change.afterBlob),
  }));
  return { kind: 'fix', files, commit: id, time };
}
