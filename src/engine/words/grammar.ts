// The small words around a verb that show whether it is meant as one. Each entry is a piece of a regex, in any letter case.

export const DETERMINERS = [
  'the',
  'an?',
  'this',
  'our',
  'my',
  'your',
  'its',
  'their',
  'each',
  'every',
  'last',
  'latest',
  'previous',
];

/** What follows one of these is the thing that is worked on or spoken of: "fix the push", "add push support". */
export const TAKE_A_THING = [
  'add',
  'implement',
  'fix',
  'debug',
  'test',
  'build',
  'write',
  'rewrite',
  'refactor',
  'rename',
  'remove',
  'revert',
  'undo',
  'review',
  'explain',
  'document',
  'support',
  'handle',
  'enable',
  'disable',
  'about',
  'in',
  'of',
  'from',
];

/** After a verb, none of these can be a noun that it only describes. */
export const SMALL_WORDS = [
  'it|them|this|that|these|those|the|an?|all|both|everything|my|your|our',
  'to|up|on|onto|into|in|at|of|for|from|with|without|via|as',
  'and|or|but|then|so|when|once|if|after|afterwards|before',
  'now|first|too|again|please|later|today|here|there|\\w+ly',
];

/** A word before one of these describes it, wherever the two stand: "push notifications are late". */
export const DESCRIBED_THINGS = [
  'notif\\w*',
  '(?:handler|event|message|token|service|subscription|provider|payload|queue|button|script|command|method)s?',
  '(?:function|endpoint|setting|permission|step|job|workflow|error|failure|instruction|guide|log|hash)s?',
  'api|logic|history|support|protection|config|flow|size',
];

/** The same in the other languages, where some put the thing first. */
export const NOTIFICATIONS_BEFORE = ['notifica\\p{L}+', 'уведомлени\\p{L}+'];
export const THINGS_AFTER = [
  ' ?(?:通知|消息|訊息|信息|服务|按钮|记录|历史)',
  ' ?(?:メッセージ|ボタン|履歴|ログ)',
  ' ?(?:benachrichtigung|nachricht|уведомлени)',
];

/** A word before one of these is its subject: "push fails with a 403". */
export const REPORTING_VERBS = [
  'is',
  'was',
  'are',
  'were',
  'fail(?:s|ed)',
  'broke',
  'hangs',
  'keeps',
  'takes',
  "(?:does|did)(?:n'?t| not)",
];

/** Before a verb, these make it a question about it, the user's own doing, or what a feature is to do. */
export const INQUIRIES = [
  'how (?:to|(?:do|does|did|can|could|should|would) \\w+)',
  '(?:did|have|has) (?:you|we|I|it)(?: already| just)?',
  '(?:when(?:ever)?|if|after) I',
  'what (?:happens|does)[^.,;]{0,20}',
  '(?:an?|the) (?:[\\w-]+ )?(?:button|script|function|method|endpoint|option|flag|command|way|job|helper|task) ' +
    '(?:to|that|which)(?: will| can)?',
  'ways to',
  '(?:users?|admins?|customers?)(?: can| to| should(?: be able to)?)?',
];
