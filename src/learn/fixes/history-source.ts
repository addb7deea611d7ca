import { inThreads } from '../../project/threads.js';
import { plural } from '../../syntax/text.js';
import type { Harvest, LearnContext } from '../learner.js';
import { type CodeCommit, type CommitReading, editedCode, readingFixes } from './commits.js';
import { isRepeated, MOST_OTHER_EDITS } from './evidence.js';
import { fixScore } from './fix-messages.js';
import { ASK_AN_AUTHOR, draftEach } from './index.js';
import { fixesOf, groupByMistake } from './read.js';

/** How many commits are read, mistakes searched for in today's code, and scars drafted. */
const BOUNDS = {
  full: { commits: 300, mistakes: 40, scars: 10 },
  quick: { commits: 60, mistakes: 12, scars: 4 },
};
/** A fix that edits more files is not about any one of its edits. */
const MOST_FILES = 10;
/** A mistake that was fixed only once must be nearly all that its fix did. */
const MOST_OTHER_EDITS_ONCE = 1;

/** `learn --history`. Nobody vouches for these commits, so the project's own code has to. */
export async function learnFromHistory(context: LearnContext): Promise<Harvest> {
  const bounds = context.quick ? BOUNDS.quick : BOUNDS.full;
  const picked = (await pickFixes(context)).slice(0, bounds.commits);
  const readings = await readAll(context, picked);
  const missing = readings.reduce((sum, reading) => sum + reading.missing, 0);
  const places = readings
    .flatMap(({ mistakes }) => mistakes)
    .filter(({ otherEdits }) => otherEdits <= MOST_OTHER_EDITS);
  const mistakes = groupByMistake(places)
    .filter(
      (same) => isRepeated(same) || same.some((each) => !each.isOneOff && each.otherEdits <= MOST_OTHER_EDITS_ONCE),
    )
    .sort((a, b) => fixesOf(b).length - fixesOf(a).length || b.length - a.length)
    .slice(0, bounds.mistakes);
  const outcomes = await draftEach(context, mistakes, false);
  const drafts = outcomes.filter((outcome) => typeof outcome !== 'string').slice(0, bounds.scars);
  const unused = picked.length - new Set(drafts.flatMap(({ evidence }) => evidence.map(({ ref }) => ref))).size;
  const reason = `No edit there recurs, or sets a habit that the code keeps. ${ASK_AN_AUTHOR}`;
  const declined = [
    ...(unused > 0 ? [{ what: plural(unused, 'fix commit'), reason }] : []),
    ...(missing > 0
      ? [{ what: `${plural(missing, 'file')} of fix commits`, reason: 'This clone lacks their content.' }]
      : []),
  ];
  return { drafts, declined };
}

/** The clearest first: each doubling of the files costs half a point. Of equals, the latest. */
async function pickFixes({ past, catalog }: LearnContext): Promise<CodeCommit[]> {
  return (await past.commits())
    .filter(({ message }) => fixScore(message) > 0)
    .map((commit) => ({ commit, changes: editedCode(commit, catalog.config) }))
    .filter(({ changes }) => changes.length > 0 && changes.length <= MOST_FILES)
    .map((fix) => ({ ...fix, score: fixScore(fix.commit.message) - Math.log2(fix.changes.length) / 2 }))
    .sort((a, b) => b.score - a.score);
}

async function readAll({ project, cache }: LearnContext, commits: CodeCommit[]): Promise<CommitReading[]> {
  const table = cache.table<CommitReading>('fixes');
  const keyOf = ({ commit, changes }: CodeCommit): string => [commit.id, ...changes.map(({ path }) => path)].join(' ');
  const unread = commits.filter((each) => !table.get(keyOf(each)));
  const fresh = await inThreads(readingFixes, project, undefined, unread);
  return commits.map((each) => {
    const reading = table.get(keyOf(each)) ?? (fresh[unread.indexOf(each)] as CommitReading);
    if (unread.includes(each) && reading.missing === 0) table.set(keyOf(each), reading);
    return reading;
  });
}
