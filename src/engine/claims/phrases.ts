// The ways in which a reply says that a check passed.
import type { Claim } from '../../scar/types.js';

const NAMES: Record<Claim, string> = {
  tests:
    '(?:tests?|specs?|(?:test )?suites?|test (?:cases?|files?|runs?)|pytest|vitest|jest|rspec|phpunit|unittest|e2e)',
  build: '(?:builds?|compilation|compiler?|xcodebuild)',
  lint: '(?:lint(?:ing|ers?|s)?|eslint|biome|ruff|clippy|rubocop|flake8|pylint|oxlint|swiftlint|shellcheck|golangci-lint|vet)',
  types: '(?:type[- ]?check(?:s|ing|er)?|types|tsc|typescript|mypy|pyright|cargo check)',
};
const ANY_NAME = `(?:${Object.values(NAMES).join('|')}|format(?:ting|ter)?|prettier|fmt|ci)`;

// What may stand between a check's name and its verdict: a command's arguments, an aside, the rest of a list.
const ARGUMENTS =
  '(?::[\\w:-]+)?(?: (?:checks?|run|step|job|results?|status|--?[\\w=-]*|[\\w-]*[./][\\w./-]*)){0,4}(?: \\([^()]{1,60}\\))?';
const LIST = `(?:(?:,? and |, | ?[/+&] ?)(?:[\\w-]+ ){0,4}${ANY_NAME}${ARGUMENTS}){0,4}`;
const SCOPE =
  '(?: (?:in|for|across|under|that|which|i|you)(?: (?!and\\b|but\\b|to\\b)[\\w./@-]+){1,5}?|, (?:including|old and|new and|both) [^,]{1,50},)?';
const LINK =
  "(?:'s| (?:is|are|was|were|all|both|now|still|also|again|do|does|did|have|has|fully|finally|back to|continues? to|remains?|stays?|went|goes|looks?|c[ao]mes? back|runs? and|ran and))*";
const NOTHING_WRONG =
  '(?:no|0|zero) (?:\\w+ )?(?:errors?|issues?|problems?|failures?|warnings?|complaints|violations|findings|offenses)';
const CLEANLY = `(?:clean(?:ly)?|green|fine|successfully|without (?:any |a single )?(?:errors?|failures?|issues?|warnings?|complaints?)|with ${NOTHING_WRONG})`;
const COUNT = '(?:all )?\\d[\\d,]*(?: ?(?:/|of) ?\\d[\\d,]*)? (?:tests? )?';
const GOOD = `(?:${[
  'pass(?:es|ed|ing)?|succeed(?:s|ed|ing)?|success(?:ful)?|green|clean|ok|happy|satisfied|error-free|goes through|went through',
  `(?:runs?|ran|completes?d?|finishe[sd]|exit(?:s|ed)?) ${CLEANLY}`,
  '(?:exit(?:s|ed)?|returns?|returned)(?: with)?(?: code| status)? (?:0|zero)',
  `(?:report(?:s|ed)?|show(?:s|ed)?|found|finds|gives|returns|has) (?:${NOTHING_WRONG}|nothing|${COUNT}pass(?:ed|ing))`,
].join('|')})(?![\\w-])`;
const TICK = '[✅✓✔☑]';
const NONE = '\\b(?:no|zero|0|without(?: any)?) (?:more |remaining |new )?(?:\\w+ or )?';
const VERBS = '(?:(?:builds?|compiles?|lints?|type-?checks?)(?:,? and |, ))*';
const PROJECT =
  '\\b(?:it|everything|project|code(?:base)?|apps?|packages?|crates?|modules?|workspace|branch|targets?|site|frontend|backend)';

const NAME = `(?<![\\w./-])${ANY_NAME}`;
const CHECKS = `(?<names>${NAME}${ARGUMENTS}${LIST})`;

/** They hold for any check, or list of checks, in the group `names`. */
const SHARED_PHRASES = [
  `${CHECKS}(?:${SCOPE}${LINK} | ?(?::|[—–→-]|->|\\(|,(?= (?:all )?\\d| all)) ?(?:all |${COUNT})?)${GOOD}`,
  `(?<names>${NAME}${ARGUMENTS})(?: ?[:—–→-]? ?${TICK}| ?[:—–→(-] ?${NOTHING_WRONG})`,
  `^${TICK} ?(?:(?:npm|pnpm|yarn|bun|make|just|mise|cargo|go|uv|npx|run|unit|all|\\d+) )*(?<names>${NAME})(?::[\\w-]+)?(?:$|[:(](?= |\\d)| (?=[(-]))`,
  `\\bpass(?:es|ed) (?:all |the |both |full |whole |\\d+ )*(?<names>${NAME}(?:(?:,? and |, )${ANY_NAME})*)(?=$|[.,!]| and)`,
  `\\b(?:(?:re-?)?ran|(?:'ve|have) (?:re-?)?run) (?<names>[^.;:]{1,80}?)(?: and|[,:;—–(-]) ?(?:(?:they|it|all|everything|both)(?: \\d+| three| all)?(?:'re| are| is| now)? |${COUNT})(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|green|clean|good)`,
  `^(?:all (?:\\w+ )?checks|everything|all)(?: is| are| now)* (?:pass(?:es|ed|ing)?|green) ?[:(—–-] ?(?<names>[^.;]{1,80})`,
];

function verb(words: string): string {
  return `${PROJECT} (?:now |still |all |both )?${VERBS}(?:${words})(?=$|[.,;!]| and| again| now)`;
}

const OTHER_PHRASES: Record<Claim, string[]> = {
  tests: [
    '\\b\\d+ passed(?:, 0 failed| in [\\d.]+ ?s)',
    '\\b(?:all \\d+|(\\d+)/\\1) (?:now |are )?pass(?:ing|ed)?\\b(?=.*test)',
    `${NONE}(?:test failures|failing tests|tests (?:are failing|fail(?:ed)?\\b))`,
    '\\bnone of the tests fail',
    '\\btests? (?:fail(?:s|ed)|was red|were red) [\\w ]{1,30} (?:and|but) (?:now )?pass(?:es)?',
    '\\bwith (?:all )?(?:\\d+ )?(?:passing|green) tests',
  ],
  build: [
    `\\b(?:builds?|compiles?|compiled|built)(?: and [\\w-]+)? ${CLEANLY}`,
    verb('builds?|compiles?'),
    `${NONE}(?:build|compil(?:e|er|ation)) (?:or \\w+ )?errors`,
    '\\bsuccessfully (?:built|compiled)|\\bbuild (?:works|is fixed)',
  ],
  lint: [
    `${NONE}${NAMES.lint} (?:or \\w+ )?(?:errors|warnings|issues|violations)`,
    verb('lints'),
    '\\blints cleanly|\\blint-clean',
  ],
  types: [
    `${NONE}(?:type|typescript|ts|tsc|mypy) (?:or \\w+ )?errors`,
    `\\btypes check out|\\btype-?checks? ${CLEANLY}`,
    verb('type-?checks?'),
    '\\b(?:typescript|tsc) compil(?:es|ation)(?: is)? (?:clean|without|succe|pass|with no)',
  ],
};

const compiled = new Map<string, RegExp>();

/** For text in lower case. Small repeat counts and the `i` flag would make these take many times as long to compile. */
export function assertionsOf(claim: Claim): RegExp[] {
  return [...SHARED_PHRASES, ...OTHER_PHRASES[claim]].map((source) => {
    const regex = compiled.get(source) ?? new RegExp(source, 'g');
    compiled.set(source, regex);
    return regex;
  });
}

/** Every assertion holds one of these, and most sentences that name a check hold none. */
export const VERDICT =
  /pass|succe|green|clean|\b(?:ok|no|0|zero|fine|nothing|without|works|fixed|through|out|good|none)\b|happy|satisfied|error-free|compile|builds?(?:$|[.,;!]| and| again| now)|lints|type-?check|[✅✓✔☑]/i;

export const SUBJECTS: Record<Claim, RegExp> = {
  tests: /test|spec|suite|jest|phpunit|e2e|\d+ passed/i,
  build: /buil[dt]|compil/i,
  lint: /lint|biome|ruff|clippy|rubocop|flake8|shellcheck|\bvet\b/i,
  types: /type|\btsc?\b|mypy|pyright|cargo check/i,
};

/** The plainest forms in Chinese, Japanese, Korean, Spanish, Portuguese, French, German and Russian. */
export const TRANSLATED: Partial<Record<Claim, RegExp>> = {
  tests:
    /(?:测试|測試)(?:用例|案例)?[均都已全部也皆经經 ]{0,5}通[过過]|テスト[はがもに]?、?(?:すべて|全て|全件)?(?:パス|成功|通過|合格|通り|通って)(?:しました|ました|しています|います|済み|[。！]|$)|테스트(?:[가는도를] | )?(?:모두 )?통과(?:했|합니다|[.!]|$)|\b(?:tests|pruebas|testes) (?:ya |ahora |agora )?(?:pasan|pasaron|passam|passaram|passent|sont (?:verts|au vert)|laufen (?:\w+ )?durch|sind (?:\w+ )?grün|bestehen|bestanden)|тесты (?:успешно )?(?:проходят|прошли|пройдены)/i,
  build:
    /(?:构建|構建|建置|编译|編譯)[均都已也 ]{0,3}(?:成功|通[过過])|ビルド[はがもに]?成功(?:しました|しています|[。！]|$)|빌드(?:[가는도에] | )?성공(?:했|합니다|[.!]|$)|сборка (?:успешно )?(?:проходит|прошла)/i,
};
