// `scars lessons --prompts`: all that the user typed is small enough to read, so no cue has to choose from it.
import { type Problem, ScarsError } from '../../errors.js';
import { idOfPrompt } from '../../notice/retro/lesson-ids.js';
import { displayProblems } from '../../project/scars.js';
import { dayOf } from '../../syntax/dates.js';
import { oneLine, plural } from '../../syntax/text.js';
import { type LearnContext, openContext } from '../learner.js';
import { conversationsOf } from './conversations.js';
import type { LessonsOptions } from './index.js';

export interface PromptsPage {
  page: number;
  pages: number;
  /** Latest first. Each prompt's id is a lesson's. A long conversation may go on on the next page. */
  conversations: { id: string; date: string; prompts: { id: string; text: string }[] }[];
  problems: Problem[];
}

/** Agents cut a command's output at about 30,000 characters, and each prompt costs some for its id and its JSON. */
const PAGE_CHARS = 24_000;
const CHARS_PER_PROMPT = 80;

export async function typedPrompts(options: LessonsOptions & { page?: number } = {}): Promise<PromptsPage> {
  const { page = 1 } = options;
  const context = await openContext(options);
  const problems: Problem[] = [];
  const pages = await promptPages(context, problems);
  const conversations = pages[page - 1];
  if (!conversations)
    throw new ScarsError(`There is no page ${page}: the prompts fill ${plural(pages.length, 'page')}.`);
  return { page, pages: pages.length, conversations, problems: displayProblems(context.project, problems) };
}

export async function promptPages(context: LearnContext, problems: Problem[]): Promise<PromptsPage['conversations'][]> {
  let page: PromptsPage['conversations'] = [];
  const pages = [page];
  let room = PAGE_CHARS;
  for (const conversation of await conversationsOf(context, problems)) {
    const { id, start, moments } = conversation;
    for (const moment of moments.filter((each) => each.kind === 'prompt')) {
      const { text } = moment;
      if (room <= 0) {
        [page, room] = [[], PAGE_CHARS];
        pages.push(page);
      }
      if (page.at(-1)?.id !== id) page.push({ id, date: dayOf(start), prompts: [] });
      page.at(-1)?.prompts.push({ id: idOfPrompt({ conversation, moment }), text: oneLine(text) });
      room -= text.length + CHARS_PER_PROMPT;
    }
  }
  return pages;
}
