// The words around a rule that narrow it. A rule is compiled only when all of them are understood: an ignored
// "when the cache is cold" would block work that the author allows.
import { isCommand, isFlag, isPathLike } from '../terms.js';
import { LIBRARIES } from '../vocabulary.js';
import { type Passage, termsIn } from './passage.js';
import { type Cursor, re } from './pattern.js';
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

const EMPHASIS = re`^(?:directly|manually|by hand|yourself|ever|at all|anywhere|again|here|please|either|too|etc|alone|anymore|
  any ?more|whatsoever|on (?:its|your) own|in any (?:form|way|case)|under any circumstances?|for any(?:thing| reason)|
  and (?:friends|the like|similar)|or (?:similar|the like|equivalents?)|locally|only|first|behind|left|lying around|in (?:sql|queries|your responses?)|against any \w+|
  in place|as well|in (?:your |the )?(?:shell|terminal|bash tool)|to (?:the )?(?:repo(?:sitory)?|tree|git|version control|remote|origin|codebase|project)|
  even \w+${CLAUSE_REST})(?![\w-])`;
/** "To search the code" is any search, and "to search the lockfile" is not. */
const ANYTHING_OF_ITS_KIND = re`(?:(?:the|a|any|all|new|your|python|node|type|lint|compiler) )*(?:packages?|dependenc(?:y|ies)|deps|anything|everything|things|
  tests|scripts|commands|tools|code(?:base)?|repo(?:sitory)?|files|changes|errors?|warnings?)`;
/** A purpose that covers nearly every use, or that only says why someone would be tempted. */
const PURPOSE = re`^(?:(?:for|as) (?:the |a |any |all |new |this |your )*(?:debug(?:ging)?|logs?|logging|output|diagnostics|types?|typing|type (?:annotations|hints)|
  (?:package|dependency) manage(?:ment|r)|packages|dependencies|deps|install(?:s|ation|ing)?|(?:running )?tests|testing|formatting|linting|
  error handling|errors|(?:http|api|network)(?: requests| calls)?|dates?|search(?:ing|es)?|styling|project|repo|code|(?:file )?paths|workaround|shortcut)(?: (?:output|statements|purposes|handling|dependencies|packages))?
  |to (?:silence|suppress|bypass|skip|hide|debug|log|work around|get (?:around|past|rid of))\b${CLAUSE_REST}
  |to (?:make|get) [\w -]{1,40} (?:pass|compile|happy|go away|work|green)
  |to (?:install|add|manage|fix|run|search|stage|format)(?: ${ANYTHING_OF_ITS_KIND}|(?= ?$| ?[,;—(])))(?![\w-])`;
const CONSENT = re`^,? ?\(?(?:(?:unless|until|except (?:when|if)|only (?:when|if|after)) ${CLAUSE_REST}?\b(?:ask(?:s|ed)?|request(?:s|ed)?|instruct(?:s|ed)|told|tells?|says?|approve[sd]|confirm(?:s|ed)|directed|authori[sz]e[sd]|permission)\b
  |without ${CLAUSE_REST}?\b(?:ask(?:ing|ed)|approval|permission|confirm(?:ation|ing)|consent|request|instructions?|being told|checking with|discussi(?:on|ng)|sign-?off|go-ahead|authori[sz]ation)\b
  |automatically|unprompted|proactively|autonomously)${CLAUSE_REST}\)?`;
const HEDGE = re`^,? ?\(?(?:(?:where(?:ver)?|when(?:ever)?|if|as (?:much|far) as) (?:at all )?(?:possible|practical|you can)|
  (?:unless|except (?:when|where|if)) (?:it(?:'s| is) )?(?:\w+ly )?(?:necessary|needed|required|unavoidable|justified)|in general|by default)\b(?! (?:for|by|to)\b)\)?`;
const MESSAGES = re`^(?:in|to|from|on|into) (?:the |a |any |your |git |§ )*(?:commits?|prs?|pull requests?)(?: (?:messages?|descriptions?|bod(?:y|ies)|titles?|subjects?))?
  (?:(?:,? or|,? and|,|/) ?(?:in )?(?:commits?|prs?|pull requests?|issues|code)(?: (?:messages?|descriptions?|bod(?:y|ies)|titles?))?)*\b`;
const ROOT = re`^(?:in|at|to|into|from) (?:the )?(?:(?:repo(?:sitory)?|project)(?:'s)? )?root(?: (?:folder|directory|of the \w+))?\b`;
const BRANCH_NAME = re`§|main|master|develop|trunk|production|staging`;
const BRANCH = re`^(?:straight |direct )?(?:to|on|onto|into|against) (?:the )?(${BRANCH_NAME}(?:(?:,? or |,? and |, | ?/ ?)${BRANCH_NAME})*)(?![\w-])(?: branch(?:es)?)?`;
const WITH = re`^(?:with|to|on|for|in|when (?:running|using|calling)) (?:the |a )?(${TERM_LIST})(?: (?:flags?|options?|commands?))?`;
const WITH_GIT = re`^(?:(?:with|on|for|in) (?:a )?|when |while )(commit|push)(?:s|es|ting|ing)?\b(?! mess)`;
const WITHOUT = re`^(?:without|outside(?: of)?) (?:first )?(?:the |a |passing |using |running )?(${TERM_LIST})(?: (?:flags?|options?|prefix))?`;
const PIPED = re`^(?:output )?(?:in ?to|to|through) (${TERM_LIST})`;
const ORIGIN = re`^from §`;
const EXCEPT_IN = re`^,? ?\(?(?:outside(?: of)?|(?:except|other than|unless)(?: (?:in|inside|for|under|within))?) `;
const INSIDE = re`^(?:in|inside(?: of)?|within|under|across|throughout|from|to|into|for|(?:when|while) (?:writing|editing|working (?:in|on|with))) `;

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
