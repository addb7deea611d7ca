import { dependsOn, type Unchecked } from '../rule.js';
import { isPathLike } from '../terms.js';
import { findOpenings, type Opening } from './openings.js';
import { type Passage, termsIn, unmask } from './passage.js';
import { Cursor, phrases, re } from './pattern.js';
import { joinPlaces, takePlace } from './places.js';
import { noQualifiers, type QualifierContext, type Qualifiers, takeQualifiers } from './qualifiers.js';
import { SECOND_HALF, type Target, type Targets, takeTargets } from './targets.js';

export interface Ban extends Qualifiers {
  targets: Target[];
  firm: boolean;
}

/** A longer passage explains more than it orders. */
const EXPLANATION_CHARS = 350;
/** No real sentence has more, and each one costs a reading of the rest. */
const MOST_BANS = 8;
const CLAUSE_END = re`^(?:$|[;:—→()|,✓✗]|${phrases('ends-clause')}\b)`;
const CONDITION = re`(?:^|[;—:] ?)(${phrases('starts-condition')}\b[^,;:—]*)[,:][^;—]*$`;
const INNER_CONDITION = re`\b(?:when(?:ever)?|if|unless|otherwise|in (?:that|this) case)\b(?! (?:possible|you can))[^;—:]*$`;
const PLACE_OF_ADVICE = re`\b(?:use|prefer) § (in [\w -]*\w)[ ,(—]*$`;
const EXCEPTION = re`\b(?:except|unless|(?:only|but) (?:if|when|in|for|on)|other than|apart from)\b[^;—]*`;
const ALLOWANCE = re`^${phrases('allowances')}\s`;
/** Verbs that stand alone only when nothing else in the list could be their object. */
const BARE_HABITS = ['commit', 'push', 'merge', 'rebase', 'amend', 'stash', 'publish'];

/** What `passage` forbids. A ban whose targets are known and whose conditions are not is an `Unchecked`. */
export function findBans(passage: Passage): (Ban | Unchecked)[] {
  const isExplanation = passage.sentences.join().length > EXPLANATION_CHARS;
  return passage.sentences.flatMap((sentence, index) => {
    const later = passage.sentences.slice(index + 1);
    return findOpenings(sentence, isExplanation)
      .slice(0, MOST_BANS)
      .flatMap((opening) => readBan(opening, passage, later) ?? []);
  });
}

function readBan(opening: Opening, passage: Passage, later: string[]): Ban | Unchecked | undefined {
  const cursor = new Cursor(opening.body);
  const listed = takeTargets(cursor, passage, opening.verbs);
  const ban: Ban = { ...noQualifiers(), targets: [], firm: opening.firm, consent: opening.consent ?? false };
  const reading: QualifierContext = { passage, subject: subjectOf(listed.targets) };
  // "Never commit: keys" has an object, and "no commits" describes.
  const isUnfinished = cursor.rest.startsWith(':') || /^(?:commits|pushes)/i.test(opening.body);
  takeQualifiers(cursor, ban, reading);
  ban.targets = chooseTargets(listed, ban, passage, isUnfinished);
  if (ban.targets.length === 0) return undefined;
  // "(not `x`) when ..." goes on after its bracket.
  cursor.take(/^\) (?=when|if)/i);
  const condition =
    (CLAUSE_END.test(cursor.rest) && !SECOND_HALF.test(cursor.rest) ? undefined : cursor.rest) ??
    readSubject(opening, ban, passage) ??
    readCondition(opening.head, ban, reading) ??
    readPlaceOfAdvice(opening.head, ban, reading) ??
    readExceptions([cursor.rest, ...later], ban, reading);
  if (condition === undefined) return { ...ban, firm: ban.firm && !ban.hedged && !servesOnePurpose(opening, reading) };
  return dependsOn(unmask(condition, passage));
}

/** "Use `gh` for GitHub, never `curl`" may allow other uses. */
function servesOnePurpose({ head }: Opening, reading: QualifierContext): boolean {
  const cursor = new Cursor(/(?<=§\d+ )(?:for|to|when) [^,;—(]*(?=[,(—] ?$|$)/i.exec(head)?.[0].trim() ?? '');
  takeQualifiers(cursor, noQualifiers(), reading);
  return cursor.rest !== '';
}

function subjectOf(targets: Target[]): QualifierContext['subject'] {
  if (targets.some(({ verbs }) => verbs.includes('pipe'))) return 'pipe';
  return targets.some(({ phrase, term }) => /push|commit|merge|rebase|amend|stash/.test(phrase ?? term ?? ''))
    ? 'git'
    : undefined;
}

function chooseTargets(listed: Targets, ban: Ban, passage: Passage, isUnfinished: boolean): Target[] {
  const isBare = ({ phrase }: Target): boolean => BARE_HABITS.includes(phrase ?? '');
  const isPlain = !ban.consent && ban.branches.length === 0 && ban.with.length + ban.without.length === 0;
  const isOnlyVerb = listed.targets.length > 0 && listed.targets.every(isBare) && isPlain;
  const verbs = isOnlyVerb ? listed.targets.flatMap((target) => target.verbs) : listed.danglingVerbs;
  const topics = verbs.length > 0 && !listed.hasUnknown ? topicsOf(passage) : [];
  if (topics.length > 0 && (isOnlyVerb || listed.targets.length === 0)) {
    return topics.map((term) => ({ verbs, term, noun: '' }));
  }
  // "Never commit or log secrets".
  const hasTopic = /^\W*§/.test(passage.sentences[0] ?? '');
  const hasOtherObject = isPlain && (listed.hasUnknown || isUnfinished || hasTopic || passage.sentences.length > 2);
  return listed.targets.filter((target) => !(hasOtherObject && isBare(target)));
}

/** What a line is about: the terms that it opens with, or the one path before its ban. */
function topicsOf(passage: Passage): string[] {
  const text = passage.sentences.join('. ');
  const [before = ''] = text.split(/\b(?:never|do not|don't|must not|should not)\b/i);
  const opening = termsIn(/^\W*?(?:§\d+(?:,? and |,? or |, | ?\/ ?)?)+/.exec(before)?.[0] ?? '', passage);
  if (opening.length > 0) return opening;
  // "Generated from `schema.json`; do not edit" is about something else.
  const paths = termsIn(before.replace(/\b(?:from|by|see|run|via|with|using) §\d+/gi, ''), passage).filter(isPathLike);
  return paths.length === 1 ? paths : [];
}

/** "Tests must not ..." is about tests. Each of these readers returns the words that it could not understand. */
function readSubject({ subject }: Opening, ban: Ban, passage: Passage): string | undefined {
  if (!subject) return undefined;
  const cursor = new Cursor(subject);
  // In "components in `src/ui/`", the path says it best.
  cursor.take(/^[\w ]{1,30} (?:in|under) (?=§)/i);
  const place = takePlace(cursor, passage);
  if (!place || cursor.rest !== '') return subject;
  ban.place = joinPlaces(ban.place, place);
  return undefined;
}

export function readCondition(head: string, found: Qualifiers, reading: QualifierContext): string | undefined {
  const opener = CONDITION.exec(head)?.[1];
  if (opener === undefined) return INNER_CONDITION.exec(head)?.[0];
  const cursor = new Cursor(opener);
  takeQualifiers(cursor, found, reading);
  return cursor.rest === '' ? undefined : opener;
}

/** "Use `t.Context()` in tests instead of ..." says nothing of other code. */
function readPlaceOfAdvice(head: string, ban: Ban, reading: QualifierContext): string | undefined {
  const words = PLACE_OF_ADVICE.exec(head)?.[1];
  const cursor = new Cursor(words ?? '');
  takeQualifiers(cursor, ban, reading);
  return cursor.rest === '' ? undefined : words;
}

function readExceptions([rest = '', ...later]: string[], ban: Ban, reading: QualifierContext): string | undefined {
  const clauses = [...rest.split(/[;—(]/), ...later].map((clause) => clause.trim().replace(/^but /i, ''));
  const allowances = clauses
    .filter((clause) => ALLOWANCE.test(clause))
    .map((clause) => clause.replace(ALLOWANCE, 'except '));
  for (const exception of [EXCEPTION.exec(rest)?.[0] ?? [], allowances].flat()) {
    const cursor = new Cursor(exception.replace(/^(?:only|but) (?=in|for)/i, 'except '));
    takeQualifiers(cursor, ban, reading);
    if (!CLAUSE_END.test(cursor.rest)) return exception;
  }
  return undefined;
}
