// Whether today's code agrees that what a fix mended is a mistake. `left` is how often the code still does it, and
// `followed` how often it does it the right way. The bounds were set on real fixes, of which some recurred.
import { plural } from '../../syntax/text.js';
import type { Past } from '../past.js';
import { REACH } from './mistake.js';
import type { SameMistake } from './read.js';
import type { CountedPattern, FixedPattern } from './today.js';

/** With fewer commits, a project has had no time to repeat a mistake or its remedy, and the fix has to be believed. */
const YOUNG_COMMITS = 50;
/** A fix seldom mends every place, so some may be left: these many, and more for each that does it right. */
const LEFT = { young: 5, always: 15, forEachFollower: 5, most: 50 };
/** Where a match is as likely to be something else, at most so many may be left for each that does it right. */
const LEFT_IF_UNSURE = 2;
/** A habit is followed in so many places, and so many times as often as it is broken. */
const HABIT = { once: { followed: 3, ratio: 4 }, repeated: { followed: 2, ratio: 2 } };

export async function isYoung(past: Past): Promise<boolean> {
  return (await past.commits()).length < YOUNG_COMMITS;
}

/** For a fix that the user named: why the pattern should not be drafted, if there is a reason. */
export function doubtAbout(pattern: CountedPattern, young: boolean): string | undefined {
  const { left, followed, fixed, reach, scope, isGuess, isVague } = pattern;
  const [{ isOneOff, replacesName }] = fixed;
  const usual = young ? LEFT.young : Math.min(LEFT.most, LEFT.always + LEFT.forEachFollower * followed);
  if (left > usual || (!young && (isOneOff || isVague) && left > LEFT_IF_UNSURE * followed))
    return `The project writes it this way in ${plural(left, 'other place')}, so syntax cannot tell the mistake from them.`;
  if (!young && replacesName && (isVague || (isOneOff && fixed.length === 1)))
    return 'The old name has good uses too, and nothing shows which of them are the mistake.';
  const isNarrowed = reach < REACH.anchor || scope.share < 1;
  const isAboutOnePlace = young ? isGuess : reach <= REACH.named || (left === 0 && (isNarrowed || isOneOff));
  return fixed.length === 1 && isAboutOnePlace ? 'Nothing shows that it is about more than this one place.' : undefined;
}

/** For a fix that nobody named: whether the pattern is wide and sure enough to be worth a search of today's code. */
export function mayBeHabit({ fixed, reach, isGuess, isVague }: FixedPattern): boolean {
  return isRepeated(fixed) ? reach > REACH.named : reach >= REACH.anchor && !fixed[0].isOneOff && !isGuess && !isVague;
}

/** For such a pattern more is asked: the project must keep to the remedy today. */
export function isHabit(pattern: CountedPattern, young: boolean): boolean {
  const { left, followed, fixed, scope } = pattern;
  if (doubtAbout(pattern, young)) return false;
  if (young) return true;
  // That another name is common says nothing against this one, as long as this one is in use too.
  if (fixed[0].replacesName && left > fixed.length / 2) return false;
  const needed = isRepeated(fixed) ? HABIT.repeated : HABIT.once;
  return (isRepeated(fixed) || scope.share === 1) && followed >= needed.followed && followed >= needed.ratio * left;
}

/** A backport, or a second try at one place, repeats a fix and not a mistake. */
export function isRepeated(fixed: SameMistake): boolean {
  const places = new Set(fixed.map(({ path, samples }) => `${path} ${samples[0]?.bad}`));
  return places.size > 1 && new Set(fixed.map(({ fix }) => fix.subject)).size > 1;
}
