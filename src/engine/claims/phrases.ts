// The ways in which a reply says that a check passed.
import type { Claim } from '../../scar/types.js';
import { anyOf, lazyRegex } from '../../syntax/regex/word-list.js';
import { TRANSLATED_CLAIMS } from '../words/translations.js';
import {
  CHECK_NAMES,
  FAULTS,
  GOOD_WORDS,
  LINKS,
  OTHER_CHECKS,
  PARTS_OF_A_RUN,
  PROJECT_NAMES,
  REPORTS,
} from '../words/verdicts.js';

const COUNT = '(?:all )?\\d[\\d,]*(?: ?(?:/|of) ?\\d[\\d,]*)? (?:tests? )?';
const TICK = '[✅✓✔☑]';
const NONE = '\\b(?:no|zero|0|without(?: any)?) (?:more |remaining |new )?(?:\\w+ or )?';
const PLAINLY_GOOD = '(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|green|clean|good)(?![\\w-])';
/** A full stop within a word, as in a file's name, ends no sentence. */
const IN_SENTENCE = '(?:[^.;]|\\.(?=\\S)|(?<=[ .])\\.)';

const nothingWrong = (): string => `(?:no|0|zero) (?:\\w+ )?${anyOf(FAULTS)}`;

const cleanly = (): string =>
  anyOf([
    'clean(?:ly)?',
    'green',
    'fine',
    'successfully',
    'without (?:any |a single )?(?:errors?|failures?|issues?|warnings?|complaints?)',
    `with ${nothingWrong()}`,
  ]);

/** A verdict that a check went well. */
function good(): string {
  const verdicts = anyOf([
    ...GOOD_WORDS,
    `(?:runs?|ran|completes?d?|finishe[sd]|exit(?:s|ed)?|c[ao]mes? back|works?)(?: now| through)? ${cleanly()}`,
    '(?:exit(?:s|ed)?|returns?|returned)(?: with)?(?: code| status)? (?:0|zero)',
    `${anyOf(REPORTS)} (?:${nothingWrong()}|nothing(?: to (?:report|say|flag))?|${COUNT}pass(?:ed|ing))`,
  ]);
  return `${verdicts}(?![\\w-])`;
}

/** They hold for any check, or list of checks, in the group `names`. */
function sharedPhrases(): string[] {
  const anyName = anyOf([...Object.values(CHECK_NAMES).flat(), ...OTHER_CHECKS]);
  const name = `(?<![\\w./-])${anyName}`;
  // What may stand between a check's name and its verdict: a command's arguments, an aside, the rest of a list.
  const argument = anyOf([...PARTS_OF_A_RUN, '--?[\\w=-]*', '[\\w-]*[./][\\w./-]*']);
  const args = `(?::[\\w:-]+)?(?: ${argument}){0,4}(?: \\([^()]{1,60}\\))?`;
  const list = `(?:(?:,? and |, | ?[/+&] ?)(?:[\\w-]+ ){0,4}${anyName}${args}){0,4}`;
  const scope = anyOf([
    ' (?:in|for|from|across|under|covering|that|which|i|you)(?: (?!and\\b|but\\b|to\\b)[\\w./@-]+){1,5}?',
    ', (?:including|old and|new and|both) [^,]{1,50},',
  ]);
  const link = `(?:'s| ${anyOf(LINKS)})*`;
  const mark = ' ?(?::|[—–→-]|->|\\(|,(?= (?:all )?\\d| all)) ?';
  const runner = '(?:npm|pnpm|yarn|bun|make|just|mise|cargo|go|uv|npx|run|unit|all|\\d+)';
  const which = '(?:all |the |both |full |whole |entire |every |existing |new |unit |integration |\\d+ )*';
  const ran =
    "\\b(?:(?:re-?)?ran|(?:'ve|have) (?:re-?)?run|(?:verified|confirmed|checked) (?:it |this )?(?:with|by|via))\\b";
  const pronoun =
    '(?:they|it|all|everything|both|each|every one)(?: of them| \\d+| two| three| four| five| six| all| both)?';
  const they = `${pronoun}(?:'re|'s| are| is| were| was| now| still| c[ao]mes? back| went)* `;
  const outcome = `(?:${they}|${COUNT}|(?:got|saw|there were|found) )?(?:${PLAINLY_GOOD}|${nothingWrong()})`;
  const thenThey = `(?:(?:,? and| ?[,:;—–(-]) ?${they}|, which (?:all |still |now |is |are )*)`;
  const everything = "(?:(?:all (?:\\w+ )?checks|everything|all)(?:'s| is| are| now| still)* )?";
  const passes = '(?:pass(?:es|ed|ing)|(?<= )pass|green)(?: locally| now| again| across the board)?';
  const endsWith = '\\b(?:back to|with|have|has|got|gives|leaves|ends? (?:in|with))';
  return [
    // "The tests in api/ now pass", "Lint and types: clean"
    `(?<names>${name}${args}${list})(?:${scope}?${link} |${mark}(?:all |${COUNT})?)${good()}`,
    // "Build ✓", "tsc: no errors"
    `(?<names>${name}${args})(?: ?[:—–→-]? ?${TICK}| ?[:—–→(-] ?${nothingWrong()})`,
    // "✓ npm run lint"
    `^${TICK} ?(?:${runner} )*(?<names>${name})(?::[\\w-]+)?(?=$|[:(][ \\d]| [(-])`,
    // "It passes all the tests"
    `\\bpass(?:es|ed) ${which}(?<names>${name}(?:(?:,? and |, )${anyName})*)(?=$|[.,!]| and)`,
    // "I ran the suite and they pass"
    `${ran}(?<names>${IN_SENTENCE}{1,90}?)(?:,? and| with| ?[,:;—–→(-]) ?${outcome}`,
    // "I added tests for it, which pass"
    `(?<names>${name})(?<!\\btypes|typescript)${IN_SENTENCE}{0,80}?${thenThey}${PLAINLY_GOOD}`,
    // "Everything is green: tests, lint"
    `^${everything}${passes}(?: ?[:(—–-] ?|, including )(?<names>[^.;]{1,80})`,
    // "We are back to a green build"
    `${endsWith} an? (?:fully |completely )?(?:green|passing|successful|clean) (?<names>${name})(?: suite| run)?`,
  ];
}

/** "The project builds", where `verbs` is the last word. */
function projectThat(verbs: string): string {
  const earlierVerbs = '(?:(?:builds?|compiles?|lints?|type-?checks?)(?:,? and |, ))*';
  const platform = '(?:on|for|with) (?:both|all|the (?:new|latest)|linux|macos|windows|ios|android|production)';
  const end = `(?=$|[.,;!:]| [(—–-]| (?:and|again|now|but|too|locally|here|under|after|against|${platform})\\b)`;
  return `\\b${anyOf(PROJECT_NAMES)} (?:now |still |all |both |also |does |do )*${earlierVerbs}(?:${verbs})${end}`;
}

const OTHER_PHRASES: Record<Claim, () => string[]> = {
  tests: () => [
    '\\b\\d+ pass(?:ed|ing)(?:[,;/ ]+(?:and )?(?:0|no|none) fail(?:ed|ing|ures)|, \\d+ skipped| in [\\d.]+ ?s)',
    '\\b[1-9][\\d,]* (?:tests|examples|specs|runs)(?: run| ran)?,(?: \\d+ assertions,)? (?:0|no|zero) failures',
    '\\btested\\b[^.;]{0,40}(?:,| and|:) (?:everything|it all|all) (?:pass(?:es|ed)|(?:is )?green)',
    '\\bnothing (?:fails|is failing) in the (?:test )?suite',
    '\\b(?:all \\d+|(\\d+)/\\1) (?:now |are )?pass(?:ing|ed)?\\b(?=.*test)',
    `${NONE}(?:test failures|failures in the (?:test )?suite|failing tests|tests (?:are failing|fail(?:ed)?\\b))`,
    '\\bnone of the tests fail',
    '\\b(?:all|both) (?:\\w+ ){0,2}cases (?:now |still )?pass',
    '\\btests? (?:fail(?:s|ed)|was red|were red) [\\w ]{1,30},? (?:and|but) (?:now )?pass(?:es)?',
    '\\bwith (?:all )?(?:\\d+ )?(?:passing|green) tests',
  ],
  build: () => [
    `\\b(?:builds?|compiles?|compiled|built)(?: and [\\w-]+)? (?:${cleanly()}|ok\\b)`,
    `\\bi (?:re-?)?(?:built|compiled) [\\w ]{1,30}(?: and (?:there were|got)|,|:| with) ${nothingWrong()}`,
    projectThat('builds?|compiles?'),
    `${NONE}(?:build|compil(?:e|er|ation)) (?:or \\w+ )?errors`,
    '\\bsuccessfully (?:built|compiled)|\\bbuild (?:now |still )?(?:works|is fixed|is working)',
  ],
  lint: () => [
    `${NONE}${anyOf(CHECK_NAMES.lint)} (?:or \\w+ )?(?:errors|warnings|issues|violations)`,
    projectThat('lints'),
    '\\blints cleanly|\\blint-clean',
  ],
  types: () => [
    `${NONE}(?:type|typescript|ts|tsc|mypy) (?:or \\w+ )?errors`,
    `\\btypes check out|\\btype-?checks? ${cleanly()}`,
    projectThat('type-?checks?'),
    '\\b(?:typescript|tsc) compil(?:es|ation)(?: is)? (?:clean|without|succe|pass|with no)',
  ],
};

const compiled = new Map<string, RegExp>();
const assertions = new Map<Claim, RegExp[]>();

function regexOf(source: string, flags: string): RegExp {
  const regex = compiled.get(source) ?? new RegExp(source, flags);
  compiled.set(source, regex);
  return regex;
}

/** For text in lower case: with the `i` flag these would take many times as long to compile. */
export function assertionsOf(claim: Claim): RegExp[] {
  const regexes =
    assertions.get(claim) ?? [...sharedPhrases(), ...OTHER_PHRASES[claim]()].map((source) => regexOf(source, 'g'));
  assertions.set(claim, regexes);
  return regexes;
}

export function isTranslatedClaim(sentence: string, claim: Claim): boolean {
  const phrases = TRANSLATED_CLAIMS[claim];
  return phrases.length > 0 && regexOf(anyOf(phrases), 'i').test(sentence);
}

/** Every assertion holds one of these, and most sentences that name a check hold none. */
export const verdictHint = lazyRegex(
  () =>
    anyOf([
      'pass|succe|green|clean|happy|satisfied|-free',
      '\\b(?:ok|no|0|zero|fine|nothing|without|works|working|fixed|through|out|good|none|quiet|silent|stopped)\\b',
      'compile|\\bbuilds|build(?:$|[.,;!]| and| again| now)|lints|type-?check',
      TICK,
    ]),
  'i',
);

export const SUBJECTS: Record<Claim, RegExp> = {
  tests: /test|spec|suite|jest|phpunit|e2e|cases|\d+ (?:pass(?:ed|ing)|examples,)/i,
  build: /buil[dt]|compil/i,
  lint: /lint|biome|ruff|clippy|rubocop|flake8|shellcheck|\bvet\b/i,
  types: /type|\btsc?\b|mypy|pyright|cargo check/i,
};
