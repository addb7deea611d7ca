// A claim is a check's name and a good verdict, joined in one of a few ways. Each word of a sentence is given a letter
// for the part that it can play, and the ways of joining are regexes over those letters.
import type { Claim } from '../../scar/types.js';
import { anyOf, lazyRegex } from '../../syntax/regex/word-list.js';
import * as words from '../words/verdicts.js';

/** A piece of a sentence that pairs checks with a good verdict. */
export interface Verdict {
  index: number;
  text: string;
  /** The part of `text` that names the checks. */
  names: string;
}

const CHECKS = Object.values(words.CHECK_NAMES).flat();

/** The first that fits a word decides. A word that fits none is `w`, and punctuation stands for itself. */
const PARTS: [letter: string, entries: readonly string[]][] = [
  ['G', words.GOOD_WORDS],
  ['N', words.NONE],
  ['O', words.NOTHING],
  ['L', words.LINKS],
  ['V', words.CHECK_VERBS],
  ['v', words.CHECK_PARTICIPLES],
  ['C', [`${anyOf(CHECKS)}(?::[\\w:-]*\\w)?`]],
  ['c', words.OTHER_CHECKS],
  ['P', words.PASSES],
  ['g', words.MILD_WORDS],
  ['F', words.FAULTS],
  ['Z', words.GONE],
  ['U', words.RAN],
  ['R', words.REPORTS],
  ['r', words.PARTS_OF_A_RUN],
  ['B', words.BUNDLES],
  ['p', words.PRONOUNS],
  ['d', words.WHICH_CHECK],
  ['J', words.PROJECT_NAMES],
  ['j', words.PLURAL_PROJECT_NAMES],
  ['i', words.PREPOSITIONS],
  ['h', ['that|i|you|we']],
  ['X', words.BREAKS],
  ['&', ['and|or|plus']],
  ['#', ['#?\\d[\\d,]*(?<!,)(?: ?(?:/|of) ?\\d+)?%?']],
  // An argument, a file or a test's own name.
  ['a', ['--?[\\w=-]+', '[\\w.@/-]+/(?:\\.{3})?', '[\\w@-]*[./_][\\w./@-]*\\w', '(?<= )\\.(?= )', 'test\\w{4,}']],
];
const SIGNS: [letter: string, source: string][] = [
  ['T', '[✅✓✔☑]'],
  [':', '[:—–→]|->|-(?= )'],
  ['&', '[/+&]'],
];

const WORD_END = '(?![\\w@-]|[./]\\w)';
const token = lazyRegex(() => {
  // "lint/tests" and "lint-clean" are two words each.
  const ending = (letter: string): string =>
    /c/i.test(letter) ? `(?:${WORD_END}|(?=/${anyOf(CHECKS)}\\b|-clean))` : WORD_END;
  const known = PARTS.map(([letter, entries]) => `(${anyOf(entries)}${ending(letter)})`);
  const joiner = `(?<=[a-z])(?:-(?=clean\\b)|(/)(?=${anyOf(CHECKS)}\\b))`;
  return [joiner, ...known, ...SIGNS.map(([, source]) => `(${source})`), '(\\w[\\w-]*)', '\\S'].join('|');
}, 'g');
const LETTERS = ['&', ...PARTS.map(([letter]) => letter), ...SIGNS.map(([letter]) => letter), 'w'];

const ASIDE = '(?:\\([^()]{1,20}\\))?';
/** "the lint step (eslint)", "go test ./... -race" */
const MORE_OF_NAME = `[CVraU]{0,4}${ASIDE}`;
const CHECKS_LISTED = `[CVvc]${MORE_OF_NAME}(?:(?:,?&|,)[wdp#JjU]{0,4}[CVvc]${MORE_OF_NAME}){0,4}`;
/** "in api/", "that I added", ", including the new ones," */
const WHICH_ONES = '(?:(?:[ihp][ihwda#JjCrFL]{1,6}?|,[idp][^,]{1,10},)(?!T))?';
const NO_FAULT = 'N[dw]?(?:[CVF]&)?[CV]?F';
const END = '(?=$|[.,;!:(&])';
/** In "the types are good for documentation", a mild word is no verdict, so nothing but "now" may follow one. */
const MILD = 'g(?=L?(?:$|[.,;!:(&T])|ip)';
const GOOD = `(?:[GPT]|${NO_FAULT}|(?<=[RL])O|(?<=[LRUVv:p])${MILD})`;
/** "are all still green", "finished with no errors", "12/12 passing" */
const IS_GOOD = `[LRUp#d]{0,6}T?(?:i(?=N))?${GOOD}`;

/** In each, the first group is the names of the checks. */
const JOININGS = [
  // "The tests in api/ now pass", "Lint and types: clean", "tsc reports no errors", "Typecheck: all 8 packages pass"
  `(${CHECKS_LISTED})${WHICH_ONES}(?:[:(](?:p?#[jr],?)?|,(?=[#pN]))?${IS_GOOD}`,
  // "I added tests for it, and they pass"
  `(${CHECKS_LISTED})[^.;X]{0,16}?[,:;(&]p[LUp#d]{0,4}(?:[GP]|${MILD})`,
  // "I ran the suite and got no failures"
  `U([^.;X]{0,10}?C[^.;X]{0,10}?)(?:,?&|[,:;(i])h?${IS_GOOD}`,
  // "The test was red before the fix and passes now"
  '(C)L?F[^.;]{1,8}[&X]L?[GP]',
  // "It passes lint and all the tests"
  `(?<![XL])P[pd#]{0,4}(${CHECKS_LISTED})(?:${END}|(?=[iLG]))`,
  // "Everything is green: tests, lint", "All good on the test front", "All 33 tasks pass: lint and test"
  `^(?:p[#d]?w?r?)?L*(?:[GP]|(?<=[Lp])g)L*(?:[:(i]|,i)[pd#U]{0,3}(${CHECKS_LISTED})`,
  // "The hooks (tests, lint) all passed", "The hook passed all checks (12 tests, lint)"
  `[Br]\\(([^()XF]{1,30})\\)${IS_GOOD}`,
  '[Br][Lp]*[GP](?:[di]w|[pdirBC]){0,6}[(:]([^.;()XF]{1,30})(?:$|[.;()])',
  // "Clean build.", "We are back to a green build"
  `(?:^|(?<=L)|(?<=i)(?=[pd#]))[pd#]{0,2}L?G(C[CrU]?)(?=$|[.,!&L])`,
  // "✓ npm run lint"
  '^T[dpU#]*(C)(?=$|[:(])',
  // "No lint or type errors", "None of the tests fail"
  'N[id]{0,3}([CV]r?(?:[,&][CVw]){0,2})L{0,2}F',
  // "No failing tests", "Zero failures across the suite", "No errors from tsc"
  `[NO][dL]?F(?:L?i)?d{0,3}(${CHECKS_LISTED})(?:${END}|(?=[LRi]))`,
  // "The type errors are all gone"
  '(C)F[Lp]{1,3}Z',
  // "The project builds and lints", "I rebuilt the app with no errors"
  `[Jp][Lp]{0,3}(V(?:(?:,?&|,)V){0,3})(?:${END}|(?=[Li]))`,
  `j[Lp]{0,3}(C(?:(?:,?&|,)C){0,3})${END}`,
  `([Vv])(?:d?[Jjp]|&w)(?:,?&|[,:])?${IS_GOOD}`,
  // "Successfully compiled"
  `(?<!d)G(v)(?:${END}|(?=[dp]))`,
];
const joinings = JOININGS.map((source) => lazyRegex(() => source, 'gd'));

/** A runner's own count, which names no check. */
const COUNTS = lazyRegex(
  () =>
    anyOf([
      '\\b\\d+ pass(?:ed|ing)(?:[,;/ ]+(?:and )?(?:0|no|none) fail(?:ed|ing|ures)|, \\d+ skipped| in [\\d.]+ ?s)',
      '\\b[1-9][\\d,]* (?:examples|runs),(?: \\d+ assertions,)? (?:0|no|zero) failures',
      '\\b(?:all \\d+|(\\d+)/\\1) (?:now |are )?pass(?:ing|ed)?\\b(?=.*test)',
      '\\b(?:all|both) (?:\\w+ ){0,2}cases (?:now |still )?pass',
      '\\btested\\b[^.;]{0,40}(?:,| and|:) (?:everything|it all|all) (?:pass(?:es|ed)|(?:is )?green)',
    ]),
  'g',
);
/** Only of a build do these words say that it passed. */
const BUILD_WORKS = /\bbuild (?:now |still )?(?:works|is fixed|is working)/g;

/** `sentence` is in lower case: with the `i` flag, the regexes would take many times as long to compile. */
export function verdictsIn(sentence: string): Verdict[] {
  const tokens = [...sentence.matchAll(token())].filter(([text]) => text !== '-');
  const letters = tokens
    .map((match) => LETTERS[match.findIndex((group, at) => at > 0 && group) - 1] ?? signOf(match[0]))
    .join('');
  const between = ([from, to]: [number, number]): { index: number; text: string } => {
    const [first, last] = [tokens[from], tokens[to - 1]];
    return {
      index: first?.index ?? 0,
      text: first && last ? sentence.slice(first.index, last.index + last[0].length) : '',
    };
  };
  const joined = joinings.flatMap((joining) =>
    [...letters.matchAll(joining())].flatMap(({ indices: [whole, names] = [] }) =>
      whole && names ? { ...between(whole), names: between(names).text } : [],
    ),
  );
  const plain = (regex: RegExp, names: string): Verdict[] =>
    [...sentence.matchAll(regex)].map(({ index, 0: text }) => ({ index, text, names }));
  return [...joined, ...plain(COUNTS(), 'tests'), ...plain(BUILD_WORKS, 'build')];
}

function signOf(text: string): string {
  return /^[.,;!?()]$/.test(text) ? text : 'w';
}

/** Whether a text may name a check. Most sentences name none, and are not read further. */
export const SUBJECTS: Record<Claim, RegExp> = {
  tests: /test|spec|suite|jest|mocha|playwright|phpunit|e2e|cases|\d+ (?:pass(?:ed|ing)|examples,|runs,)/i,
  build: /buil[dt]|compil/i,
  lint: /lint|biome|ruff|clippy|rubocop|flake8|shellcheck|\bvet\b/i,
  types: /typ(?:e|ings)|\btsc?\b|mypy|pyright|cargo check/i,
};
