import type { ConditionOf } from '../../scar/types.js';
import { findMatches, type Pattern } from '../../syntax/regex/pattern.js';
import type { ConditionKind } from '../scope.js';

const YES =
  /^\W*(?:y|yes|yeah|yea|yep|yup|sure|ok|okay|please(?: do)?|go(?: ahead| for it| on)?|do (?:it|that|so|both)|proceed|sounds good|lgtm|approved|of course|absolutely|👍)(?:[\s,.!]+(?:please|thanks|thank you|go ahead|do it|do|yes))*[\s.!]*$|^\W*(?:yes|yeah|yep|sure)\b[,.!]/iu;
const OFFER = /\?|\b(?:let me know|say the word|if you(?:'d| would)? (?:like|want))\b/i;

const NEGATION =
  /\b(?:(?:do|does|did|should|must|need|wo|ca|would)n'?t|(?<!why )not|never|no|without|avoid|stop|skip|cannot|hold off|refrain from|instead of|rather than|forbid(?:den)?)\b(?! (?:forget|hesitate|only|wait|problem|worries)\b)/gi;
/** Where a negation's reach ends. A comma does so too, except within a list: "don't commit, tag or push". */
const CLAUSE_END = /[.;:!?](?:\s|$)|\n|\s[-–—]+\s|[—()]|\b(?:but|then|so|just|however)\b(?<!n'?t just|not just)/gi;
const DENIED_AFTER =
  /^\w*\s+(?:nothing\b|(?:is|are) (?:not|forbidden|off)\b|(?:isn|aren)'?t\b|not (?:needed|allowed|yet)\b)/i;
const REACH_WORDS = 6;

export const asked: ConditionKind<ConditionOf<'asked'>> = ({ pattern }, _, { world }) => {
  const steps = world.steps?.() ?? [];
  const at = steps.findLastIndex(({ kind }) => kind === 'prompt');
  const prompt = steps[at];
  if (prompt?.kind !== 'prompt') return undefined;
  const own = asks(pattern, prompt.text);
  if (own !== undefined) return own;
  if (prompt.cut) return undefined;
  if (!YES.test(prompt.text.slice(0, 200))) return false;
  const previous = steps.slice(0, at).findLast(({ kind }) => kind === 'reply' || kind === 'prompt');
  if (previous?.kind !== 'reply') return false;
  const questions = previous.text.split(/(?<=[.!?])\s+|\n+/).filter((sentence) => OFFER.test(sentence));
  return questions.some((question) => asks(pattern, question) === true);
};

/** Undefined when the text does not speak of it at all. */
function asks(pattern: Pattern, written: string): boolean | undefined {
  const text = written.replaceAll('’', "'");
  const matches = findMatches(pattern, text, 100);
  if (matches.length === 0) return undefined;
  return matches.some(({ start, text: matched }) => {
    const after = text.slice(start + matched.length, start + matched.length + 80);
    return !isNegated(text.slice(Math.max(0, start - 200), start), after) && !DENIED_AFTER.test(after);
  });
}

function isNegated(before: string, after: string): boolean {
  const clause = before.split(CLAUSE_END).at(-1) ?? '';
  const negation = [...clause.matchAll(NEGATION)].at(-1);
  if (!negation) return false;
  const between = clause.slice(negation.index + negation[0].length);
  const words: string[] = between.match(/[\w'-]+/g) ?? [];
  if (between.includes(',')) {
    const isAside = /^\s*,[^,]+,\s*$/.test(between);
    return (
      isAside ||
      (words.length > 0 && /\bn?or\s+$/.test(between)) ||
      (words.length > 0 && /^(?:,\s*\w+)*,? n?or\b/.test(after))
    );
  }
  // "No", "skip" and "stop" deny only what follows at once: "skip the docs and push" asks for a push.
  if (/^(?:no|skip|stop|avoid|without)$/i.test(negation[0]))
    return /^(?:(?:need|reason) (?:to|for)|the|any|a|git|force|more|\w+ n?or)?(?: git| a)?$/i.test(words.join(' '));
  return (
    words.length <= REACH_WORDS && (!words.includes('and') || words.length <= 2 || /^\s*(?:want|need)\b/.test(between))
  );
}
