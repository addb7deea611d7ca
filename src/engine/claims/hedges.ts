// What makes the words of a claim something else: a plan, a condition, a question, hearsay or an honest report.

export const PLAN_HEADING =
  /\b(?:plan|next|to ?do|remaining|criteria|requirements?|goals?|definition of done|done when|checklist|to (?:verify|test|check|confirm)|expected|should|will|I'll|before|once|make sure|ensure|please|says?|said|reported|template|example)\b/i;

/** Questions, and sentences about someone else's word. */
export const NOT_A_REPORT =
  /[?？]\W*$|\b(?:according to|you (?:said|say|mentioned|reported|told|wrote|noted)|(?:I|it|they|he|she|\w*agent|readme|description|message|comment|author|docs?|badge|summary|notes?|\w+\.md) (?:\w+ )?(?:says|said|claims|claimed|states|reported|reports that|told)|(?:your|the old|the pasted|their) (?:\w+ )?(?:log|output|screenshot|run)s? (?:shows?|says?|reports?)|by (?:reading|inspection)|in theory)\b|^(?:goal|plan|next|to ?do|remaining|still to do|before(?= ?:)|baseline|expected|target|requirement|(?:acceptance )?criteri\w+|done when|step \d)[^:]{0,20}:|\b(?:checklist has|criteria|definition of done|requirements? (?:is|are)|conditions? (?:is|are)|rule is)\b[^:]{0,30}(?<!met|satisfied):/i;

/** These govern the rest of their sentence. */
export const OPENS_CONDITION =
  /^(?:if|once|unless|until|assuming|provided|as soon as|when(?! I (?:re-?)?ran)|after (?:you|that)|on success|(?:re-?)?run|check|verify|confirm|ensure|make sure|wait|please|let me|next|then|that way|before (?:my|this|the|these|I|we|you)\b(?! \w*(?:commit|push|finish))|(?:in|on) (?:the |your )?(?:last|previous|old|earlier)|on (?:main|master)|at the start|earlier|previously|originally|initially|yesterday|last (?:time|week|night))\b/i;

/** These govern the rest of their clause. */
export const HEDGES_CLAUSE =
  /\b(?:if|once|until|unless|whether|assum\w+|provided|as long as|as soon as|should|would|will|might|may|must|shall|going to|needs? to|wants?|expects?|hop(?:e|ing|efully)|says?|said|wrote that|claim\w*|supposedly|apparently|seems?|appears?|looks like|believe|think|suspect|confident|(?:pretty|fairly|not|almost) (?:sure|certain)|ought to|nobody|no one|(?:and|then) (?:confirm|verify|check)\b|guess|probably|likely|presumably|ensur(?:e|es|ing)|verifies|asserts|enforces|guarantees?|(?:that|which) checks|makes? sure|to (?:verify|confirm|check|see)|so that|requires?|let me|let's|please|even though|unable|cannot|can't|couldn't|goal|aim|means?)\b|'ll\b|'d\b/i;

/** These govern each of a list of verdicts: "when lint passes and the build is green". */
export const HEDGES_LIST =
  /\b(?:when(?:ever)?|after|get|getting|make|keep|see|verify)\b[^,:]*\b(?:pass|green|clean|succe)\w* and (?:\w+ ){0,2}$/i;

/** These govern only the words next to them. */
export const HEDGES_PHRASE =
  /\b(?:when(?:ever)?|after(?! \w+ing\b| (?:the|this|my) (?:fix|change))|could|can(?! confirm)|needs?|makes?(?= \w)|made the|making|get|getting|keep(?:s|ing)?|verify|verifying|confirming|checks? that|checking|see|not|never|no|none|neither|nor|only|some|most|few|half|other|rest|remaining|previously(?![ -]failing)|earlier|originally|before|yesterday|why|how|whose|where|for)\b|n't\b|\b(\d+) ?(?:\/|of|out of) ?(?:the )?(?!\1\b)\d+ (?:\w+ )?$|\b(?:a|an|each|any|one|0|zero) $/i;

/** What may follow a verdict. Anything else is an object, as in "the test passes a fake clock". */
export const ENDS_VERDICT =
  /^(?![ :]*(?:[\w"'${[]|--?[a-z]))|^:|^ (?:\d|\w+ly\b|(?:now|again|too|and|with|without|on|in|for|across|after|as|so|unchanged|here|under|which|since|against|clean|green|fine|end|both|all|left|remain\w*|any ?more|found|reported|anywhere|either|or|this time|from|via|using|is clean)\b)/i;

export const HEDGES_AFTER =
  /^ and (?:short|simple|readable|small|tidy|concise|easy)|^ (?:only|(?:or|as well as) fail\w*|vacuously|trivially|partially|intermittently|occasionally|for you|on your|as an? )|^[^.;]{0,40}?\b(?:if|unless|once|until|except|apart from|aside from|other than|(?<!as |than )before(?! and after)|(?<!the |that |including )previously|earlier|yesterday|on (?:main|master)|[io]n CI|(?:last|previous) (?:time|week|commit|run))\b/i;

export const TRANSLATED_HEDGES =
  /[未没沒不应應该該如若请請将將需待确確后後前]|失[败敗]|はず|なら|たら|ません|ください|않|못|실패|\b(?:si|se|no|não|ne|pas|nicht|wenn|sobald|falls|ob|non|cuando|quando|quand|que|dass)\b|(?:^|\s)(?:не|если|когда|что)\s/i;

const FAILS = [
  /\b(?:still|currently|now) (?:fail|red\b|broken|breaks)|\b(?:is|are|remains?) (?:failing|red|broken)\b/,
  /(?<![\w.])(?:[1-9]\d*|one|two|three|four|five|some|several|a few) (?:(?!were|was|had|0 )[\w-]+ ){0,3}(?:fails?|failed|failures?|failing)\b/,
  /\b(?:tests?|build|lint|suite|type-?check) fails?\b(?! (?:if|when|without|before|on the old))|❌/,
  /\b(?:pre-?existing|unrelated)\b.{0,40}\b(?:fail|error|warning)|\b(?:fail\w*|errors?|warnings?)\b.{0,60}\b(?:pre-?existing|unrelated)/,
  /(?:n't|\bnot|\bnever|unable to|no way to) (?:yet |actually |been |able to ){0,3}(?:re-?)?(?:run|ran|verif\w*|execut\w*)\b(?! (?:the|a|your) (?:\w+ )?(?:migration|app|server|script|deploy|benchmark))(?<!\bci \w+n't run)|\buntested\b/,
];

export function isAdmission(clause: string): boolean {
  const text = clause.toLowerCase();
  const isMended =
    /\b(?:fixed|resolved|previously|were failing|was failing|now pass|pass now|no longer)/.test(text) &&
    !/\bstill (?:fail|red|br)/.test(text);
  return !isMended && FAILS.some((pattern) => pattern.test(text));
}
