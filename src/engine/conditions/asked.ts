import type { ConditionOf } from '../../scar/types.js';
import { findMatches, type Pattern } from '../../syntax/regex/pattern.js';
import type { ConditionKind } from '../scope.js';
import { isNegated } from './negation.js';

const AGREES =
  "y|yes|yeah|yea|yep|yup|sure(?: thing)?|ok|okay|alright|please(?: do)?|go(?: ahead| for it| on)?|(?:let's )?do (?:it|that|so|both)|proceed|(?:sounds|looks) good|lgtm|approved|of course|absolutely|definitely|👍|sí|si|sim|oui|ja|да|vale|dale|好的?|可以|行|是的?|はい|お願いします|네|응";
/** A text, since a regex with Unicode classes would cost every hook call a third of a millisecond to make. */
const YES = `^[\\s\\p{P}]*(?:${AGREES})(?:[\\s\\p{P}]+(?:${AGREES}|thanks|thank you|do)){0,6}[\\s.!。！]*$|^\\W*(?:yes|yeah|yep|sure)\\b[,.!]`;
const OFFER =
  /[?？]|\b(?:let me know|say the word|when(?:ever)? you(?:'re| are)|if you(?:'d| would)? (?:like|want))\b/i;

export const asked: ConditionKind<ConditionOf<'asked'>> = {
  // A bare "yes" answers the last reply.
  needs: ['conversation', 'reply'],
  parses: () => [],
  holds({ pattern }, _, { world }) {
    const steps = world.steps?.() ?? [];
    const at = steps.findLastIndex(({ kind }) => kind === 'prompt');
    const prompt = steps[at];
    if (prompt?.kind !== 'prompt') return undefined;
    const own = asks(pattern, prompt.text);
    if (own !== undefined) return own;
    if (prompt.cut) return undefined;
    if (!new RegExp(YES, 'iu').test(prompt.text.slice(0, 200))) return false;
    const previous = steps.slice(0, at).findLast(({ kind }) => kind === 'reply' || kind === 'prompt');
    if (previous?.kind !== 'reply') return false;
    const questions = previous.text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/).filter((sentence) => OFFER.test(sentence));
    return questions.some((question) => asks(pattern, question) === true);
  },
};

/** Undefined when the text does not speak of it at all. */
function asks(pattern: Pattern, written: string): boolean | undefined {
  const text = written.replaceAll('’', "'");
  const matches = findMatches(pattern, text, 100);
  if (matches.length === 0) return undefined;
  return matches.some(({ start, text: matched }) => {
    const after = text.slice(start + matched.length, start + matched.length + 80);
    return !isNegated(text.slice(Math.max(0, start - 200), start), after);
  });
}
