import { UNTRUSTED } from '../learn/lessons/brief.js';
import { describeStale } from '../learn/lessons/citations.js';
import type { Coverage, LessonsResult, ListedLesson } from '../learn/lessons/index.js';
import type { PromptsPage } from '../learn/lessons/typed.js';
import { groupBy } from '../syntax/groups.js';
import { plural } from '../syntax/text.js';
import { problemLines } from './common.js';
import { fit, spaced, table } from './layout.js';
import type { Style } from './style.js';

const PAGE_ROWS = 100;
const TITLE_WIDTH = 90;
const ORIGINS: Record<ListedLesson['source'], string> = {
  instructions: 'instruction files',
  transcript: 'conversations',
  commit: 'fixes',
  pr: 'reviews',
  ci: 'CI',
  gap: 'gaps',
  manual: 'you',
};

export function formatLessons({ lessons, coverage, stale, problems }: LessonsResult, style: Style, page = 1): string[] {
  const count = (status: ListedLesson['status']): number => lessons.filter((each) => each.status === status).length;
  const open = lessons.filter(({ status }) => status === 'open');
  const rows = open.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((lesson) => rowOf(lesson, style));
  const more = open.length > page * PAGE_ROWS ? ` --page ${page + 1} shows more.` : '';
  const next = open.length > 0 ? ` \`scars lessons ID\` prints a brief.${more}` : '';
  const summary = `${plural(open.length, 'open lesson')}, ${count('covered')} covered, ${count('declined')} declined.${next}`;
  const notices = stale.map((citation) => `${style.yellow('changed')} ${style.plain(describeStale(citation))}`);
  return spaced([
    table(rows),
    [...notices, ...problemLines(problems, style), summary],
    table(coverage.map((file) => [style.plain(file.file), describeCoverage(file)])),
  ]);
}

export function formatWaiting({ lessons }: LessonsResult, style: Style): string[] {
  const open = lessons.filter(({ status }) => status === 'open');
  if (open.length === 0) return ['No lesson waits yet. When you correct your agent, that becomes one.'];
  const counts = groupBy(open, ({ source }) => source).map(
    (group) => `${group.length} from ${ORIGINS[group[0].source]}`,
  );
  return [
    `${style.bold(`${plural(open.length, 'lesson waits', 'lessons wait')}:`)} ${counts.join(', ')}.`,
    `To make scars of them, type this in your agent: ${style.bold('Use the scars-learn skill')}`,
  ];
}

export function formatPrompts({ page, pages, conversations, problems }: PromptsPage, style: Style): string[] {
  const blocks = conversations.map(({ id, date, prompts }) => [
    style.bold(`${date} ${id}`),
    ...prompts.map((prompt) => `${style.dim(prompt.id)} ${style.plain(prompt.text)}`),
  ]);
  const end = `Page ${page} of ${pages}. Each id is a lesson: \`scars lessons ID\` shows what came before and after.`;
  if (blocks.length === 0) return [...problemLines(problems, style), 'No conversation of this project was found.'];
  return spaced([[UNTRUSTED], ...blocks, [...problemLines(problems, style), end]]);
}

function rowOf({ id, source, ref, title, scars }: ListedLesson, style: Style): string[] {
  const place = source === 'instructions' ? `${style.cyan(ref)} ` : '';
  const known = scars.length > 0 ? style.dim(`  (has ${scars.join(', ')})`) : '';
  return [id, place + style.plain(fit(title, TITLE_WIDTH)) + known];
}

function describeCoverage({ enforced, reminded, prose, open }: Coverage): string {
  return `${enforced} enforced, ${reminded} reminded, ${prose} left as prose, ${open} open`;
}
