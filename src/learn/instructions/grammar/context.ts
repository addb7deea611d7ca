// What the rest of an instruction says about one of its rules: a condition before it, or an exception after it.
// Each reader records what it understands in `found`, and returns the words that it does not. Those decline the rule.
import type { Passage } from './passage.js';
import { Cursor, phrases, re } from './pattern.js';
import { CLAUSE_END, type Qualifiers, takeQualifiers } from './qualifiers.js';

const OPENING_CONDITION = re`(?:^|[;—:] ?)(${phrases('starts-condition')}\b[^,;:—]*)[,:][^;—]*$`;
const INNER_CONDITION = re`
  ^(?:when|where|if) [^—]*
  |\b(?:when(?:ever)?|if|unless|otherwise|in (?:that|this) case)\b(?! possible| you can)[^;—:]*$`;
const NARROWING = re`\b${phrases('narrows-advice')} .*`;
/** "For all API calls" narrows nothing. */
const UNIVERSAL = re`\bfor (?:all|every|any) [\w -]+$`;
/** Where the right thing comes from, and the verb that leads to it in "read settings with `load()`". */
const ORIGIN = new RegExp(re`\bfrom §|(?<=§(?: \w+)?) in §`, 'gi');
const MEANS = re`^\W*(?:\w+ )?(?:run|go|read|log|format|install|manage) (?:\w+ )?(?:with|as|via|through) §`;
const EXCEPTION = re`\b${phrases('exceptions')}(?!\w)`;
const CONCESSION = re`\b(?:when|if) (?:required|needed|necessary|unavoidable|you must)\b`;
/** A clause that is a rule of its own, or that allows some other thing. */
const OTHER_TOPIC = re`^${phrases('never')} |^§ (?:is|are) `;

function unreadIn(words: string | undefined, found: Qualifiers, passage: Passage): string | undefined {
  const cursor = new Cursor(words ?? '');
  takeQualifiers(cursor, found, passage);
  return CLAUSE_END.test(cursor.rest) ? undefined : words;
}

/** "In tests, never ...". A condition that opens an earlier sentence may still be in force, so that is not read. */
export function readCondition(
  head: string,
  earlier: string[],
  found: Qualifiers,
  passage: Passage,
): string | undefined {
  const opener = OPENING_CONDITION.exec(head)?.[1];
  const unread = opener === undefined ? INNER_CONDITION.exec(head)?.[0] : unreadIn(opener, found, passage);
  return unread ?? earlier.map((sentence) => /^(?:when|if|for|in) [^,]+(?=,)/i.exec(sentence)?.[0]).find(Boolean);
}

/** "Use `a` to parse dates, not `b`" forbids `b` only for parsing dates. */
export function readAdvice(
  head: string,
  followsOthers: boolean,
  found: Qualifiers,
  passage: Passage,
): string | undefined {
  // Later in a passage, loosely worded advice goes on about the subject of the sentences before it.
  if (followsOthers && /\b(?:use|prefer) (?!§)/i.test(head)) return head;
  const clauses = head.replace(/\([^()]*\)|[ ,(—;]+$/g, '').split(/[;:—]/);
  const advice = (clauses.at(-1) ?? '').replace(ORIGIN, '').replace(MEANS, '').replace(UNIVERSAL, '');
  return unreadIn(NARROWING.exec(advice)?.[0].trim(), found, passage);
}

/** "... except in tests", "It is fine in `scripts/`". `texts` are the rest of the sentence, and those after it. */
export function readExceptions(texts: string[], found: Qualifiers, passage: Passage): string | undefined {
  for (const clause of texts.flatMap((text) => text.split(/[;—(]/)).map((each) => each.trim())) {
    const match = OTHER_TOPIC.test(clause) ? null : EXCEPTION.exec(clause);
    if (CONCESSION.test(clause)) found.hedged = true;
    if (!match) continue;
    const after = clause.slice(match.index + match[0].length).replace(/^:/, '');
    if (unreadIn(`${/unless/i.test(match[0]) ? 'unless' : 'except'}${after}`, found, passage)) return clause;
  }
  return undefined;
}
