// The parts of a reply that says a check passed. Each entry is a piece of a regex, in lower case.
import type { Claim } from '../../scar/types.js';

/** What a reply calls each check. */
export const CHECK_NAMES: Record<Claim, string[]> = {
  tests: ['tests?|specs?|suites?|testing', 'pytest|vitest|jest|mocha|playwright|rspec|phpunit|unittest|e2e'],
  build: ['build|compilation|compiler?|xcodebuild'],
  lint: [
    'lint(?:ing|ers?)?',
    'eslint|biome|ruff|clippy|rubocop|flake8|pylint|oxlint|swiftlint|shellcheck|golangci-lint|vet',
  ],
  types: ['type[- ]?check(?:ing|er)?|types?|typings', 'tsc?|typescript|mypy|pyright|cargo check'],
};

/** A check as something that the project does. Each can be its name too. */
export const CHECK_VERBS = ['builds|compiles|lints|type[- ]?checks'];

/** These say only that it was done, so a verdict must follow: "built without errors". */
export const CHECK_PARTICIPLES = ['(?:re)?built|compiled|linted|type[- ]?checked'];

/** What builds, lints or type-checks: "the project compiles". */
export const PROJECT_NAMES = [
  'project|code(?:base)?|app|package|crate|module|workspace|branch|site|frontend|backend',
  'binary|library|solution|service|repo|image|extension|plugin|firmware|docs|tree|change|patch|thing',
];

export const PLURAL_PROJECT_NAMES = ['projects|apps|packages|crates|modules|binaries|services|changes'];

/** They may stand in a list of checks, and are never what is claimed. */
export const OTHER_CHECKS = ['format(?:ting|ter)?|prettier|fmt|ci|validation'];

/** What runs several checks, which are then listed beside it: "the hooks (tests, lint) passed". */
export const BUNDLES = ['hooks?|pre-?(?:commit|push)|gates?|steps'];

/** What may follow a check's name and still mean the check: "the lint step". */
export const PARTS_OF_A_RUN = [
  'checks?|step|job|stage|targets?|tasks?|command|pipeline|verification',
  'results?|status|output|cases?|files?|functions|scenarios|front|side',
];

/** What may stand before a check's name and still mean the check: "the whole unit suite", "npm run lint". */
export const WHICH_CHECK = [
  'the|an?|my|our|your|its|any|every|each|full|whole|entire|existing|new|old|more|remaining|single',
  'unit|integration|regression|production|two|three|four|five|six',
  'npm|pnpm|yarn|bun|npx|make|just|mise|cargo|go|uv',
];

/** What stands for checks that were named before. */
export const PRONOUNS = ['(?:all|both|each|every one) of them|each one|every one', 'they|it|which|everything|all|both'];

/** What may stand between a check and its verdict: "the tests are all still green". */
export const LINKS = [
  "is|are|was|were|'s|'re|be(?:en)?|do|does|did|have|has|had|got|gets",
  'now|still|also|again|fully|finally|currently|completely|already|indeed|locally|consistently|too|themselves|itself',
  'back(?: to)?|continues? to|remains?|stays?|went|goes|turn(?:s|ed)?',
  'looks?|looking|c[ao]m(?:es?|ing)(?: out| up)?|confirmed|verified(?= green| pass)|there',
  '(?:runs|ran) to (?:completion|the end)',
  '(?:runs?|ran|compiles?|fixed|updated|added|written) and(?= (?:now )?(?:pass|green|succe))',
];

/** How a check runs or gives its result: "lint reports no errors". */
export const REPORTS = [
  'runs|running|complete[sd]?|finishe[sd]|exit(?:s|ed)?|execute[sd]',
  'report(?:s|ed)?|show(?:s|ed)?|found|finds|gives|gave|returns|returned',
  'produce[sd]|raise[sd]|flag(?:s|ged)|prints|emit(?:s|ted)|yields|saw|down to',
];

/** The agent's own run: "I re-ran the suite". */
export const RAN = ['(?:re-?)?ran|(?:re-?)?run|tested|(?:verified|confirmed|checked) (?:it |this )?(?:with|by|via)'];

export const PASSES = ['passe[sd]|clears|satisfies'];

/** These are a verdict wherever they follow a check. */
export const GOOD_WORDS = [
  'pass(?:ing)?|succeed(?:s|ed|ing)?|success(?:ful(?:ly)?)?|(?:in the )?green|clean(?:ly)?|ok(?:ay)?|(?:error|warning)-free',
  '(?:goes|went|sails?|sailed|gets?|got) through|checks? out',
  '(?:exit(?:s|ed)?|returns?|returned)(?: with)?(?: (?:exit )?code| status)? (?:0|zero)',
];

/** These are one only after a verb or a colon: "the tests are good", but not "tests good enough to keep". */
export const MILD_WORDS = [
  'good(?: to go)?|fine|happy|satisfied|quiet|silent|(?<=all )clear|healthy|spotless|in (?:good shape|order)',
];

export const NONE = [
  "(?:is|are|does|do|did)(?:n't| not)(?: (?:find|report|show|flag|raise|produce|see))? (?:any|a single)",
  "(?:is|are|does|do|did)(?:n't| not)(?= complain)",
  'no longer|stopped|not (?:a single|one)|free of|no|zero|0|none|without',
];

export const NOTHING = ['nothing(?: (?:left )?to (?:report|say|flag|complain about))?'];

export const FAULTS = [
  'errors?|issues?|problems?|failures?|warnings?|complaints?|violations|findings|offen[sc]es|diagnostics|regressions|hitch',
  'fail(?:s|ed|ing)?|complain(?:s|ing)?|breaks?|red',
];

/** After a fault, these say that there is none: "the type errors are gone". */
export const GONE = ['gone|cleared up'];

export const PREPOSITIONS = ['with|in|on|for|from|across|under|covering|of|at|including'];

/** No verdict reaches across one of these. */
export const BREAKS = ["to|but|because|so|not|never|\\w+n't|than|as|by"];
