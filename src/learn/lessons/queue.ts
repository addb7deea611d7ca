// One queue for the lessons of every source.
import { type Problem, ScarsError } from '../../errors.js';
import type { Scar } from '../../scar/types.js';
import { safeLine } from '../../syntax/secrets.js';
import { type LearnContext, readSources } from '../learner.js';
import { type Decisions, declineKey } from '../proposals/decision-file.js';
import { failureLessons } from './failures.js';
import { fixLessons } from './fixes.js';
import { gapLessons } from './gaps.js';
import { instructionLessons } from './instructions.js';
import { type Lesson, type LessonSource, scarsFor } from './lesson.js';
import { promptLessons } from './prompts.js';
import { reviewLessons } from './reviews.js';

const SOURCES: readonly LessonSource[] = [
  promptLessons,
  instructionLessons,
  reviewLessons,
  failureLessons,
  gapLessons,
  fixLessons,
];

export interface LessonStanding {
  status: 'open' | 'covered' | 'declined';
  /** The scars that came from it. With an open lesson, they answer only a part of it, or an earlier text. */
  scars: Scar[];
  /** Why it was declined. */
  reason?: string;
}

/** Most valuable first. With no source named, all are read. */
export async function listLessons(context: LearnContext, problems: Problem[]): Promise<Lesson[]> {
  const lessons = (await readSources(SOURCES, context, problems, (source) => source.list(context, problems))).flat();
  return [...new Map(lessons.map((lesson) => [lesson.id, lesson])).values()].sort((a, b) => b.worth - a.worth);
}

/** Gives a function that finds a lesson by its id, and throws a `ScarsError` when there is none. */
export function lessonFinder(context: LearnContext): (id: string) => Promise<Lesson> {
  const listed = new Map<LessonSource, Promise<Lesson[]>>();
  const findIn = async (source: LessonSource, id: string): Promise<Lesson | undefined> => {
    if (source.find) return source.find(id, context);
    if (!listed.has(source)) listed.set(source, source.list(context, []));
    return (await listed.get(source))?.find((lesson) => lesson.id === id);
  };
  return async (written) => {
    const id = written.trim().toLowerCase();
    const source = SOURCES.find(({ prefix }) => id.startsWith(`${prefix}-`));
    const lesson = source && (await findIn(source, id));
    if (lesson) return lesson;
    throw new ScarsError(`There is no lesson "${safeLine(written)}".`, '`scars lessons` lists them with their ids.');
  };
}

export function standingOf(lesson: Lesson, all: readonly Scar[], decisions: Decisions): LessonStanding {
  const { scars, isCovered } = scarsFor(lesson, all);
  const declined = decisions[declineKey(lesson)];
  if (isCovered) return { status: 'covered', scars };
  return declined ? { status: 'declined', scars, reason: declined.reason } : { status: 'open', scars };
}
