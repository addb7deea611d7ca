// The words around a rule that narrow it. A rule is compiled only when all of them are understood: an ignored
// "when the cache is cold" would block work that the author allows.
import { isCommand, isFlag, isPathLike } from '../terms.js';
import { LIBRARIES } from '../vocabulary.js';
import { type Passage, termsIn } from './passage.js';
import { type Cursor, phrases, re } from './pattern.js';
import { everywhere, joinPlaces, type ProjectPart, takePlace } from './places.js';

export interface Qualifiers {
  place: ProjectPart;
  /** The user may allow it. */
  consent: boolean;
  /** "Where possible". */
  hedged: boolean;
  /** It is about commit messages and pull requests. */
  inMessages: boolean;
  atRoot: boolean;
  branches: string[];
  /** Commands or flags that it is forbidden with. */
  with: string[];
  /** Flags or commands that make it right. */
  without: string[];
  pipedTo: string[];
}

export function noQualifiers(): Qualifiers {
  const flags = { consent: false, hedged: false, inMessages: false, atRoot: false };
  return { place: everywhere(), ...flags, branches: [], with: [], without: [], pipedTo: [] };
}

export const TERM_LIST = re`§(?:(?:,? or |,? and |, | ?/ ?)§)*`;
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
const MESSAGE_PART = re`messages?|descriptions?|bod(?:y|ies)|titles?`;
const MESSAGES = re`^(?:in|to|from|on|into) (?:the |a |any |your |git |§ )*${phrases('message-kinds')}(?: (?:${MESSAGE_PART}|subjects?))?
  (?:(?:,? or|,? and|,|/) ?(?:in )?(?:commits?|prs?|pull requests?|issues|code)(?: ${MESSAGE_PART})?)*\b`;
const ROOT = re`^(?:in|at|to|into|from) (?:the )?(?:(?:repo(?:sitory)?|project)(?:'s)? )?root(?: (?:folder|directory|of the \w+))?\b`;
const BRANCH_NAME = re`§|main|master|develop|trunk|production|staging`;
const BRANCH_LIST = re`${BRANCH_NAME}(?:(?:,? or |,? and |, | ?/ ?)${BRANCH_NAME})*`;
const BRANCH = re`^(?:straight |direct )?(?:to|on|onto|into|against) (?:the )?(${BRANCH_LIST})(?![\w-])(?: branch(?:es)?)?`;
const WITH = re`^(?:with|to|on|for|in|when (?:running|using|calling)) (?:the |a )?(${TERM_LIST})(?: (?:flags?|options?|commands?))?`;
const WITH_GIT = re`^(?:(?:with|on|for|in) (?:a )?|when |while )(commit|push)(?:s|es|ting|ing)?\b(?! mess)`;
const LACKING = re`(?:without|outside(?: of)?) (?:first )?(?:the |a |passing |using |running )?`;
const WITHOUT = re`^${LACKING}(${TERM_LIST})(?: (?:flags?|options?|prefix))?`;
const PIPED = re`^(?:output )?(?:in ?to|to|through) (${TERM_LIST})`;
const ORIGIN = re`^from §`;
const EXCEPT_IN = re`^,? ?\(?(?:outside(?: of)?|(?:except|other than|unless)(?: (?:in|inside|for|under|within))?) `;
const INSIDE = re`^${phrases('inside')} `;

export interface QualifierContext {
  passage: Passage;
  /** The rule is about piping, or about git, which gives "to" its meaning. */
  subject?: 'pipe' | 'git' | undefined;
}

/** Moves the cursor past every qualifier that it understands, and records them. */
export function takeQualifiers(cursor: Cursor, found: Qualifiers, reading: QualifierContext): void {
  while (takePhrase(cursor, found) || takeTerms(cursor, found, reading) || takeWhere(cursor, found, reading));
}

function takePhrase(cursor: Cursor, found: Qualifiers): boolean {
  const flags = [
    ['consent', CONSENT],
    ['hedged', HEDGE],
    ['inMessages', MESSAGES],
    ['atRoot', ROOT],
  ] as const;
  const flag = flags.find(([, pattern]) => cursor.take(pattern))?.[0];
  if (flag) found[flag] = true;
  const subcommand = flag ? undefined : cursor.take(WITH_GIT)?.[1];
  if (subcommand) found.with.push(`git ${subcommand.toLowerCase()}`);
  return Boolean(flag ?? subcommand ?? cursor.take(EMPHASIS));
}

function takeTerms(cursor: Cursor, found: Qualifiers, { passage, subject }: QualifierContext): boolean {
  const take = (pattern: RegExp, list: string[], accepts: (term: string) => boolean): boolean => {
    const written = pattern.exec(cursor.rest)?.[1] ?? '';
    const terms = [...termsIn(written, passage), ...(written.match(/\b(?!or\b|and\b)[a-z]+/gi) ?? [])];
    if (terms.length === 0 || !terms.every(accepts)) return false;
    list.push(...terms);
    return cursor.take(pattern) !== undefined;
  };
  const isOption = (term: string): boolean => isFlag(term) || (isCommand(term) && !isPathLike(term));
  return (
    (subject === 'pipe' && take(PIPED, found.pipedTo, (term) => isCommand(term, true))) ||
    (subject === 'git' && take(BRANCH, found.branches, (term) => /^\w[\w/*.-]*$/.test(term))) ||
    take(WITH, found.with, isOption) ||
    take(WITHOUT, found.without, isOption)
  );
}

/** In "`format()` from `date-fns`", the library is no folder. */
function takeOrigin(cursor: Cursor, passage: Passage): boolean {
  const [origin = ''] = termsIn(ORIGIN.exec(cursor.rest)?.[0] ?? '', passage);
  return LIBRARIES.has(origin) && cursor.take(ORIGIN) !== undefined;
}

function takeWhere(cursor: Cursor, found: Qualifiers, { passage, subject }: QualifierContext): boolean {
  if (takeOrigin(cursor, passage)) return true;
  const before = cursor.rest;
  const isExcepted = cursor.take(EXCEPT_IN) !== undefined;
  // "Never amend to fix a failed hook" allows other amends.
  if (!isExcepted && subject !== 'git' && cursor.take(PURPOSE)) return true;
  const place = isExcepted || cursor.take(INSIDE) ? takePlace(cursor, passage) : undefined;
  if (!place || (isExcepted && place.globs.length === 0)) {
    cursor.rest = before;
    return false;
  }
  found.place = joinPlaces(found.place, isExcepted ? { ...everywhere(), excluded: place.globs } : place);
  if (isExcepted) cursor.take(/^\)/);
  return true;
}
