// One lesson, from its brief to drafts that the proof does not refute.

import { readsContent } from '../../engine/kinds.js';
import type { Model } from '../../hosts/model.js';
import type { Project } from '../../project/project.js';
import { setKey } from '../../scar/edit.js';
import { parseScar } from '../../scar/parse.js';
import { toId } from '../../scar/write.js';
import { safeQuote } from '../../syntax/secrets.js';
import { normalizeText } from '../../syntax/text.js';
import { withLessons } from '../authored.js';
import type { WrittenDraft } from '../draft.js';
import type { LearnContext } from '../learner.js';
import type { Lesson } from '../lessons/lesson.js';
import { type DraftProof, proveDrafts } from '../proof/index.js';
import { DRAFTS, draftingInstructions } from './question.js';

export const MOST_TRIES = 3;
const MOST_DRAFTS = 12;
const FEEDBACK_CHARS = 12_000;
const SHOWN_HITS = 5;
const ANSWER_AGAIN = 'Answer with all the drafts again: mended, unchanged where they are right, or left out.';

interface Answered {
  id: string;
  file: string;
}

/** `reason` says why there are no drafts. */
export async function draftFor(
  model: Model,
  context: LearnContext,
  lesson: Lesson,
  brief: string,
): Promise<{ drafts: Answered[]; reason: string }> {
  const outcome = { drafts: [] as Answered[], reason: '' };
  let turn: { input: string; lastAnswer?: unknown } = { input: brief };
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const answer = await model({ instructions: draftingInstructions(), ...turn, schema: DRAFTS });
    if (answer?.drafts.length === 0) return { drafts: [], reason: answer.reason };
    const drafts = answer?.drafts.slice(0, MOST_DRAFTS) ?? [];
    const written = drafts.map((draft) => toWrittenDraft(context.project, draft, lesson));
    const { proofs } = await proveDrafts(context, written);
    const standing = drafts.filter((_, index) => proofs[index]?.verdict !== 'refuted');
    if (standing.length > 0) outcome.drafts = standing;
    const faulty = proofs.filter(({ verdict, cautions }) => verdict === 'refuted' || cautions.length > 0);
    // Only a reader can tell whether what a draft matches is the mistake, so its author is shown that once.
    const unread = tries === 0 ? proofs.filter(({ today, replay }) => today.matches + replay.fired > 0) : [];
    if (answer && faulty.length + unread.length === 0) break;
    outcome.reason = answer
      ? faulty.flatMap(({ reasons }) => reasons).join(' ')
      : 'The answer was not of the given form.';
    const found = answer ? [...new Set([...faulty, ...unread])].map(describeProof).join('\n\n') : outcome.reason;
    const feedback = `# What the proof found in your last answer\n\n${safeQuote(found, FEEDBACK_CHARS)}`;
    turn = { input: [brief, feedback, ANSWER_AGAIN].join('\n\n'), lastAnswer: answer };
  }
  return outcome;
}

/** Nobody watched the model write it, so it sets no evidence, and blocks no code. */
export function toWrittenDraft(project: Project, { id, file }: Answered, lesson: Lesson): WrittenDraft {
  let markdown = normalizeText(file);
  const { scar } = parseScar(markdown, '/drafts/draft.md');
  if (scar) markdown = setKey(markdown, 'evidence', undefined);
  if (scar && readsContent(scar) && !scar.once && scar.level !== 'shadow') markdown = setKey(markdown, 'level', 'warn');
  return withLessons(project, { id: toId(id), markdown, scar }, [lesson]);
}

function describeProof({ id, verdict, reasons, cautions, today, near, replay }: DraftProof): string {
  const listed = (lead: string, places: readonly { path: string | null; code: string }[]): string[] =>
    places.slice(0, SHOWN_HITS).map(({ path, code }) => `${lead} ${path ?? 'an action'}: ${code}`);
  return [
    `${id}: ${verdict}. ${[...reasons, ...cautions].join(' ')}`,
    ...listed('It matches', today.samples),
    ...listed('It would have fired on', replay.hits),
    ...listed('It passes over', near),
  ].join('\n');
}
