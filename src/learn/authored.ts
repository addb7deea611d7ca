// A draft that an agent or a person wrote, joined to its lesson.
import { ScarsError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { topicOf } from '../notice/retro/cluster.js';
import { termsOf } from '../notice/retro/signals/terms.js';
import { readText } from '../project/files.js';
import { blameLines } from '../project/git/blame.js';
import type { Project } from '../project/project.js';
import { isValidId } from '../project/scar-files.js';
import { setKey } from '../scar/edit.js';
import { idOf, parseScar } from '../scar/parse.js';
import type { Evidence, Scar } from '../scar/types.js';
import { toId } from '../scar/write.js';
import { dayOf } from '../syntax/dates.js';
import { join, resolve } from '../syntax/paths.js';
import type { WrittenDraft } from './draft.js';
import type { LearnContext, SourceOptions } from './learner.js';
import { lessonOfCommit } from './lessons/fixes.js';
import { type Lesson, lessonIdOf, markOf } from './lessons/lesson.js';
import { lessonFinder } from './lessons/queue.js';

export interface DraftOptions extends Pick<SourceOptions, 'cwd' | 'env' | 'commit' | 'commits' | 'days' | 'all'> {
  /** Scar files. Each may name its own lesson, as in `evidence: { lesson: ID }`. */
  drafts: readonly string[];
  /** The lesson of all of them. `commit` names a fix in its place. */
  lesson?: string;
}

const REASONS: Record<Lesson['source'], string> = {
  instructions: 'Your instructions say so.',
  transcript: 'It went wrong in a conversation.',
  commit: 'A commit had to fix it.',
  pr: 'A reviewer asked for it.',
  ci: 'CI caught it.',
  gap: 'It slipped through before.',
  manual: 'It was drafted without a lesson.',
};

/** It throws a `ScarsError` for a file or a lesson that is not there. A file that does not parse is for the proof. */
export async function readDrafts(context: LearnContext, options: DraftOptions): Promise<WrittenDraft[]> {
  const { project } = context;
  if (options.lesson !== undefined && options.commit !== undefined)
    throw new ScarsError('--lesson and --commit exclude each other.', 'Give one of them.');
  const find = lessonFinder(context);
  const ofCommit = options.commit === undefined ? undefined : await lessonOfCommit(context, options.commit);
  const shared = options.lesson === undefined ? ofCommit : await find(options.lesson);
  const drafts: WrittenDraft[] = [];
  for (const name of options.drafts) {
    const markdown = readText(resolve(project.cwd, name), LIMITS.scarBytes);
    if (typeof markdown !== 'string')
      throw new ScarsError(`${name} does not exist, or is not a text file.`, 'Name a scar file that you have drafted.');
    const { scar } = parseScar(markdown, `/drafts/${idOf(name)}.md`);
    // An entry that holds only a lesson's id asks for that lesson's evidence.
    const named = new Set(
      scar?.evidence.flatMap(({ lesson, source }) => (lesson && !source ? lessonIdOf(lesson) : [])),
    );
    const lessons = shared ? [shared] : [];
    for (const id of named) if (id !== shared?.id) lessons.push(await find(id));
    const own = scar?.evidence.filter(({ lesson, source }) => source || !lesson) ?? [];
    const bare = named.size > 0 ? setKey(markdown, 'evidence', undefined) : markdown;
    drafts.push(withLessons(project, { id: idOf(name), markdown: bare, scar, own }, lessons));
  }
  return drafts;
}

interface Authored {
  id: string;
  markdown: string;
  scar: Scar | undefined;
  /** The evidence that its author gave. */
  own?: Evidence[];
}

/** The draft is tried on the real mistake of each of its lessons. */
export function withLessons(project: Project, authored: Authored, lessons: readonly Lesson[]): WrittenDraft {
  const { id, markdown, scar, own = [] } = authored;
  const source = lessons[0]?.source ?? own[0]?.source ?? 'manual';
  return {
    kind: 'check',
    id: isValidId(id) ? id : toId(id),
    markdown,
    source,
    reason: REASONS[source],
    evidence: [...lessons.flatMap((lesson) => evidenceFor(project, lesson, scar)), ...own],
    incidents: lessons.flatMap((lesson) => {
      const { incident } = lesson.study();
      return incident ? { ...incident, lesson: lesson.id } : [];
    }),
  };
}

function evidenceFor(project: Project, lesson: Lesson, scar: Scar | undefined): Evidence[] {
  const [first, ...others] =
    lesson.source === 'instructions' ? [dated(project, statementFor(lesson, scar))] : lesson.evidence;
  return [{ ...first, lesson: markOf(lesson) }, ...others];
}

/** Of a section's statements, the one that shares the most words with the draft. */
function statementFor({ evidence }: Lesson, scar: Scar | undefined): Evidence {
  const topic = (text = ''): string[] => topicOf(termsOf(text.replaceAll('`', ' ')).join(' '));
  const words = new Set([scar?.title, scar?.message].flatMap(topic));
  const fit = ({ quote }: Evidence): number => {
    const terms = topic(quote);
    return terms.filter((term) => words.has(term)).length / Math.sqrt(terms.length || 1);
  };
  return evidence.reduce((best, entry) => (fit(entry) > fit(best) ? entry : best));
}

/** What was done before a rule was written is no breach of it. */
function dated(project: Project, statement: Evidence): Evidence {
  const [, file = '', line = ''] = /^(.*):(\d+)$/.exec(statement.ref ?? '') ?? [];
  const origin = project.git && blameLines(join(project.root, file), [Number(line)], project.env).get(Number(line));
  return { ...(origin && { date: dayOf(origin.time) }), ...statement };
}
