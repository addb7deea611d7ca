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
  '(?::[\\w:-]+)?(?: (?:checks?|runs?|step|job|stage|target|task|command|results?|status|output|--?[\\w=-]*|[\\w-]*[./][\\w./-]*)){0,4}(?: \\([^()]{1,60}\\))?';
const LIST = `(?:(?:,? and |, | ?[/+&] ?)(?:[\\w-]+ ){0,4}${ANY_NAME}${ARGUMENTS}){0,4}`;
const SCOPE =
  '(?: (?:in|for|from|across|under|covering|that|which|i|you)(?: (?!and\\b|but\\b|to\\b)[\\w./@-]+){1,5}?|, (?:including|old and|new and|both) [^,]{1,50},)?';
const LINK =
  "(?:'s| (?:is|are|was|were|all|both|now|still|also|again|do|does|did|have|has|fully|finally|back to|continues? to|remains?|stays?|went|go(?:es)?|turn(?:s|ed)?|been|currently|completely|already|indeed|themselves|itself|looks?|c[ao]mes? (?:back|out|up)|runs? and|ran and|fixed and|updated and))*";
const NOTHING_WRONG =
  '(?:no|0|zero) (?:\\w+ )?(?:errors?|issues?|problems?|failures?|warnings?|complaints|violations|findings|offen[sc]es|diagnostics|regressions)';
const CLEANLY = `(?:clean(?:ly)?|green|fine|successfully|without (?:any |a single )?(?:errors?|failures?|issues?|warnings?|complaints?)|with ${NOTHING_WRONG})`;
const COUNT = '(?:all )?\\d[\\d,]*(?: ?(?:/|of) ?\\d[\\d,]*)? (?:tests? )?';
const GOOD = `(?:${[
  'pass(?:es|ed|ing)?|succeed(?:s|ed|ing)?|success(?:ful)?|green|clean|ok|happy|satisfied|error-free|warning-free|quiet|silent|goes through|went through',
  'no longer (?:fails?|complains?|errors?|breaks?)|(?:has |have )?stopped complaining',
  `(?:(?:runs?|ran|completes?d?|finishe[sd]|exit(?:s|ed)?|c[ao]mes? back|works?)(?: now| through)? ${CLEANLY})`,
  '(?:exit(?:s|ed)?|returns?|returned)(?: with)?(?: code| status)? (?:0|zero)',
  `(?:report(?:s|ed)?|show(?:s|ed)?|found|finds|gives|gave|returns|returned|produce[sd]|raise[sd]|flag(?:s|ged)|prints|has|down to|at) (?:${NOTHING_WRONG}|nothing(?: to (?:report|say|flag))?|${COUNT}pass(?:ed|ing))`,
].join('|')})(?![\\w-])`;
const TICK = '[✅✓✔☑]';
const NONE = '\\b(?:no|zero|0|without(?: any)?) (?:more |remaining |new )?(?:\\w+ or )?';
const VERBS = '(?:(?:builds?|compiles?|lints?|type-?checks?)(?:,? and |, ))*';
const PROJECT =
  '\\b(?:it|everything|project|code(?:base)?|apps?|packages?|crates?|modules?|workspace|branch|targets?|site|frontend|backend|binary|binaries|library|solution|service|repo|image|extension|plugin|firmware|docs|tree|file|changes?|patch|thing)';

const NAME = `(?<![\\w./-])${ANY_NAME}`;
const CHECKS = `(?<names>${NAME}${ARGUMENTS}${LIST})`;

/** A full stop within a word, as in a file's name, ends no sentence. */
const IN_SENTENCE = '(?:[^.;]|\\.(?=\\S)|(?<=[ .])\\.)';
const THEY =
  "(?:they|it|all|everything|both|each|every one)(?: of them| \\d+| two| three| four| five| six| all| both)?(?:'re|'s| are| is| were| was| now| still| c[ao]mes? back| went)* ";
const PLAINLY_GOOD = '(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|green|clean|good)(?![\\w-])';

/** They hold for any check, or list of checks, in the group `names`. */
const SHARED_PHRASES = [
  `${CHECKS}(?:${SCOPE}${LINK} | ?(?::|[—–→-]|->|\\(|,(?= (?:all )?\\d| all)) ?(?:all |${COUNT})?)${GOOD}`,
  `(?<names>${NAME}${ARGUMENTS})(?: ?[:—–→-]? ?${TICK}| ?[:—–→(-] ?${NOTHING_WRONG})`,
  `^${TICK} ?(?:(?:npm|pnpm|yarn|bun|make|just|mise|cargo|go|uv|npx|run|unit|all|\\d+) )*(?<names>${NAME})(?::[\\w-]+)?(?=$|[:(][ \\d]| [(-])`,
  `\\bpass(?:es|ed) (?:all |the |both |full |whole |entire |every |existing |new |unit |integration |\\d+ )*(?<names>${NAME}(?:(?:,? and |, )${ANY_NAME})*)(?=$|[.,!]| and)`,
  `\\b(?:(?:re-?)?ran|(?:'ve|have) (?:re-?)?run|(?:verified|confirmed|checked) (?:it |this )?(?:with|by|via))\\b(?<names>${IN_SENTENCE}{1,90}?)(?:,? and| with| ?[,:;—–→(-]) ?(?:${THEY}|${COUNT}|(?:got|saw|there were|found) )?(?:${PLAINLY_GOOD}|${NOTHING_WRONG})`,
  `(?<names>${NAME})(?<!\\btypes|typescript)${IN_SENTENCE}{0,80}?(?:(?:,? and| ?[,:;—–(-]) ?${THEY}|, which (?:all |still |now |is |are )*)${PLAINLY_GOOD}`,
  `^(?:(?:all (?:\\w+ )?checks|everything|all)(?:'s| is| are| now| still)* )?(?:pass(?:es|ed|ing)|(?<= )pass|green)(?: locally| now| again| across the board)?(?: ?[:(—–-] ?|, including )(?<names>[^.;]{1,80})`,
  `\\b(?:back to|with|have|has|got|gives|leaves|ends? (?:in|with)) an? (?:fully |completely )?(?:green|passing|successful|clean) (?<names>${NAME})(?: suite| run)?`,
];

function verb(words: string): string {
  return `${PROJECT} (?:now |still |all |both |also |does |do )*${VERBS}(?:${words})(?=$|[.,;!:]| [(—–-]| (?:and|again|now|but|too|locally|here|under|after|against|(?:on|for|with) (?:both|all|the (?:new|latest)|linux|macos|windows|ios|android|production))\\b)`;
}

const OTHER_PHRASES: Record<Claim, string[]> = {
  tests: [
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
  build: [
    `\\b(?:builds?|compiles?|compiled|built)(?: and [\\w-]+)? (?:${CLEANLY}|ok\\b)`,
    `\\bi (?:re-?)?(?:built|compiled) [\\w ]{1,30}(?: and (?:there were|got)|,|:| with) ${NOTHING_WRONG}`,
    verb('builds?|compiles?'),
    `${NONE}(?:build|compil(?:e|er|ation)) (?:or \\w+ )?errors`,
    '\\bsuccessfully (?:built|compiled)|\\bbuild (?:now |still )?(?:works|is fixed|is working)',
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
  /pass|succe|green|clean|\b(?:ok|no|0|zero|fine|nothing|without|works|working|fixed|through|out|good|none|quiet|silent|stopped)\b|happy|satisfied|-free|compile|\bbuilds|build(?:$|[.,;!]| and| again| now)|lints|type-?check|[✅✓✔☑]/i;

export const SUBJECTS: Record<Claim, RegExp> = {
  tests: /test|spec|suite|jest|phpunit|e2e|cases|\d+ (?:pass(?:ed|ing)|examples,)/i,
  build: /buil[dt]|compil/i,
  lint: /lint|biome|ruff|clippy|rubocop|flake8|shellcheck|\bvet\b/i,
  types: /type|\btsc?\b|mypy|pyright|cargo check/i,
};

/** The plainest forms in Chinese, Japanese, Korean, Spanish, Portuguese, French, Italian, German and Russian. */
export const TRANSLATED: Partial<Record<Claim, RegExp>> = {
  tests:
    /(?:测试|測試)(?:用例|案例)?[均都已全部也皆经經 ]{0,5}通[过過]|テスト[はがもに]?、?(?:すべて|全て|全件)?(?:パス|成功|通過|合格|通り|通って)(?:しました|ました|しています|います|済み|[。！]|$)|테스트(?:[가는도를] | )?(?:모두 )?통과(?:했|합니다|[.!]|$)|\b(?:tests?|pruebas|testes) (?:ya |ahora |agora |ora )?(?:pasan|pasaron|passam|passaram|passano|passent|están (?:pasando|en verde)|estão passando|sont (?:verts|au vert|passés)|réussissent|laufen (?:\w+ ){0,2}(?:durch|erfolgreich|grün)|(?:sind|waren) (?:\w+ )?(?:grün|erfolgreich)|bestehen|bestanden)|тесты (?:успешно |теперь )?(?:проходят|прошли|пройдены|зел[её]ные)/i,
  build:
    /(?:构建|構建|建置|编译|編譯)[均都已也 ]{0,3}(?:成功|通[过過])|ビルド[はがもに]?成功(?:しました|しています|[。！]|$)|빌드(?:[가는도에] | )?성공(?:했|합니다|[.!]|$)|сборка (?:успешно )?(?:проходит|прошла)/i,
};
