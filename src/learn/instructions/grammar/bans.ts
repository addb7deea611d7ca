import { isWellKnownCode } from '../checks/code-forms.js';
import { dependsOn, type Unchecked } from '../rule.js';
import { isCommand, isPathLike } from '../terms.js';
import { readAdvice, readCondition, readExceptions } from './context.js';
import { findOpenings, type Opening } from './openings.js';
import { type Passage, termsIn, unmask } from './passage.js';
import { Cursor } from './pattern.js';
import { joinPlaces, takePlace } from './places.js';
import { CLAUSE_END, noQualifiers, type Qualifiers, takeQualifiers } from './qualifiers.js';
import { type Target, type Targets, takeTargets } from './targets.js';

export interface Ban extends Qualifiers {
  targets: Target[];
  firm: boolean;
  /** The ban is all that its sentence is about: it opens the sentence, and is no contrast. */
  isOutright: boolean;
}

/** No real sentence has more, and each one costs a reading of the rest. */
const MOST_BANS = 8;
const ONLY_A_LABEL = /^(?:[^:]*:|(?:\S+ ){1,5}—)?\W*$/;
/** These verbs name a git action only when nothing else could be their object, as "secrets" is in "never commit secrets". */
const GIT_VERBS = ['commit', 'push', 'merge', 'rebase', 'amend', 'stash', 'publish'];

/** What `passage` forbids. A ban whose targets are known and whose conditions are not is an `Unchecked`. */
export function findBans(passage: Passage): (Ban | Unchecked)[] {
  return passage.sentences.flatMap((sentence, index) =>
    findOpenings(sentence)
      .slice(0, MOST_BANS)
      .flatMap((opening) => readBan(opening, index, passage) ?? []),
  );
}

function readBan(opening: Opening, sentence: number, passage: Passage): Ban | Unchecked | undefined {
  const { head, body, firm, consent = false, isContrast } = opening;
  const cursor = new Cursor(body);
  const listed = takeTargets(cursor, passage, opening.verbs);
  const isOutright = !isContrast && ONLY_A_LABEL.test(head);
  const ban: Ban = { ...noQualifiers(), targets: [], firm, consent, isOutright };
  // "Never commit: keys" has an object, and "no commits" describes.
  const isUnfinished = cursor.rest.startsWith(':') || /^(?:commits|pushes)/i.test(body);
  const isAboutGit = listed.targets.some(({ phrase, term }) =>
    GIT_VERBS.some((verb) => (phrase ?? term)?.includes(verb)),
  );
  takeQualifiers(cursor, ban, passage, isAboutGit);
  ban.targets = chooseTargets(listed, ban, passage, isUnfinished);
  // In passing, only what is often forbidden is taken for a ban: "strict mode, no `any`", but not "(no `jest`)".
  if (opening.mayDescribe && !isOutright)
    ban.targets = ban.targets.filter((target) => isOftenForbidden(target, isContrast));
  if (ban.targets.length === 0) return undefined;
  // "(not `x`) when ..." goes on after its bracket.
  cursor.take(/^\) ?/);
  const unread =
    (CLAUSE_END.test(cursor.rest) ? undefined : cursor.rest) ??
    readSubject(opening, ban, passage) ??
    readCondition(head, passage.sentences.slice(0, sentence), ban, passage) ??
    (isContrast ? readAdvice(head, sentence > 0, ban, passage) : undefined) ??
    readExceptions([cursor.rest, ...passage.sentences.slice(sentence + 1)], ban, passage);
  return unread === undefined ? { ...ban, firm: firm && !ban.hedged } : dependsOn(unmask(unread, passage));
}

function isOftenForbidden({ term }: Target, isContrast = false): boolean {
  return term === undefined || isWellKnownCode(term) || (isContrast && isCommand(term));
}

function chooseTargets(listed: Targets, ban: Ban, passage: Passage, isUnfinished: boolean): Target[] {
  const isGitVerb = ({ phrase }: Target): boolean => GIT_VERBS.includes(phrase ?? '');
  const isUnqualified = !ban.consent && ban.branches.length + ban.with.length + ban.without.length === 0;
  // "`dist/` is generated: do not edit" and "`keys.json`: never commit" forbid what the line is about.
  if (!listed.hasUnknown && listed.targets.every((target) => isGitVerb(target) && isUnqualified)) {
    const verbs = [...listed.targets.flatMap((target) => target.verbs), ...listed.verbsWithoutObject];
    const topics = verbs.length > 0 ? topicsOf(passage) : [];
    if (topics.length > 0) return topics.map((term) => ({ verbs, term, noun: '' }));
  }
  const hasTopic = passage.terms.some(isPathLike) || /^\W*§/.test(passage.sentences[0] ?? '');
  const mayHaveObject = hasTopic || listed.hasUnknown || isUnfinished || passage.sentences.length > 2;
  return listed.targets.filter((target) => !(isGitVerb(target) && isUnqualified && mayHaveObject));
}

/** What a line is about: the terms that it opens with, or the one path before its ban. */
function topicsOf(passage: Passage): string[] {
  const [before = ''] = passage.sentences.join('. ').split(/\b(?:never|do not|don't|must not|should not)\b/i);
  const opening = termsIn(/^\W*?(?:§\d+(?:,? and |,? or |, | ?\/ ?)?)+/.exec(before)?.[0] ?? '', passage);
  // "Generated from `schema.json`; do not edit" is about something else.
  const paths = termsIn(before.replace(/\b(?:from|by|see|run|via|with|using) §\d+/gi, ''), passage).filter(isPathLike);
  const isSubject = /^\W*§\d+ (?:is|are) /.test(before);
  if (!isSubject && paths.length > Math.max(opening.length, 1)) return [];
  return opening.length > 0 ? opening : paths;
}

/** "Tests must not ..." is about tests. Returns a subject that is no part of the project. */
function readSubject({ subject }: Opening, ban: Ban, passage: Passage): string | undefined {
  if (!subject) return undefined;
  const cursor = new Cursor(subject);
  const place = takePlace(cursor, passage);
  if (!place || cursor.rest !== '') return subject;
  ban.place = joinPlaces(ban.place, place);
  return undefined;
}
