// Tells a request from thanks, a question or a chore.
import { termsOf } from '../../notice/retro/signals/terms.js';
import { anyOf, anyPhrase } from '../../syntax/regex/word-list.js';

const REQUEST = anyPhrase([
  "should(?:n['’]t)?",
  'must',
  'ha(?:s|ve) to',
  'ought to',
  'forgot',
  'needs?',
  'please',
  'avoid',
  'prefer',
  'instead',
  'rather',
  'never',
  'always',
  "don['’]t",
  'do not',
  'missing',
  'make sure',
  "let['’]s",
  'consider',
  '(?:can|could|would) (?:you|we)',
  'why not',
]);

const ORDER_VERBS = ['use', 'add', 'keep', 'move', 'remove', 'check', 'handle', 'wrap', 'put'];
/** One of them at the start of a sentence or a clause. */
const ORDER = new RegExp(`(?:^|[.:;,] )${anyOf(ORDER_VERBS)}\\b`, 'i');

const PRAISE = [
  'lgtm',
  'sgtm',
  'ship it',
  '\\+1',
  'looks? (?:good|great|fine)',
  '(?:very )?(?:nice|good|great|neat)\\b',
  'thank',
  'love\\b',
  'awesome',
  'perfect',
  'agreed',
  'makes sense',
  'fair\\b',
  'ok(?:ay)?\\b',
  'ah\\b',
  'oh\\b',
  'i see',
  'got it',
  'til\\b',
  'done\\b',
  'fixed\\b',
];
const OPENS_WITH_PRAISE = new RegExp(`^\\W*${anyOf(PRAISE)}`, 'i');

/** It is about this pull request or this spot, and will not come up again. */
const ASIDE = anyPhrase([
  'typos?',
  'rebase[sd]?',
  'merge conflicts?',
  'resolve (?:the )?conflicts',
  'squash',
  'ptal',
  'take (?:a|another) look',
  '(?:my|inline|few|some|couple of|minor|small) (?:\\w+ )?(?:comments|nits|suggestions)',
  'never ?mind',
  'ditto',
  '(?:same|see) (?:as )?(?:above|below|here)',
]);
/** Such as `/retest`. */
const BOT_COMMAND = /^\/\w+/;

const OBJECTION = anyPhrase([
  'intentional(?:ly)?',
  'on purpose',
  'by design',
  'deliberate(?:ly)?',
  "won['’]?t (?:fix|change)",
  'disagree',
  '(?:rather|prefer to) (?:not|keep)',
  '(?:keep|leave|leaving|keeping) (?:it|this) as',
  'not (?:needed|necessary|an issue)',
]);

/** One meaningful word cannot say both what is wrong and what to do. */
const FEWEST_TERMS = 2;
/** A longer comment says more than its aside. */
const LONGEST_ASIDE = 100;

/** Whether the words teach something. `isPointed`: they sit on the code, or in a review that requests changes. */
export function isActionable(prose: string, isPointed: boolean): boolean {
  const isAside = prose.length <= LONGEST_ASIDE && (ASIDE.test(prose) || BOT_COMMAND.test(prose));
  if (isAside || termsOf(prose).length < FEWEST_TERMS) return false;
  if (REQUEST.test(prose) || ORDER.test(prose)) return true;
  const statements = prose.split(/(?<=[.!?？]) /).filter((sentence) => !/[?？]$/.test(sentence));
  return isPointed && statements.length > 0 && (!OPENS_WITH_PRAISE.test(prose) || /\bbut\b/i.test(prose));
}

/** Whether the author's reply turns the request down. */
export function isObjection(prose: string): boolean {
  return OBJECTION.test(prose);
}
