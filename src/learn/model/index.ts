// The user's own agent drafts what the sources declined. Its drafts are proven and replayed like any other.
import { messageOf, ScarsError } from '../../errors.js';
import type { Model } from '../../hosts/model.js';
import type { Scar } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';
import { safeQuote } from '../../syntax/secrets.js';
import { newEvidence } from '../cover.js';
import { lessonKey, readDecisions, recordUncheckable } from '../decisions.js';
import type { Declined, ScarDraft } from '../draft.js';
import { noiseOf, otherHits } from '../noise.js';
import { proveDraft } from '../proof.js';
import type { Harvest, LearnContext } from '../source.js';
import { ANSWER, type Answer, INSTRUCTIONS, toSource } from './question.js';

/** Each question is paid for by the user. */
const MOST_LESSONS = 12;
const MOST_TRIES = 3;
const LESSON_CHARS = 12_000;
const FAULT_CHARS = 1500;
const HITS_FED_BACK = 5;

interface Attempt {
  declined: Declined;
  lesson: NonNullable<Declined['lesson']>;
  answer?: Answer;
  /** What was wrong with the last answer. */
  fault?: string;
  /** The last draft that passed its examples. */
  proven?: { source: ScarSource; scar: Scar };
  done?: boolean;
}

/** The result's `declined` takes the place of the list that was given. */
export async function draftWithModel(
  model: Model,
  declined: readonly Declined[],
  context: LearnContext,
  onProgress?: (status: string) => void,
): Promise<Harvest> {
  const open = openLessons(declined, context);
  const attempts = open.slice(0, MOST_LESSONS);
  const problems = [];
  try {
    for (let round = 1; round <= MOST_TRIES; round++) {
      const waiting = attempts.filter(({ done }) => !done);
      for (const [index, attempt] of waiting.entries()) {
        onProgress?.(`Asking the model: lesson ${index + 1} of ${waiting.length}, try ${round}`);
        await ask(model, attempt);
        const isHopeless = !attempt.proven && (attempt.done || round === MOST_TRIES);
        if (isHopeless) recordUncheckable(context.project, attempt.lesson.evidence);
      }
      await replay(waiting, context);
    }
  } catch (error) {
    // What has been paid for is kept.
    if (!(error instanceof ScarsError) || !attempts.some(({ proven }) => proven)) throw error;
    problems.push({ file: '--model', message: messageOf(error) });
  }
  const unasked = `The model is asked about ${MOST_LESSONS} lessons in one run. The next run goes on from there.`;
  const remarks = new Map(
    open.map((attempt) => [attempt.declined, attempts.includes(attempt) ? remarkOn(attempt) : unasked]),
  );
  const drafted = new Set(attempts.flatMap((attempt) => (attempt.proven ? attempt.declined : [])));
  return {
    drafts: attempts.flatMap(toDraft),
    declined: declined
      .filter((each) => !drafted.has(each))
      .map((each) => ({ ...each, reason: `${each.reason} ${remarks.get(each) ?? ''}`.trim() })),
    problems,
  };
}

/** Those that no scar came from, and that no earlier run has paid for and settled. */
function openLessons(declined: readonly Declined[], { project, catalog, options }: LearnContext): Attempt[] {
  const known = catalog.scars.flatMap(({ evidence }) => evidence);
  const settled = new Set(options.again ? [] : Object.values(readDecisions(project)).map((each) => each?.lesson));
  const isOpen = ({ evidence }: Attempt['lesson']): boolean =>
    newEvidence(evidence, known).length === evidence.length && !settled.has(lessonKey(evidence));
  return declined.flatMap((each) =>
    each.lesson && isOpen(each.lesson) ? { declined: each, lesson: each.lesson } : [],
  );
}

async function ask(model: Model, attempt: Attempt): Promise<void> {
  const { lesson, answer, fault } = attempt;
  const parts = [
    `<lesson source="${lesson.source}">\n${safeQuote(lesson.text, LESSON_CHARS)}\n</lesson>`,
    answer && `Your last answer:\n${JSON.stringify(answer)}`,
    fault && `It was not accepted. ${fault}`,
  ];
  attempt.answer = await model({
    instructions: INSTRUCTIONS,
    input: parts.filter(Boolean).join('\n\n'),
    schema: ANSWER,
  });
  attempt.fault = undefined;
  if (attempt.answer?.checkable === false) {
    attempt.done = true;
    attempt.proven = undefined;
    return;
  }
  const source = attempt.answer ? toSource(attempt.answer) : 'The answer was not JSON of the given form.';
  const proof = typeof source === 'string' ? { scar: undefined, fault: source } : proveDraft(source);
  if (proof.scar && typeof source !== 'string') attempt.proven = { source, scar: proof.scar };
  else attempt.fault = safeQuote(proof.fault ?? '', FAULT_CHARS);
}

/** One pass over history for all the drafts of a round. A noisy one goes back with what it flagged. */
async function replay(attempts: readonly Attempt[], { past }: LearnContext): Promise<void> {
  const fresh = attempts.filter(({ proven, fault }) => proven && !fault);
  const replays = await past.replay(
    fresh.flatMap(({ proven }) => proven?.scar ?? []),
    'commit',
  );
  for (const [index, result] of replays.entries()) {
    const attempt = fresh[index] as Attempt;
    const noise = await noiseOf(result, attempt.lesson, past);
    const samples = otherHits(result, attempt.lesson.mistake).slice(0, HITS_FED_BACK);
    const lines = samples.map(({ path, code }) => `${path ?? 'message'}: ${code}`);
    attempt.done = noise === undefined;
    attempt.fault =
      noise && `${noise} Narrow it, so that it passes over those of these that are fine:\n${lines.join('\n')}`;
  }
}

function toDraft({ proven, lesson: { source, evidence, mistake } }: Attempt): ScarDraft[] {
  const reason = 'A model drafted this check, and it passed its own examples.';
  return proven ? [{ kind: 'check', scar: proven.source, source, evidence, mistake, reason }] : [];
}

function remarkOn({ answer, fault }: Attempt): string {
  if (answer?.checkable === false) return `The model found no check either: ${safeQuote(answer.reason, FAULT_CHARS)}`;
  return fault ? `The model's draft was not accepted. ${fault}` : '';
}
