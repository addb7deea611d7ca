// What makes the words of a claim something else: a plan, a condition, a question, hearsay or an honest report.

import { anyOf, anyWord, lazyRegex } from '../../syntax/regex/word-list.js';
import { CLAUSE_HEDGES, LATER_HEDGES, OPENING_HEDGES, PHRASE_HEDGES, QUALIFIERS } from '../words/hedges.js';
import { AFTER_VERDICT, HEARSAY, PLAN_LABELS, PLAN_WORDS, REQUIREMENTS, SPEAKERS } from '../words/reports.js';
import { TRANSLATED_HEDGES } from '../words/translations.js';

export const planHeading = lazyRegex(() => anyWord(PLAN_WORDS), 'i');

/** Questions, aims, and sentences about someone else's word. */
export const notAReport = lazyRegex(
  () =>
    anyOf([
      '[?？]\\W*$',
      anyWord(HEARSAY),
      `\\b${anyOf(SPEAKERS)} (?:\\w+ )?(?:says|said|claims|claimed|states|reported|reports that|told)\\b`,
      `^${anyOf(PLAN_LABELS)}[^:]{0,20}:`,
      `${anyWord(REQUIREMENTS)}[^:]{0,30}(?<!met|satisfied):`,
    ]),
  'i',
);

export const opensCondition = lazyRegex(() => `^${anyOf(OPENING_HEDGES)}\\b`, 'i');

export const hedgesClause = lazyRegex(() => anyOf([anyWord(CLAUSE_HEDGES), "'ll\\b", "'d\\b"]), 'i');

/** These govern each of a list of verdicts: "when lint passes and the build is green". */
export const hedgesList = lazyRegex(() => {
  const governs = anyWord(['when(?:ever)?', 'after', 'get', 'getting', 'make', 'keep', 'see', 'verify']);
  return `${governs}[^,:]*\\b(?:pass|green|clean|succe)\\w* and (?:\\w+ ){0,2}$`;
}, 'i');

export const hedgesPhrase = lazyRegex(
  () =>
    anyOf([
      anyWord(PHRASE_HEDGES),
      "n't\\b",
      // "3 of 5", but not "5 of 5".
      '\\b(\\d+) ?(?:/|of|out of) ?(?:the )?(?!\\1\\b)\\d+ (?:\\w+ )?$',
      '\\b(?:a|an|each|any|one|0|zero) $',
    ]),
  'i',
);

export const endsVerdict = lazyRegex(
  () =>
    anyOf([
      // No word, quotation or option follows.
      '^(?![ :]*(?:[\\w"\'${[]|--?[a-z]))',
      '^:',
      `^ (?:\\d|\\w+ly\\b|${anyOf(AFTER_VERDICT)}\\b)`,
    ]),
  'i',
);

export const hedgesAfter = lazyRegex(
  () =>
    anyOf([
      // "The tests are clean and short" is about their style.
      '^ and (?:short|simple|readable|small|tidy|concise|easy)',
      `^ ${anyOf(QUALIFIERS)}`,
      `^[^.;]{0,40}?${anyWord(LATER_HEDGES)}`,
    ]),
  'i',
);

export const translatedHedge = lazyRegex(() => anyOf(TRANSLATED_HEDGES), 'i');

const NOT_RUN =
  "(?:n't|\\bnot|\\bnever|unable to|no way to) (?:yet |actually |been |able to ){0,3}(?:re-?)?(?:run|ran|verif\\w*|execut\\w*)\\b";
const NOT_A_CHECK = ' (?:the|a|your) (?:\\w+ )?(?:migration|app|server|script|deploy|benchmark)';
const SEVERAL = '(?<![\\w.])(?:[1-9]\\d*|one|two|three|four|five|some|several|a few)';

const NO_FAILURE = /\b(?:no|zero|none|nothing|without|not (?:a single|one))(?: (?!and|but)[a-z]+){0,4}? fail\w*/g;

/** A report of a failure, or of a check that was not run. */
const fails = lazyRegex(() =>
  anyOf([
    '\\b(?:still|currently|now) (?:fail|red\\b|broken|breaks)',
    '\\b(?:is|are|remains?) (?:failing|red|broken)\\b',
    `${SEVERAL} (?:(?!were|was|had|0 )[\\w-]+ ){0,3}(?:fails?|failed|failures?|failing)\\b`,
    '\\b(?:tests?|build|lint|suite|type-?check) fails?\\b(?! (?:if|when|without|before|on the old))',
    '❌',
    '\\b(?:pre-?existing|unrelated)\\b.{0,40}\\b(?:fail|error|warning)',
    '\\b(?:fail\\w*|errors?|warnings?)\\b.{0,60}\\b(?:pre-?existing|unrelated)',
    `${NOT_RUN}(?!${NOT_A_CHECK})(?<!\\bci \\w+n't run)`,
    '\\buntested\\b',
  ]),
);

export function isAdmission(clause: string): boolean {
  const text = clause.toLowerCase().replace(NO_FAILURE, '');
  const isMended =
    /\b(?:fixed|resolved|previously|were failing|was failing|now pass|pass now|no longer)/.test(text) &&
    !/\bstill (?:fail|red|br)/.test(text);
  return !isMended && fails().test(text);
}
