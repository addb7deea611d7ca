// Counts, for each pattern of a mistake and each place where it might apply, what today's code does.
import { groupBy } from '../../syntax/groups.js';
import type { LearnContext } from '../learner.js';
import type { Code, FixPattern } from './mistake.js';
import type { SameMistake } from './read.js';
import { type PathScope, scopesOf } from './scopes.js';
import { survey } from './survey.js';

export interface FixedPattern extends FixPattern {
  /** The places of the mistake that this pattern matches. */
  fixed: SameMistake;
}

export interface CountedPattern extends FixedPattern {
  scope: PathScope;
  /** How often it still matches. */
  left: number;
  /** How often the code does it the right way, the fixed places included. */
  followed: number;
}

/** Each costs a search. Those that match the most edits are kept. */
const MOST_PATTERNS = 8;

/** For each mistake, its patterns in each scope, with the one that would catch most first. */
export async function countToday(
  context: LearnContext,
  mistakes: readonly SameMistake[],
  isWanted: (pattern: FixedPattern) => boolean = () => true,
): Promise<CountedPattern[][]> {
  const lists = mistakes.map((mistake) => patternsOf(mistake).filter(isWanted));
  const searchesFor = ({ code, remedy, fixed: [first] }: FixedPattern) =>
    [code, remedy ?? first.remedy ?? withoutExceptions(code)].map((each) => ({ language: first.language, code: each }));
  const matchesOf = await survey(context, lists.flat().flatMap(searchesFor));
  const count = (pattern: FixedPattern): CountedPattern[] => {
    const [wrong = [], others = []] = searchesFor(pattern).map(matchesOf);
    const wrongPlaces = new Set(wrong.map(({ path, line }) => `${path}:${line}`));
    const right = others.filter(({ path, line }) => !wrongPlaces.has(`${path}:${line}`));
    return scopesOf(pattern.fixed, wrong).map((scope) => ({
      ...pattern,
      scope,
      left: wrong.filter(({ path }) => scope.covers(path)).length,
      followed: right.filter(({ path }) => scope.covers(path)).length,
    }));
  };
  return lists.map((list) => list.flatMap(count).sort((a, b) => worthOf(b) - worthOf(a)));
}

/** A pattern that matches more of the edits is nearer to what they had in common: twice as many add a quarter. */
function worthOf({ reach, scope, fixed }: CountedPattern): number {
  return reach * scope.share * (1 + Math.log2(fixed.length) / 4);
}

function patternsOf(mistake: SameMistake): FixedPattern[] {
  const all = mistake.flatMap((place) => place.patterns.map((pattern) => ({ pattern, place })));
  return groupBy(all, ({ pattern }) => JSON.stringify(pattern.code))
    .map((same) => ({ ...same[0].pattern, fixed: same.map(({ place }) => place) as SameMistake }))
    .sort((a, b) => b.fixed.length - a.fixed.length || b.reach - a.reach)
    .slice(0, MOST_PATTERNS);
}

/** Every use of the construct, right or wrong. */
function withoutExceptions(code: Code): Code {
  if (typeof code === 'string') return code;
  const { not: _, ...rest } = code;
  return rest;
}
