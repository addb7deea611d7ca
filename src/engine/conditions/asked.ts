import type { ConditionOf } from '../../scar/types.js';
import { findMatches, type Pattern } from '../../syntax/regex/pattern.js';
import { anyOf, anyWord, lazyRegex } from '../../syntax/regex/word-list.js';
import { describePattern } from '../describe.js';
import type { ConditionKind } from '../scope.js';
import { AGREEMENTS, OFFERS } from '../words/consent.js';
import { isNegated } from './negation.js';

/** A bare "yes" is short, so a longer prompt is not read to its end for one. */
const YES_CHARS = 200;
/** How much text on each side of a match is searched for a negation. */
const CHARS_BEFORE = 200;
const CHARS_AFTER = 80;
/** A pasted log may match a thousand times, and each match is read for negations. */
const MOST_MATCHES = 100;

const bareYes = lazyRegex(() => {
  const agrees = anyOf(AGREEMENTS);
  return anyOf([
    `^[\\s\\p{P}]*${agrees}(?:[\\s\\p{P}]+(?:${agrees}|thanks|thank you|do)){0,6}[\\s.!。！]*$`,
    '^\\W*(?:yes|yeah|yep|sure)\\b[,.!]',
  ]);
}, 'iu');
const offer = lazyRegex(() => `[?？]|${anyWord(OFFERS)}`, 'i');

export const asked: ConditionKind<ConditionOf<'asked'>> = {
  isAboutFile: false,
  // A bare "yes" answers the last reply.
  needs: ['conversation', 'reply'],
  describe: ({ pattern }) => `the user's latest prompt asks for ${describePattern(pattern)}`,
  parses: () => [],
  holds({ pattern }, _, { world }) {
    const steps = world.steps?.() ?? [];
    const at = steps.findLastIndex(({ kind }) => kind === 'prompt');
    const prompt = steps[at];
    if (prompt?.kind !== 'prompt') return undefined;
    const own = asks(pattern, prompt.text);
    if (own !== undefined) return own;
    if (prompt.cut) return undefined;
    if (!bareYes().test(prompt.text.slice(0, YES_CHARS))) return false;
    const previous = steps.slice(0, at).findLast(({ kind }) => kind === 'reply' || kind === 'prompt');
    if (previous?.kind !== 'reply') return false;
    const questions = previous.text
      .split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/)
      .filter((sentence) => offer().test(sentence));
    return questions.some((question) => asks(pattern, question) === true);
  },
};

/** Undefined when the text does not speak of it at all. */
function asks(pattern: Pattern, written: string): boolean | undefined {
  const text = written.replaceAll('’', "'");
  const matches = findMatches(pattern, text, MOST_MATCHES);
  if (matches.length === 0) return undefined;
  return matches.some(({ start, text: matched }) => {
    const after = text.slice(start + matched.length, start + matched.length + CHARS_AFTER);
    return !isNegated(text.slice(Math.max(0, start - CHARS_BEFORE), start), after);
  });
}
