// `scars lessons`: the queue, one lesson's brief, declining one, and everything that the user typed.
import { distinctProblems, type Problem, ScarsError } from '../../errors.js';
import { displayProblems } from '../../project/scars.js';
import { isNote } from '../../scar/types.js';
import { groupBy } from '../../syntax/groups.js';
import { type LearnContext, openContext, type SourceOptions } from '../learner.js';
import { readDecisions } from '../proposals/decision-file.js';
import { recordDecline } from '../proposals/decisions.js';
import { briefOf } from './brief.js';
import { type StaleCitation, staleCitations } from './citations.js';
import type { Lesson } from './lesson.js';
import { type LessonStanding, lessonFinder, listLessons, standingOf } from './queue.js';

export type LessonsOptions = Omit<SourceOptions, 'again'>;

export interface ListedLesson extends Pick<Lesson, 'id' | 'source' | 'ref' | 'title'> {
  status: LessonStanding['status'];
  /** The ids of the scars that came from it. */
  scars: string[];
  /** Why it was declined. */
  reason?: string;
}

/** What has become of the sections of one instruction file. */
export interface Coverage {
  file: string;
  enforced: number;
  /** Only a reminder or a note came from them. */
  reminded: number;
  /** Declined, and so left as prose. */
  prose: number;
  open: number;
}

export interface LessonsResult {
  /** The open ones first, and of those the most valuable first. */
  lessons: ListedLesson[];
  coverage: Coverage[];
  /** The scars whose instruction has changed or gone since they were drafted. */
  stale: StaleCitation[];
  problems: Problem[];
}

export interface LessonBrief extends ListedLesson {
  /** Markdown. It quotes other people's text, with secrets masked. */
  brief: string;
}

export async function lessons(options: LessonsOptions = {}): Promise<LessonsResult> {
  const context = await openContext(options);
  const { project, catalog } = context;
  const problems = [...catalog.problems];
  const decisions = readDecisions(project);
  const rows = (await listLessons(context, problems)).map((lesson) => ({
    lesson,
    standing: standingOf(lesson, catalog.scars, decisions),
  }));
  const listed = rows.map(({ lesson, standing }) => toListed(lesson, standing));
  return {
    lessons: listed.sort((a, b) => Number(b.status === 'open') - Number(a.status === 'open')),
    coverage: coverageOf(rows),
    stale: staleCitations(project, catalog.scars),
    problems: displayProblems(project, distinctProblems(problems)),
  };
}

/** It throws a `ScarsError` when an id names no lesson. */
export async function lessonBriefs(options: LessonsOptions & { ids: readonly string[] }): Promise<LessonBrief[]> {
  const context = await openContext(options);
  const shown = new Set<string>();
  return (await Promise.all(options.ids.map(lessonFinder(context)))).map((lesson) => {
    const standing = standingNow(context, lesson);
    // What is said of the project as a whole is said once.
    const parts = lesson.study().parts.filter(({ text, isGeneral }) => !isGeneral || !shown.has(text));
    for (const { text } of parts) shown.add(text);
    return { ...toListed(lesson, standing), brief: briefOf(lesson, standing, { parts }) };
  });
}

/** Closes lessons in this clone, until their text changes. */
export async function declineLessons(
  options: LessonsOptions & { ids: readonly string[]; reason: string },
): Promise<ListedLesson[]> {
  if (options.reason.trim() === '')
    throw new ScarsError('--decline needs a reason.', 'Say why no scar fits, as in --decline "It takes judgement."');
  const context = await openContext(options);
  const found = await Promise.all(options.ids.map(lessonFinder(context)));
  for (const lesson of found) await recordDecline(context.project, lesson, options.reason);
  return found.map((lesson) => toListed(lesson, standingNow(context, lesson)));
}

function standingNow({ project, catalog }: LearnContext, lesson: Lesson): LessonStanding {
  return standingOf(lesson, catalog.scars, readDecisions(project));
}

function toListed({ id, source, ref, title }: Lesson, { status, scars, reason }: LessonStanding): ListedLesson {
  return { id, source, ref, title, status, scars: scars.map((scar) => scar.id), ...(reason && { reason }) };
}

function coverageOf(rows: readonly { lesson: Lesson; standing: LessonStanding }[]): Coverage[] {
  const fileOf = ({ source, ref }: Lesson) => (source === 'instructions' ? ref.replace(/:\d+$/, '') : undefined);
  const fateOf = ({ status, scars }: LessonStanding): Exclude<keyof Coverage, 'file'> => {
    const inForce = scars.filter(({ level }) => level !== 'off');
    if (status === 'open') return 'open';
    if (inForce.length === 0) return 'prose';
    return inForce.every((scar) => isNote(scar) || scar.once) ? 'reminded' : 'enforced';
  };
  const files = groupBy(rows, ({ lesson }) => fileOf(lesson)).map((sections) => {
    const coverage = { file: fileOf(sections[0].lesson) ?? '', enforced: 0, reminded: 0, prose: 0, open: 0 };
    for (const { standing } of sections) coverage[fateOf(standing)]++;
    return coverage;
  });
  return files.sort((a, b) => a.file.localeCompare(b.file));
}
