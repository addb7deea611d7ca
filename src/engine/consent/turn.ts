// What the user has said in this turn: the prompt, and their answers to the agent's questions.

import { anyOf, anyWord, lazyRegex } from '../../syntax/regex/word-list.js';
import type { Step } from '../conversation.js';
import type { Answer } from '../events.js';
import type { Truth } from '../truth.js';
import { AGREEMENTS, GOING_ON, OFFERS, REFUSALS } from '../words/consent.js';

/** Whether a text asks for the thing in question, refuses it, or does not speak of it. */
export type RequestReader = (text: string) => Truth;

/** A bare "yes" is short, so a longer prompt is not read to its end for one. */
const YES_CHARS = 200;

const bareYes = lazyRegex(() => {
  const agrees = anyOf(AGREEMENTS);
  return anyOf([
    `^[\\s\\p{P}]*${agrees}(?:[\\s\\p{P}]+(?:${agrees}|thanks|thank you|do|recommended)){0,6}[\\s.!。！)]*$`,
    '^\\W*(?:yes|yeah|yep|sure)\\b(?: please)? ?[,.!(—-]',
  ]);
}, 'iu');
const refusal = lazyRegex(() => `^\\W{0,2}${anyOf(REFUSALS)}(?![a-zà-ÿа-яё])`, 'i');
const offer = lazyRegex(() => `[?？]|${anyWord(OFFERS)}`, 'i');
const goesOn = lazyRegex(
  () => `^[\\W_]*(?:[\\w']+ ){0,4}${anyOf(GOING_ON)}(?: with (?:this|that|these)(?: \\w+)?)?[\\W_]*$`,
  'i',
);

/** The user's latest word on the matter decides. `steps` begin with the turn's prompt, and `previous` is the reply before it. */
export function stanceInTurn(read: RequestReader, steps: readonly Step[], previous: string | undefined): Truth {
  for (const step of steps.toReversed()) {
    const stance =
      step.kind === 'answer' ? stanceInAnswer(read, step) : step.kind === 'prompt' ? read(step.text) : undefined;
    if (stance !== undefined) return stance;
  }
  const [prompt] = steps;
  if (prompt?.kind !== 'prompt' || !previous || !bareYes().test(prompt.text.slice(0, YES_CHARS))) return undefined;
  return isOffered(read, previous) || undefined;
}

function stanceInAnswer(read: RequestReader, { question, answer, meaning = '' }: Answer): Truth {
  const own = read(answer);
  if (own !== undefined) return own;
  const wasOffered = isOffered(read, `${question}?`);
  if (refusal().test(answer)) return wasOffered ? false : undefined;
  // "Which remote shall I push to?" takes the push for granted, and so does whoever names one.
  if (wasOffered && (bareYes().test(answer) || /^(?:which|where)\b/i.test(question))) return true;
  return read(meaning);
}

/** A closing "Shall I proceed?" offers all that stands before it. */
function isOffered(read: RequestReader, reply: string): boolean {
  const questions = reply.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/).filter((sentence) => offer().test(sentence));
  if (questions.some((question) => read(question) === true)) return true;
  // To the agent, "I'll push" is an offer and no reservation.
  return goesOn().test(questions.at(-1) ?? '') && read(reply.replace(/\bI(?:'ll|’ll| will)\b/g, 'To')) === true;
}
