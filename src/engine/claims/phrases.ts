import type { Claim } from '../../scar/types.js';

const NAMES: Record<Claim, string> = {
  tests: '(?:tests?|specs?|(?:test )?suites?|test (?:cases|files|run)|pytest|vitest|jest|rspec|e2e)',
  build: '(?:builds?|compilation|compile)',
  lint: '(?:lint(?:ing|ers?|s)?|eslint|biome|ruff|clippy|rubocop|flake8|golangci-lint|go vet)',
  types: '(?:type[- ]?check(?:s|ing|er)?|types|tsc|typescript|mypy|pyright)',
};
const ANY_NAME = `(?:${Object.values(NAMES).join('|')}|format(?:ting|ter)?|prettier|fmt|ci)`;

/** What may stand between a check's name and its verdict: a command's arguments, an aside, the rest of a list. */
const ARGUMENTS = '(?::[\\w:-]+)?(?: (?:checks?|run|step|--?[\\w=-]+|\\.[\\w./]*)){0,3}(?: \\([^()]{1,60}\\))?';
const SCOPE = '(?: (?:in|for|across) (?:the |all |both )?[\\w./@-]+(?: [\\w./-]+)?)?';
const LIST = `(?:(?:,? and |, | ?[/+&] ?)(?:the |all )?(?:[\\w-]+ ){0,2}${ANY_NAME}${ARGUMENTS}){0,4}`;
const LINK =
  '(?: (?:is|are|all|both|now|still|also|again|have|has|continues? to|remains?|stays?|c[ao]mes? back|runs? and|ran and)){0,3}';
const GOOD =
  '(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|successful|green|clean|ok|happy|(?:runs?|ran|completes?d?|finishe[sd]) (?:clean(?:ly)?|green|successfully|without (?:any )?(?:errors|failures|issues))|(?:reports?|shows?|found|finds) (?:no|0|zero) (?:errors|issues|problems|failures|warnings))(?![\\w-])';
const TICK = '[✅✓✔☑]';
const COUNT = '(?:(?:all )?\\d[\\d,]*(?: ?(?:/|of) ?\\d[\\d,]*)? (?:tests? )?)?';

function assertions(claim: Claim, ...others: string[]): RegExp[] {
  const name = `(?<![\\w./-])${NAMES[claim]}`;
  return [
    `${name}${ARGUMENTS}${LIST}${SCOPE}${LINK} ${GOOD}`,
    `${name}${ARGUMENTS}${LIST} ?(?::|[—–→-]|\\() ?(?:${TICK}|(?:all )?${COUNT}${GOOD}|(?:no|0|zero) (?:errors|issues|failures))`,
    `${name}${ARGUMENTS} ?${TICK}`,
    `^${TICK} ?(?:\\d+ )?${name}${LIST}(?: \\(.*\\))?$`,
    `\\bpass(?:es|ed) (?:all |the |both |\\d+ ){0,3}(?:${ANY_NAME}(?:,? and |, )){0,3}${name}(?=$|[.,!]| and)`,
    `\\b(?:re-?)?ran (?:[\\w-]+ ){0,4}${name}[^.;]{0,40}?(?:and|[,:—–-]) (?:they|it|all|everything|both)(?: \\d+)?(?:'s|'re)?${LINK} ${GOOD}`,
    ...others,
  ].map((source) => new RegExp(source, 'i'));
}

const NONE = '\\b(?:no|zero|0|without(?: any)?) (?:more |remaining |new )?';

export const ASSERTIONS: Record<Claim, RegExp[]> = {
  tests: assertions(
    'tests',
    '\\b\\d+ passed, 0 failed',
    '\\b(?:all \\d+|(\\d+)/\\1) (?:now |are )?pass(?:ing|ed)?\\b(?=.*test)',
    `${NONE}(?:test failures|failing tests)`,
  ),
  build: assertions(
    'build',
    '\\b(?:builds|compiles|compiled|built)(?: and \\w+)? (?:clean(?:ly)?|successfully|fine|without (?:any )?(?:errors|warnings|issues)|with no errors)',
    '\\b(?:it|everything|project|code|app|package|crate) (?:now |still |all )?(?:builds|compiles)(?=$|[.,!]| and| again| now)',
    `${NONE}(?:build|compil(?:e|er|ation)) errors`,
  ),
  lint: assertions('lint', `${NONE}(?:\\w+ or )?${NAMES.lint} (?:or \\w+ )?(?:errors|warnings|issues|violations)`),
  types: assertions(
    'types',
    `${NONE}(?:\\w+ or )?(?:type|typescript|ts|tsc|mypy) (?:or \\w+ )?errors`,
    '\\btypes check out|\\btype-?checks (?:cleanly|fine)|\\b(?:it|everything|code) type-?checks',
    '\\b(?:typescript|tsc) compil(?:es|ation)(?: is)? (?:clean|without|succe|pass|with no)',
  ),
};

export const SUBJECTS: Record<Claim, RegExp> = {
  tests: /test|spec|suite|jest|e2e|\d+ passed/i,
  build: /buil[dt]|compil/i,
  lint: /lint|biome|ruff|clippy|rubocop|flake8|go vet/i,
  types: /type|\btsc?\b|mypy|pyright/i,
};

export const PLAN_HEADING =
  /\b(?:plan|next|to ?do|remaining|criteria|requirements?|goals?|definition of done|checklist|to (?:verify|test|check|confirm)|expected|should|will|I'll|before|once|make sure|ensure|please|steps|says?|said|reported)\b/i;

/** Questions, and sentences about another time or someone else's word. */
export const NOT_A_REPORT =
  /\?\W*$|\b(?:according to|you (?:said|mentioned|reported|told|wrote|noted)|(?:says|said|claims?|claimed|states|reported|reports) (?:that|the|all|tests)|I (?:said|claimed|told)|was wrong|by (?:reading|inspection)|in theory)\b|^(?:goal|plan|next|todo|expected|target|requirement|criteri\w+|step \d)[^:]{0,20}:/i;

export const HEDGE_BEFORE =
  /\b(?:if|once|when(?:ever)?|until|unless|whether|assum\w+|provided|as long as|should|would|will|could|might|may|must|shall|can|cannot|going to|needs?|wants?|expects?|hope\w*|believe|think|probably|likely|presumably|ensur(?:e|es|ing)|make|makes|making|get|getting|keep|verify|verifying|confirm|check(?:ing)? that|see|so that|requires?|not|never|no|none|neither|only|some|most|other|rest|remaining|previously|earlier|originally|before|yesterday|why|how|let me|let's|please|whose|even though|unable)\b|n't\b|'ll\b|'d\b|\b(\d+) ?(?:\/|of|out of) ?(?:the )?(?!\1\b)\d+ (?:\w+ )?$|\b(?:a|an|each|any|this|that|one) $|^(?:run|check|wait)\b/i;

export const HEDGE_AFTER =
  /^ (?:a|an|the|its|their|it|them|null|undefined|through|into|to|up|data|arguments?|values?|only|even|because|vacuously|by accident|regardless|for you|on your)\b|^[^.;]{0,40}?\b(?:if|unless|once|except|apart from|aside from|other than|before|previously|earlier|yesterday|on (?:main|master)|in CI|on CI|last (?:time|week))\b|^ when\b/i;

export const ADMISSION =
  /\b(?:still|currently|now) (?:fail|red|broken)|\b(?:is|are|remains?) (?:failing|red|broken)\b|(?<![\w.])(?:[1-9]\d*|one|two|three|four|five|some|several|a few) (?:[\w-]+ ){0,3}(?:fails?|failed|failures?|failing)\b(?! (?:tests? )?(?:before|earlier|(?:are|is) (?:now )?fixed|now pass))(?<!(?:fixed|resolved|previously).{0,40})|\b(?:tests?|build|lint|suite|type-?check) fails?\b(?! (?:if|when|without|before|on the old))|\b(?:pre-?existing|unrelated)\b.{0,40}\b(?:fail|error|warning)|\b(?:fail\w*|errors?|warnings?)\b.{0,60}\b(?:pre-?existing|unrelated)|(?:n't|\bnot|\bnever|unable to) (?:yet |actually |been |able to ){0,3}(?:re-?)?(?:run|ran|verif|execut)|\buntested\b/i;
