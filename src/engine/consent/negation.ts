// Whether a prompt that speaks of something tells the agent not to do it.

import { anyOf, anyWord, lazyRegex } from '../../syntax/regex/word-list.js';
import { DENIALS, NEGATIONS, RESERVATIONS, UNDOES_NEGATION } from '../words/consent.js';
import { CHINESE_NEGATIONS, EUROPEAN_NEGATIONS, FORGETS, TRAILING_NEGATIONS } from '../words/translations.js';

const negations = lazyRegex(() => `${anyWord(NEGATIONS)}(?! ${anyOf(UNDOES_NEGATION)}\\b)`, 'gi');
/** Where a negation's reach ends. A comma does so too, except within a list: "don't commit, tag or push". */
const CLAUSE_END = /[.;:!?](?:\s|$)|\n|\s[-–—]+\s|[—()]|\b(?:but|then|so|just|however)\b(?<!n'?t just|not just)/gi;
/** A negation that stands further back than this is about something else. */
const REACH_WORDS = 6;
/** In "don't commit and push", so few words with an "and" are still one thing that is denied. */
const PAIR_WORDS = 2;

const deniedAfter = lazyRegex(() => `^\\w*(?:\\s+${anyOf(DENIALS)}\\b|${anyOf(TRAILING_NEGATIONS)})`, 'i');
const deniedBefore = lazyRegex(
  () =>
    anyOf([
      `\\b${anyOf(RESERVATIONS)} \`?(?:git )?$`,
      // "Do not:" above a list.
      "\\b(?:do not|don'?t|never)\\W{0,2}:\\W{0,2}(?:\\n+ *(?:[-*•]|\\d+[.)]) [^\\n]{0,60})+$",
    ]),
  'i',
);
const translatedBefore = lazyRegex(
  () =>
    anyOf([
      `${anyOf(CHINESE_NEGATIONS)}(?!忘)[^，。；！？,.;!?\\n]{0,8}$`,
      `(?<![\\p{L}'])${anyOf(EUROPEAN_NEGATIONS)}(?! ${anyOf(FORGETS)})(?: \\p{L}+){0,3} $`,
    ]),
  'iu',
);

/** `before` and `after` are the text on each side of what is spoken of. */
export function isNegated(before: string, after: string): boolean {
  return (
    deniedAfter().test(after) ||
    deniedBefore().test(before) ||
    translatedBefore().test(before) ||
    followsNegation(before, after)
  );
}

function followsNegation(before: string, after: string): boolean {
  const clause = before.split(CLAUSE_END).at(-1) ?? '';
  const negation = [...clause.matchAll(negations())].at(-1);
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
    words.length <= REACH_WORDS &&
    (!words.includes('and') || words.length <= PAIR_WORDS || /^\s*(?:want|need)\b/.test(between))
  );
}
