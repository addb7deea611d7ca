// `learn --model`: the user's own agent works through the queue unattended, with the same briefs and proofs.
import { messageOf, type Problem, ScarsError } from '../../errors.js';
import type { Model } from '../../hosts/model.js';
import type { Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import type { Addition, Declined, WrittenDraft } from '../draft.js';
import { type LearnContext, namedSources } from '../learner.js';
import { briefOf } from '../lessons/brief.js';
import { type Lesson, markOf } from '../lessons/lesson.js';
import { lessonFinder, listLessons, standingOf } from '../lessons/queue.js';
import { promptPages } from '../lessons/typed.js';
import { readDraft } from '../proof/examples.js';
import { readDecisions } from '../proposals/decision-file.js';
import { recordDecline } from '../proposals/decisions.js';
import { keepAnswers, readAnswers } from './answers.js';
import { draftFor, MOST_TRIES, toWrittenDraft } from './draft.js';
import { CHOOSING, CHOSEN_PROMPTS } from './question.js';

export interface ModelPlan {
  /** How many lessons are open, and how many of them this run asks about. */
  open: number;
  lessons: number;
  /** Each is paid for by the user's account. */
  questions: { least: number; most: number };
}

export interface ModelOptions {
  /** The most lessons that `model` is asked about in one run. Default: 12. */
  limit?: number;
  /** Called before the first question. With false, none is asked. */
  onPlan?: (plan: ModelPlan) => boolean | undefined | Promise<boolean | undefined>;
}

interface ModelRun extends ModelOptions {
  builtIn: readonly (WrittenDraft | Addition)[];
  /** Is added to. */
  problems: Problem[];
}

const LESSONS_PER_RUN = 12;
const PROMPT_PAGES_PER_RUN = 3;

export async function draftWithModel(
  model: Model,
  context: LearnContext,
  { builtIn, problems, limit = LESSONS_PER_RUN, onPlan }: ModelRun,
): Promise<{ drafts: WrittenDraft[]; declined: Declined[] }> {
  const { project, options } = context;
  const scars = [...context.catalog.scars, ...builtIn.flatMap(asScar)];
  const standingNow = (lesson: Lesson) => standingOf(lesson, scars, options.again ? {} : readDecisions(project));
  const { lessons: listed, pages } = await readQueue(context, problems);
  const openLessons = async (): Promise<Lesson[]> =>
    [...(await chosenPrompts(context, listed, pages.flat())), ...listed].filter(
      (each) => standingNow(each).status === 'open',
    );
  const answers = readAnswers(project);
  const isUnasked = (lesson: Lesson): boolean => options.again === true || !answers.drafts[markOf(lesson)];
  const unread = pages.filter((page) => page.some(({ id }) => !(id in answers.prompts))).slice(0, PROMPT_PAGES_PER_RUN);
  const plan = planOf((await openLessons()).filter(isUnasked).length, unread.length, limit);
  const declined: Declined[] = [];
  try {
    const goesAhead = plan.questions.most > 0 && (await onPlan?.(plan)) !== false;
    for (const page of goesAhead ? unread : []) await choosePrompts(model, context, page);
    const due = goesAhead ? (await openLessons()).filter(isUnasked).slice(0, limit) : [];
    for (const [index, lesson] of due.entries()) {
      options.onProgress?.(`Asking the model about lesson ${index + 1} of ${due.length}`);
      const brief = briefOf(lesson, standingNow(lesson), lesson.study());
      const { drafts, reason } = await draftFor(model, context, lesson, brief);
      keepAnswers(project, { drafts: { [markOf(lesson)]: drafts } });
      if (drafts.length > 0) continue;
      declined.push({ what: `${lesson.id}: ${lesson.title}`, reason: `The model gave no scar. ${reason}` });
      await recordDecline(project, lesson, `The model gave no scar. ${reason}`);
    }
  } catch (error) {
    if (!(error instanceof ScarsError) || Object.keys(readAnswers(project).drafts).length === 0) throw error;
    problems.push({ file: '--model', message: `${messageOf(error)} Its answers so far are kept.` });
  }
  const [{ drafts: kept }, open] = [readAnswers(project), await openLessons()];
  const left = open.filter((lesson) => !kept[markOf(lesson)]).length;
  if (left > 0)
    declined.push({ what: plural(left, 'open lesson'), reason: 'The next run with --model goes on to these.' });
  const drafts = open.flatMap(
    (lesson) => kept[markOf(lesson)]?.map((each) => toWrittenDraft(project, each, lesson)) ?? [],
  );
  return { drafts, declined };
}

type Prompts = { id: string; text: string }[];

async function readQueue(context: LearnContext, problems: Problem[]): Promise<{ lessons: Lesson[]; pages: Prompts[] }> {
  const named = namedSources(context.options);
  const pages = named.length === 0 || named.includes('transcripts') ? await promptPages(context, problems) : [];
  return {
    lessons: await listLessons(context, problems),
    pages: pages.map((page) => page.flatMap(({ prompts }) => prompts)),
  };
}

function planOf(open: number, pages: number, limit: number): ModelPlan {
  const lessons = Math.min(open, limit);
  // The prompts may bring more lessons.
  const most = pages + MOST_TRIES * (pages > 0 ? limit : lessons);
  return { open, lessons, questions: { least: pages + lessons, most } };
}

/** No cue decides which prompts the model sees. */
async function choosePrompts(model: Model, { project }: LearnContext, page: Prompts): Promise<void> {
  const input = page.map(({ id, text }) => `${id} ${text}`).join('\n');
  const answer = await model({ instructions: CHOOSING, input, schema: CHOSEN_PROMPTS });
  if (answer)
    keepAnswers(project, { prompts: Object.fromEntries(page.map(({ id }) => [id, answer.ids.includes(id)])) });
}

async function chosenPrompts(context: LearnContext, listed: readonly Lesson[], prompts: Prompts): Promise<Lesson[]> {
  const chosen = readAnswers(context.project).prompts;
  const ids = prompts.flatMap(({ id }) => (chosen[id] && !listed.some((lesson) => lesson.id === id) ? id : []));
  return Promise.all([...new Set(ids)].map(lessonFinder(context)));
}

/** What a built-in learner has drafted counts as there, so that the model is not paid to draft it again. */
function asScar(draft: WrittenDraft | Addition): Scar[] {
  const { scar } = 'markdown' in draft ? readDraft(draft.markdown, draft.id) : {};
  return scar && scar.triggers.length > 0 ? [{ ...scar, evidence: draft.evidence }] : [];
}
