// Whether a prompt that speaks of something tells the agent not to do it.

const NEGATION =
  /\b(?:(?:do|does|did|should|must|need|wo|ca|would)n'?t|(?<!why )not|never|no|without|avoid|stop|skip|cannot|hold off|refrain from|instead of|rather than|forbid(?:den)?)\b(?! (?:forget|hesitate|only|wait|problem|worries)\b)/gi;
/** Where a negation's reach ends. A comma does so too, except within a list: "don't commit, tag or push". */
const CLAUSE_END = /[.;:!?](?:\s|$)|\n|\s[-–—]+\s|[—()]|\b(?:but|then|so|just|however)\b(?<!n'?t just|not just)/gi;
const DENIED_AFTER =
  /^\w*\s+(?:nothing\b|(?:is|are) (?:not|forbidden|off)\b|(?:isn|aren)'?t\b|not (?:needed|allowed|yet)\b|(?:it )?(?:later|myself)\b)/i;
const REACH_WORDS = 6;

/** The user keeps it for themselves, has done it, or wants to be asked first. */
const RESERVED =
  /\b(?:(?:I'll|I will|let me|I'm going to)(?: (?:do|handle|take care of))?(?: the)?(?: \w+ and)?|I(?:'ve| have)? already|(?:ask|wait|check with me)\b[^.,;]{0,30} before(?: you)?|why did you) (?:git )?$/i;
/** "Do not:" above a list. */
const DENIED_LIST = /\b(?:do not|don'?t|never)\W{0,2}:\W{0,2}(?:\n+ *(?:[-*•]|\d+[.)]) [^\n]{0,60})+$/i;

// Chinese, Spanish, Portuguese, French, Italian, German and Russian put the negation first.
// Made when it is needed, because Unicode classes are slow to build.
const translatedBefore = (): RegExp =>
  /(?:不要|不用|不必|不需要?|不准|不许|不能|先不|暂不|暫不|无需|無需|禁止|[别別勿])(?!忘)[^，。；！？,.;!?\n]{0,8}$|(?<![\p{L}'])(?:no (?:lo )?(?:hagas|hagan|haga|hacer|subas)|sin|não|sem|sans|ne|pas(?: de)?|senza|non|nicht|kein(?:en?)?|nie(?:mals)?|ohne|не|без)(?! (?:oublie|esqueça|dimentic|vergessen|забудь))(?: \p{L}+){0,2} $/iu;
// Japanese, Korean and German put it after.
const TRANSLATED_AFTER =
  /^\w* ?[はをも]?(?:まだ)?(?:しないで|しなくて|せず|するな|不要|禁止)|^\w* ?[는은를]? ?(?:하지 ?(?:마|말)|금지)|^\w* (?:es |das |noch |bitte )*nicht\b/i;

/** `before` and `after` are the text on each side of what is spoken of. */
export function isNegated(before: string, after: string): boolean {
  return (
    [DENIED_AFTER, TRANSLATED_AFTER].some((pattern) => pattern.test(after)) ||
    [RESERVED, DENIED_LIST, translatedBefore()].some((pattern) => pattern.test(before)) ||
    followsNegation(before, after)
  );
}

function followsNegation(before: string, after: string): boolean {
  const clause = before.split(CLAUSE_END).at(-1) ?? '';
  const negation = [...clause.matchAll(NEGATION)].at(-1);
  if (!negation) return false;
  const between = clause.slice(negation.index + negation[0].length);
  const words: string[] = between.match(/[\w'-]+/g) ?? [];
  if (between.includes(',')) {
    const isAside = /^\s*,[^,]+,\s*$/.test(between);
    return (
      isAside ||
      (words.length > 0 && /\bn?or\s+$/.test(between)) ||
      (words.length > 0 && /^(?:,\s*\w+)*,? n?or\b/.test(after))
    );
  }
  // "No", "skip" and "stop" deny only what follows at once: "skip the docs and push" asks for a push.
  if (/^(?:no|skip|stop|avoid|without)$/i.test(negation[0]))
    return /^(?:(?:need|reason) (?:to|for)|the|any|a|git|force|more|\w+ n?or)?(?: git| a)?$/i.test(words.join(' '));
  return (
    words.length <= REACH_WORDS && (!words.includes('and') || words.length <= 2 || /^\s*(?:want|need)\b/.test(between))
  );
}
