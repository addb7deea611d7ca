// Tells "push the fix" from "fix the push handler" and "the push failed", by the words on each side.

import { anyOf, anyWord, lazyRegex } from '../../syntax/regex/word-list.js';
import {
  DESCRIBED_THINGS,
  DETERMINERS,
  INQUIRIES,
  NOTIFICATIONS_BEFORE,
  REPORTING_VERBS,
  SMALL_WORDS,
  TAKE_A_THING,
  THINGS_AFTER,
} from '../words/grammar.js';

/** `items.push(x)`, `pre-push` and `push_all`, but not `force-push`, nor French "pousse-le". */
const NAME_BEFORE = /(?:[\w)\]]\.|_|(?<!force|\bre)(?<=\w)-)$/i;
const nameAfter = lazyRegex(() => String.raw`^(?:[(_]|\.\w+\(|-(?!l(?:e|a|es)\b|moi\b)\p{L})`, 'iu');

/** "Run the deploy script" asks for a deploy. */
const RUNS_IT = /\b(?:run|do|(?:go ahead|proceed|continue) with) the $/i;
const ITS_RUN = /^ (?:step|script|command|job|task)\b/i;

const thingAfter = lazyRegex(() => `^(?: ${anyOf(DESCRIBED_THINGS)}\\b|${anyOf(THINGS_AFTER)})`, 'iu');
const thingBefore = lazyRegex(() => `${anyOf(NOTIFICATIONS_BEFORE)} $`, 'iu');
const opensNoun = lazyRegex(() => `${anyWord([...DETERMINERS, ...TAKE_A_THING])} $`, 'i');
const nounAfter = lazyRegex(() => `^ (?!${anyOf(SMALL_WORDS)}\\b)[a-z]`, 'i');
const objectOfTask = lazyRegex(() => `${anyWord(TAKE_A_THING)} (?:${anyOf(DETERMINERS)} ){1,2}(?:git )?$`, 'i');
const subjectOfReport = lazyRegex(() => `^ ${anyOf(REPORTING_VERBS)}\\b`, 'i');
const inquiry = lazyRegex(() => `\\b${anyOf(INQUIRIES)} \`?(?:git )?$`, 'i');

/** The word is part of a name, or only says what kind of thing the next one is. */
export function describesThing(before: string, after: string): boolean {
  if (NAME_BEFORE.test(before) || nameAfter().test(after)) return true;
  if (RUNS_IT.test(before) && ITS_RUN.test(after)) return false;
  return (
    thingAfter().test(after) || thingBefore().test(before) || (opensNoun().test(before) && nounAfter().test(after))
  );
}

/** It is the action, and the text tells of it or wonders about it without asking for it. */
export function isSpokenOf(before: string, after: string): boolean {
  return objectOfTask().test(before) || subjectOfReport().test(after) || inquiry().test(before);
}
