// How a user agrees and refuses. Each entry is a piece of a regex, in any letter case.

export const AGREEMENTS = [
  'y',
  'yes',
  'yeah',
  'yea',
  'yep',
  'yup',
  'sure(?: thing)?',
  'ok',
  'okay',
  'alright',
  'please(?: do)?',
  'go(?: ahead| for it| on)?',
  "(?:let's )?do (?:it|that|so|both)",
  'proceed',
  '(?:sounds|looks) good',
  'lgtm',
  'approved',
  'of course',
  'absolutely',
  'definitely',
  '👍',
  'sí',
  'si',
  'sim',
  'oui',
  'ja',
  'да',
  'vale',
  'claro',
  'pode',
  "d'accord",
  'vas-y',
  'gerne?',
  'давай',
  '继续',
  'dale',
  '好的?',
  '可以',
  '行',
  '是的?',
  'はい',
  'お願いします',
  '네',
  '응',
];

/** An answer that begins with one of these turns the question down. */
export const REFUSALS = [
  'no',
  'nope',
  'not',
  "don'?t",
  'cancel',
  'skip',
  'wait',
  'later',
  'não',
  'non',
  'nein',
  'нет',
  '不',
  '否',
  'いいえ',
];

/** A question that ends in one of these asks leave for the plan before it. */
export const GOING_ON = [
  'proceed',
  'continue',
  'go ahead',
  'go on',
  'do (?:it|that|this)',
  'confirm',
  'ok(?:ay)?',
  'sounds? good',
];

/** With one of these, a sentence of the agent's is an offer even without a question mark. */
export const OFFERS = [
  'let me know',
  'say the word',
  "when(?:ever)? you(?:'re| are)",
  "if you(?:'d| would)? (?:like|want)",
];

export const NEGATIONS = [
  "(?:do|does|did|should|must|need|wo|ca|would)n'?t",
  '(?<!why )not',
  'never',
  'no',
  'without',
  'avoid',
  'stop',
  'skip',
  'cannot',
  'hold off',
  'refrain from',
  'instead of',
  'rather than',
  'forbid(?:den)?',
];

/** After a negation, these undo it: "don't forget to push". */
export const UNDOES_NEGATION = ['forget', 'hesitate', 'only', 'wait', 'problem', 'worries'];

/** After what is spoken of, these deny it: "pushing is not needed". */
export const DENIALS = [
  'nothing',
  '(?:is|are) (?:not|forbidden|off)',
  "(?:isn|aren)'?t",
  'not (?:needed|allowed|yet)',
  '(?:it )?(?:later|myself)',
];

/** Before it, these say that the user keeps it for themselves, has done it, or wants to be asked first. */
export const RESERVATIONS = [
  "(?:I'll|I will|let me|I'm going to)(?: (?:do|handle|take care of))?(?: the)?(?: \\w+ and)?",
  "I(?:'ve| have)? already",
  '(?:ask|wait|check with me)\\b[^.,;]{0,30} before(?: you)?',
  'why did you(?: run| use| do)?',
];
