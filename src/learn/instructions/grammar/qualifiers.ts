// The words around a rule that narrow it. A rule is compiled only when all of them are understood: an ignored
// "when the cache is cold" would block work that the author allows.
import { isCommand, isFlag, isPathLike } from '../terms.js';
import { type Passage, termsIn } from './passage.js';
import { type Cursor, phrases, re } from './pattern.js';
import { everywhere, joinPlaces, type ProjectPart, takePlace } from './places.js';

export interface Qualifiers {
  place: ProjectPart;
  /** The user may allow it. */
  consent: boolean;
  /** "Where possible". */
  hedged: boolean;
  /** It is about the messages of commits alone, or of pull requests too. */
  inMessages?: 'commit' | 'any';
  branches: string[];
  /** Commands or flags that it is forbidden with. */
  with: string[];
  /** Flags or commands that make it right. */
  without: string[];
}

export function noQualifiers(): Qualifiers {
  return { place: everywhere(), consent: false, hedged: false, branches: [], with: [], without: [] };
}

export const TERM_LIST = re`§(?:(?:,? or |,? and |, | ?/ ?)§)*`;
export const CLAUSE_END = re`^(?:$|[;:—→(),✓✗]|${phrases('ends-clause')}\b)`;
const CLAUSE_REST = re`[^,;—()]*`;

const EMPHASIS = re`^${phrases('emphasis')}(?![\w-])`;
/** "To search the code" is any search, and "to search the lockfile" is not. */
const ANYTHING_OF_ITS_KIND = re`(?:(?:the|a|any|all|new|your|python|node|type|lint|compiler) )*${phrases('any-object')}`;
/** A purpose that covers nearly every use, or that only says why someone would be tempted. */
const PURPOSE_NOUN = re`output|statements|purposes|handling|dependencies|packages`;
const PURPOSE = re`^(?:(?:for|as) (?:the |a |any |all |new |this |your )*${phrases('broad-purposes')}(?: ${PURPOSE_NOUN})?
  |to (?:silence|suppress|bypass|skip|hide|debug|log|work around|get (?:around|past|rid of))\b${CLAUSE_REST}
  |to (?:make|get) [\w -]{1,40} (?:pass|compile|happy|go away|work|green)
  |to (?:install|add|manage|fix|run|search|stage|format)(?: ${ANYTHING_OF_ITS_KIND}|(?= ?$| ?[,;—(])))(?![\w-])`;
const UNLESS = re`unless|until|except (?:when|if)|only (?:when|if|after)`;
const CONSENT = re`^,? ?\(?(?:${UNLESS} ${CLAUSE_REST}?\b${phrases('consent-given')}\b
  |without ${CLAUSE_REST}?\b${phrases('consent-lacking')}\b
  |automatically|unprompted|proactively|autonomously)${CLAUSE_REST}\)?`;
const HEDGE = re`^,? ?\(?${phrases('hedges')}\b(?! (?:for|by|to)\b)\)?`;
const MESSAGE = re`(?:commits?|prs?|pull requests?)(?: (?:messages?|descriptions?|bod(?:y|ies)|titles?|subjects?))?`;
const MESSAGES = re`^(?:in|to|from|on) (?:the |a |any |your |git |§ )*${MESSAGE}(?:(?:,? or|,? and|,|/) ?(?:in )?${MESSAGE})*\b`;
const BRANCH_NAME = re`§|main|master|develop|trunk|production|staging`;
const BRANCH_LIST = re`${BRANCH_NAME}(?:(?:,? or |,? and |, | ?/ ?)${BRANCH_NAME})*`;
const BRANCH = re`^(?:straight |direct )?(?:to|on|onto|into|against) (?:the )?(${BRANCH_LIST})(?![\w-])(?: branch(?:es)?)?`;
const WITH = re`^(?:with|to|on|for|in|when (?:running|using|calling)) (?:the |a )?(${TERM_LIST})(?: (?:flags?|options?|commands?))?`;
const WITH_COMMIT = re`^(?:(?:with|on|for|in) (?:a )?|when )commit(?:s|ting)?\b`;
const LACKING = re`(?:without|outside(?: of)?) (?:first )?(?:the |a |passing |using |running )?`;
const WITHOUT = re`^${LACKING}(${TERM_LIST})(?: (?:flags?|options?|prefix))?`;
const EXCEPT_IN = re`^,? ?\(?(?:outside(?: of)?|(?:except|other than|unless)(?: (?:in|inside|for|under|within))?) `;
const INSIDE = re`^${phrases('inside')} `;

/** Moves the cursor past every qualifier that it understands, and records them. Of git, "to `x`" names a branch. */
export function takeQualifiers(cursor: Cursor, found: Qualifiers, passage: Passage, isAboutGit = false): void {
  const takeTerms = (pattern: RegExp, list: string[], accepts: (term: string) => boolean): boolean => {
    const written = pattern.exec(cursor.rest)?.[1] ?? '';
    const terms = [...termsIn(written, passage), ...(written.match(/\b(?!or\b|and\b)[a-z]+/gi) ?? [])];
    if (terms.length === 0 || !terms.every(accepts)) return false;
    list.push(...terms);
    return cursor.take(pattern) !== undefined;
  };
  const isOption = (term: string): boolean => isFlag(term) || (isCommand(term) && !isPathLike(term));
  while (
    takePhrase(cursor, found) ||
    (isAboutGit && takeTerms(BRANCH, found.branches, (term) => /^\w[\w/*.-]*$/.test(term))) ||
    takeTerms(WITH, found.with, isOption) ||
    takeTerms(WITHOUT, found.without, isOption) ||
    // "Never amend to fix a failed hook" allows other amends.
    (!isAboutGit && cursor.take(PURPOSE)) ||
    takeWhere(cursor, found, passage)
  );
}

function takePhrase(cursor: Cursor, found: Qualifiers): boolean {
  const messages = cursor.take(MESSAGES)?.[0];
  if (messages) found.inMessages = /\bprs?\b|pull/i.test(messages) ? 'any' : 'commit';
  else if (cursor.take(CONSENT)) found.consent = true;
  else if (cursor.take(HEDGE)) found.hedged = true;
  else if (cursor.take(WITH_COMMIT)) found.with.push('git commit');
  else return cursor.take(EMPHASIS) !== undefined;
  return true;
}

function takeWhere(cursor: Cursor, found: Qualifiers, passage: Passage): boolean {
  const before = cursor.rest;
  const isExcepted = cursor.take(EXCEPT_IN) !== undefined;
  const place = isExcepted || cursor.take(INSIDE) ? takePlace(cursor, passage) : undefined;
  if (!place || (isExcepted && place.globs.length === 0)) {
    cursor.rest = before;
    return false;
  }
  found.place = joinPlaces(found.place, isExcepted ? { ...everywhere(), excluded: place.globs } : place);
  if (isExcepted) cursor.take(/^\)/);
  return true;
}
