import { setImmediate } from 'node:timers/promises';
import type { Config } from '../../project/config.js';
import type { RawChange } from '../../project/git/changes.js';
import { tryGit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import type { Commit } from '../../prove/rewind/log.js';
import { plural } from '../../syntax/text.js';
import type { Declined } from '../draft.js';
import type { LearnContext, Learner } from '../source.js';
import { choose } from './choose.js';
import { editedCode, readFixes } from './commits.js';
import { fixesOf } from './compose.js';
import { fixScore } from './fix-messages.js';
import { REACH } from './mistake.js';
import { createQueries, type Queries } from './queries.js';
import { type FixedMistake, type FixReading, readFix } from './read.js';
import { groupByMistake, type SameMistake, type ScopedPattern, scopePatterns } from './scoped-patterns.js';

const BOUNDS = {
  full: { commits: 300, mistakes: 40, scars: 10 },
  quick: { commits: 60, mistakes: 12, scars: 4 },
};
/** A fix that edits more files, or does more other things, is not about any one of its edits. */
const MOST_FILES = 10;
const MOST_OTHER_EDITS = 12;
const FOCUSED_OTHER_EDITS = 1;
const COMMITS_PER_READ = 20;
const GREP_WAIT_MS = 5000;
/** A young project has had little time to repeat either a mistake or its remedy. */
const YOUNG_COMMITS = 50;

/** `learn --history`. Nobody vouches for these commits, so a lesson needs the project's own testimony. */
export const historySource: Learner = {
  option: 'history',
  byDefault: true,
  async find(context) {
    const { project, catalog, past, quick } = context;
    const bounds = quick ? BOUNDS.quick : BOUNDS.full;
    const queries = createQueries();
    const commits = await past.commits();
    const picked = pickFixes(commits, catalog.config).slice(0, bounds.commits);
    const { fixed, focused, missing } = await observe(context, picked, queries);
    const mistakes = groupByMistake(fixed)
      .filter((mistake) => isRepeated(mistake) || mistake.some((each) => focused.has(each) && !each.oneOff))
      .sort((a, b) => weightOf(b) - weightOf(a))
      .slice(0, bounds.mistakes);
    const lists = await scopePatterns({ project, config: catalog.config, queries }, mistakes, true);
    const backed = lists
      .map((options) => options.filter((option) => isBacked(option, commits.length < YOUNG_COMMITS)))
      .filter(([first]) => first !== undefined && !isGone(project, first));
    const choices = await choose(backed.slice(0, bounds.scars * 2), past, queries);
    const chosen = choices.flatMap((choice) => (choice.draft ? [choice] : [])).slice(0, bounds.scars);
    const taught = new Set(chosen.flatMap(({ option }) => fixesOf(option.seen))).size;
    return { drafts: chosen.map(({ draft }) => draft), declined: skipsOf(picked.length - taught, missing) };
  },
};

/** The clearest fixes first; of equals, the latest. */
function pickFixes(commits: readonly Commit[], config: Config): { commit: Commit; changes: RawChange[] }[] {
  return commits
    .filter(({ message }) => fixScore(message) > 0)
    .map((commit) => ({ commit, changes: editedCode(commit, config) }))
    .filter(({ changes }) => changes.length > 0 && changes.length <= MOST_FILES)
    .map((fix) => ({ ...fix, score: fixScore(fix.commit.message) - Math.log2(fix.changes.length) / 2 }))
    .sort((a, b) => b.score - a.score);
}

async function observe(
  { project }: LearnContext,
  picked: ReturnType<typeof pickFixes>,
  queries: Queries,
): Promise<{ fixed: FixedMistake[]; focused: Set<FixedMistake>; missing: number }> {
  const result = { fixed: [] as FixedMistake[], focused: new Set<FixedMistake>(), missing: 0 };
  for (let at = 0; at < picked.length; at += COMMITS_PER_READ) {
    const { fixes, missing } = readFixes(project, picked.slice(at, at + COMMITS_PER_READ));
    result.missing += missing;
    for (const fix of fixes) {
      const reading = readFix(fix, queries);
      // The texts are not needed again, and syntax trees are freed only between turns of the event loop.
      fix.files = [];
      await setImmediate();
      for (const mistake of groupByMistake(reading.fixed)) {
        const others = reading.others.length + reading.fixed.length - mistake.length;
        if (others > MOST_OTHER_EDITS || changesInterface(mistake, reading)) continue;
        result.fixed.push(...mistake);
        if (others <= FOCUSED_OTHER_EDITS) for (const each of mistake) result.focused.add(each);
      }
    }
  }
  return result;
}

function changesInterface([{ subject = '' }]: SameMistake, { retired, reshaped }: FixReading): boolean {
  return retired.has(subject) || reshaped.has(subject);
}

/** A backport or a second try at one place repeats a fix, and not a mistake. */
function isRepeated(seen: SameMistake): boolean {
  const places = new Set(seen.map(({ path, samples }) => `${path} ${samples[0]?.bad}`));
  return places.size > 1 && new Set(fixesOf(seen).map(({ subject }) => subject)).size > 1;
}

function weightOf(mistake: SameMistake): number {
  return (isRepeated(mistake) ? 2 * fixesOf(mistake).length : 0) + Math.log2(mistake.length);
}

/** Whether today's code agrees that the old way is wrong. */
function isBacked({ seen, instances, followed, scope, pattern }: ScopedPattern, isYoung: boolean): boolean {
  const left = instances.length;
  const [{ oneOff, replacesName, lastResort }] = seen;
  if (lastResort) return false;
  if (isYoung) return left <= followed + seen.length + 1;
  if (replacesName && left > Math.max(1, seen.length / 2)) return false;
  // A rule that needs a variable's name describes one place.
  if (isRepeated(seen)) return pattern.reach > REACH.narrow && followed >= 2 && left * 2 <= followed;
  if (oneOff || scope.isLocal || pattern.guess || pattern.reach < REACH.anchor) return false;
  return followed >= 3 && left * 4 <= followed;
}

/** The function that the fix stopped calling was the project's own and has been deleted since, so it cannot come back. */
function isGone(project: Project, { seen: [{ subject = '', replacesName, fix }], instances }: ScopedPattern): boolean {
  const ref = fix.evidence[0]?.ref;
  if (!replacesName || instances.length > 0 || !ref || !/^\w+$/.test(subject)) return false;
  const declarationsAt = (revision: string): string | undefined =>
    tryGit(
      project,
      ['grep', '-l', '-I', '-E', `(def|fn|func|function) (\\([^)]*\\) )?${subject}[(<[]`, revision, '--'],
      {
        accept: [1],
        timeoutMs: GREP_WAIT_MS,
      },
    );
  return declarationsAt('HEAD') === '' && Boolean(declarationsAt(`${ref}^`));
}

function skipsOf(untaught: number, missing: number): Declined[] {
  const lessonless = {
    what: plural(untaught, 'fix commit'),
    reason:
      'No edit there recurs, or sets a habit that the code keeps today. `scars learn --commit REV` looks closer at one.',
  };
  const lacking = { what: `${plural(missing, 'file')} of fix commits`, reason: 'This clone lacks their content.' };
  return [...(untaught > 0 ? [lessonless] : []), ...(missing > 0 ? [lacking] : [])];
}
