// Whether today's code shows that what a fix mended is a mistake elsewhere too. Most fixes add an argument, a key or a
// wrapper that only their own place needed. The bounds were set on real fixes, of which some recurred.
import { plural } from '../../syntax/text.js';
import { REACH } from './mistake.js';
import type { SameMistake } from './read.js';
import type { CountedPattern } from './today.js';

/** With fewer commits, a project has had no time to repeat a mistake or its remedy, and the fix has to be believed. */
export const YOUNG_COMMITS = 50;
/** A fix seldom mends every place, so some may be left: these many, and more for each that does it right. */
const LEFT = { young: 5, always: 15, forEachFollower: 5, most: 50 };
/** Where a match is as likely to be something else, only so many may be left for each that does it right. */
const LEFT_IF = { vague: 2, oneOff: 0.5 };
/** A habit is followed in so many places, and broken in none. */
const HABIT_PLACES = 3;
/** Each copy of the mended code speaks for so many matches. */
const MATCHES_PER_COPY = 10;
/** A fix that does more other things is not about any one of its edits. */
export const MOST_OTHER_EDITS = 12;

/** Why the pattern should not be drafted, if there is a reason. `isVouched`: the user named the fix. */
export function doubtAbout(pattern: CountedPattern, young: boolean, isVouched: boolean): string | undefined {
  const { left, fixed, isGuess, isVague, isSure } = pattern;
  const others = plural(left, 'other place');
  const isAlone = 'Nothing shows that it is about more than this one place.';
  if (left > (young ? LEFT.young : mostLeft(pattern)))
    return `The project writes it this way in ${others}, so syntax cannot tell the mistake from them.`;
  if (young) return isGuess && fixed.length === 1 ? isAlone : undefined;
  if (fixed.every(({ otherEdits }) => otherEdits > MOST_OTHER_EDITS)) return 'It is a small part of a larger change.';
  if (fixed[0].replacesName && isVague) return 'The old name has good uses too.';
  if (isHabit(pattern)) return undefined;
  if ((isVouched || isRepeated(fixed)) && (hasCopies(pattern) || (isSure && !isVague))) return undefined;
  return left > 0 ? `It would flag ${others}, and nothing shows that the same is needed there.` : isAlone;
}

function mostLeft({ followed, isVague, fixed: [{ isOneOff, replacesName }] }: CountedPattern): number {
  // That another name is common says nothing against this one.
  if (replacesName) return LEFT.always;
  const forEach = isOneOff ? LEFT_IF.oneOff : isVague ? LEFT_IF.vague : Infinity;
  return Math.min(LEFT.most, LEFT.always + LEFT.forEachFollower * followed, forEach * Math.max(1, followed));
}

function isHabit({ left, followed, fixed, reach, isVague }: CountedPattern): boolean {
  const isSweep = fixed.length > 1 && !fixed[0].replacesName;
  const isTelling = reach >= REACH.anchor && !isVague && !fixed[0].isOneOff;
  return left === 0 && followed >= HABIT_PLACES && (isSweep || isTelling);
}

/** The very code that was mended stands elsewhere, and the remedy has not been taken back. */
function hasCopies({ left, followed, copies, fixed, isGuess, needsHabit }: CountedPattern): boolean {
  // A library's function has other good uses.
  if (isGuess || needsHabit || fixed[0].isOfLibrary) return false;
  return copies > 0 && followed > 0 && left <= MATCHES_PER_COPY * copies;
}

/** A backport, or a second try at one place, repeats a fix and not a mistake. */
export function isRepeated(fixed: SameMistake): boolean {
  const places = new Set(fixed.map(({ path, samples }) => `${path} ${samples[0]?.bad}`));
  return places.size > 1 && new Set(fixed.map(({ fix }) => fix.subject)).size > 1;
}
