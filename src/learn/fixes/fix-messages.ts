import { anyOf, anyPhrase } from '../../syntax/regex/word-list.js';

const FIX = anyPhrase(['(?:bug|hot)?fix(?:e[sd]|ing)?', 'revert(?:s|ed)?']);
const SYMPTOM = anyPhrase([
  'bugs?',
  '(?:crash|panic|regress|leak|corrupt|inject|wrong|incorrect|forgot)\\w*',
  'race|deadlock|hang|overflow',
  'broken|missing',
  '\\w+(?:Error|Exception)',
]);
const REMEDIES = [
  'prevent',
  'avoid',
  'guard',
  'handle',
  'correct',
  'ensure',
  'escape',
  'await',
  "don'?t",
  'do not',
  'stop',
];
const OPENS_WITH_REMEDY = new RegExp(`^(?:[\\w/(),. -]+: *)?${anyOf(REMEDIES)}\\b`, 'i');
const CLOSES_ISSUE = /\bfix(?:e[sd])?:? +\S{0,100}#\d/i;

/** These mend something, but no mistake in what the program does. */
const CHORE_TYPE = /^(?:feat|docs?|tests?|chore|style|refactor|ci|build|perf|release)\b[^:]{0,30}:/i;
const CHORE = anyPhrase([
  'typos?|spelling',
  'lint\\w*|flake8|ruff|pylint|eslint',
  'mypy|pyright|type (?:hints?|annotations?)|typings?',
  'formatting|whitespace',
  'docstrings?|comments?|changelog',
  'renam\\w+|refactor\\w*|clean ?up',
  'bump',
  'merge conflicts?',
  'fix(?:e[sd])? (?:the )?(?:tests?|ci|build|docs?|types)',
]);

/** Only so much is read, since a message can be of any length. */
const SUBJECT_CHARS = 300;
const MESSAGE_CHARS = 4000;

/** How surely a commit's message says that it mends a bug. 0 is not at all. */
export function fixScore(message: string): number {
  const subject = (message.split('\n', 1)[0] ?? '').slice(0, SUBJECT_CHARS);
  if (CHORE_TYPE.test(subject) || CHORE.test(subject)) return 0;
  const hints = [
    SYMPTOM.test(subject),
    OPENS_WITH_REMEDY.test(subject),
    CLOSES_ISSUE.test(message.slice(0, MESSAGE_CHARS)),
  ];
  return (FIX.test(subject) ? 2 : 0) + hints.filter(Boolean).length;
}
