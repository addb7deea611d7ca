// Drafts scars from changes that mended a mistake. The way from a fix to a draft:
//   read.ts      compares the two syntax trees. Each edit of a known shape (shapes/) is a mistake, with patterns.
//   today.ts     counts how often today's code still makes the mistake, and how often it does it right.
//   evidence.ts  drops the patterns that those counts do not back.
//   compose.ts   writes out the widest of the rest, for the proof.
import { safeLine } from '../../syntax/secrets.js';
import { plural } from '../../syntax/text.js';
import type { ScarDraft } from '../draft.js';
import type { Harvest, LearnContext } from '../learner.js';
import { compose } from './compose.js';
import { doubtAbout, YOUNG_COMMITS } from './evidence.js';
import { canTeach, type Fix } from './fix.js';
import { quoted } from './forms.js';
import { type FixReading, groupByMistake, readFix, type SameMistake } from './read.js';
import { countToday, isGone } from './today.js';

/** A fix that seems to mend more is a rewrite. */
const MOST_MISTAKES_PER_FIX = 3;
const LABEL_CHARS = 200;
const GONE = 'The old name is no longer in the project, so it cannot come back.';
const NO_EXAMPLE = 'No rule tells the mistake from the fix, once both are cut down to an example.';
export const ASK_AN_AUTHOR = 'Your agent may see a rule in it: ask it to use the scars-learn skill.';

/** For fixes that the user named. Pass all at once: they share one pass over the project and one over its history. */
export async function draftsFromFixes(context: LearnContext, fixes: readonly Fix[]): Promise<Harvest> {
  const { drafts, declined }: Harvest = { drafts: [], declined: [] };
  const decline = ([{ title, path, line }]: SameMistake, reason: string): void => {
    declined.push({ what: `${safeLine(title, LABEL_CHARS)} (${path}:${line})`, reason });
  };
  const places = fixes.flatMap((fix) => {
    const reading = readFix({ ...fix, files: fix.files.filter(({ path }) => canTeach(path, context.catalog.config)) });
    const mistakes = groupByMistake(reading.mistakes).sort((a, b) => weightOf(b) - weightOf(a));
    if (mistakes.length === 0)
      declined.push({ what: `${fix.name}: ${safeLine(fix.subject, LABEL_CHARS)}`, reason: whyNoMistake(reading) });
    for (const mistake of mistakes.slice(MOST_MISTAKES_PER_FIX))
      decline(mistake, `One fix gives at most ${MOST_MISTAKES_PER_FIX} scars.`);
    return mistakes.slice(0, MOST_MISTAKES_PER_FIX).flat();
  });
  const mistakes = groupByMistake(places);
  for (const [index, outcome] of (await draftEach(context, mistakes, true)).entries()) {
    if (typeof outcome === 'string') decline(mistakes[index] as SameMistake, outcome);
    else drafts.push(outcome);
  }
  return { drafts, declined };
}

/** For each mistake a draft, or the reason for none. `isVouched`: the user named its fix. */
export async function draftEach(
  context: LearnContext,
  mistakes: readonly SameMistake[],
  isVouched: boolean,
): Promise<(ScarDraft | string)[]> {
  const young = mistakes.length > 0 && (await context.past.commits()).length < YOUNG_COMMITS;
  return (await countToday(context, mistakes)).map((patterns) => {
    const doubts = patterns.map((pattern) => doubtAbout(pattern, young, isVouched));
    const backed = patterns.filter((_, index) => !doubts[index]);
    if (!backed[0]) return `${doubts[0]} ${ASK_AN_AUTHOR}`;
    if (!(young && isVouched) && isGone(context, backed[0].fixed)) return GONE;
    return backed.map(compose).find(Boolean) ?? `${NO_EXAMPLE} ${ASK_AN_AUTHOR}`;
  });
}

/** What a fix is about: an edit that it repeats, that its subject names, or that is seldom one place's logic. */
function weightOf(places: SameMistake): number {
  const [{ subject, fix, isOneOff }] = places;
  return Math.log2(places.length) + Number(subject !== undefined && fix.subject.includes(subject)) + Number(!isOneOff);
}

function whyNoMistake({ others, isRedeclaration }: FixReading): string {
  if (isRedeclaration) return 'It renames something or changes its parameters, so the old use cannot come back.';
  const first = others.find(({ before }) => before) ?? others[0];
  if (!first) return 'It changes no code that scars can read, apart from tests, imports, comments and generated files.';
  const [before, after] = [first.before, first.after].map((code) => code && quoted(safeLine(code, LABEL_CHARS)));
  const change = before && after ? `${before} became ${after}` : before ? `it removes ${before}` : `it adds ${after}`;
  const more = others.length > 1 ? `, and ${plural(others.length - 1, 'other edit')}` : '';
  return `No plain mistake shows in it (${change} at ${first.path}:${first.line}${more}). ${ASK_AN_AUTHOR}`;
}
