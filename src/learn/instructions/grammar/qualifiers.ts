// The words around a rule that narrow it. A rule is compiled only when all of them are understood: an ignored
// "when the cache is cold" would block work that the author allows.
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
}

export function noQualifiers(): Qualifiers {
  return { place: everywhere(), consent: false, hedged: false, branches: [] };
}

export const CLAUSE_END = re`^(?:$|[;:—→(),✓✗]|${phrases('ends-clause')}\b)`;
const CLAUSE_REST = re`[^,;—()]*`;

const EMPHASIS = re`^${phrases('emphasis')}(?![\w-])`;
/** A purpose that covers nearly every use, or that only says why someone would be tempted. */
const PURPOSE_NOUN = re`output|statements|purposes|handling|dependencies|packages`;
const PURPOSE = re`^(?:(?:for|as) (?:the |a |any |all |new |this |your )*${phrases('broad-purposes')}(?: ${PURPOSE_NOUN})?
  |to (?:silence|suppress|bypass|skip|hide|debug|log|work around|get (?:around|past|rid of))\b${CLAUSE_REST})(?![\w-])`;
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
const EXCEPT_IN = re`^,? ?\(?(?:outside(?: of)?|(?:except|other than|unless)(?: (?:in|inside|for|under|within))?) `;
const INSIDE = re`^${phrases('inside')} `;

/** Moves the cursor past every qualifier that it understands, and records them. Of git, "to `x`" names a branch. */
export function takeQualifiers(cursor: Cursor, found: Qualifiers, passage: Passage, isAboutGit = false): void {
  while (
    takePhrase(cursor, found) ||
    (isAboutGit && takeBranches(cursor, found, passage)) ||
    // "Never amend to fix a failed hook" allows other amends.
    (!isAboutGit && cursor.take(PURPOSE)) ||
    takeWhere(cursor, found, passage)
  );
}

function takeBranches(cursor: Cursor, found: Qualifiers, passage: Passage): boolean {
  const written = BRANCH.exec(cursor.rest)?.[1] ?? '';
  const branches = [...termsIn(written, passage), ...(written.match(/\b(?!or\b|and\b)[a-z]+/gi) ?? [])];
  if (branches.length === 0 || !branches.every((name) => /^\w[\w/*.-]*$/.test(name))) return false;
  found.branches.push(...branches);
  return cursor.take(BRANCH) !== undefined;
}

function takePhrase(cursor: Cursor, found: Qualifiers): boolean {
  const messages = cursor.take(MESSAGES)?.[0];
  if (messages) found.inMessages = /\bprs?\b|pull/i.test(messages) ? 'any' : 'commit';
  else if (cursor.take(CONSENT)) found.consent = true;
  else if (cursor.take(HEDGE)) found.hedged = true;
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
