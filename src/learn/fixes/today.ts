// Counts, for each pattern of a mistake, what today's code does.
import { tryGit } from '../../project/git/run.js';
import { compileGlobs, literalGlob } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { groupBy } from '../../syntax/groups.js';
import { TEST_FILES } from '../../syntax/languages/test-files.js';
import { dirname } from '../../syntax/paths.js';
import type { LearnContext } from '../learner.js';
import type { Code, FixPattern } from './mistake.js';
import type { SameMistake } from './read.js';
import { type Sighting, survey } from './survey.js';

interface FixedPattern extends FixPattern {
  /** The places of the mistake that this pattern matches. */
  fixed: SameMistake;
}

export interface CountedPattern extends FixedPattern {
  /** The scar's `paths`; empty for the whole project. */
  paths: string[];
  /** How often it still matches. */
  left: number;
  /** How many of those read the same as what was mended. */
  copies: number;
  /** How often the code does it the right way, the fixed places included. */
  followed: number;
}

/** Each costs a search. */
const MOST_PATTERNS = 4;
const TESTS = TEST_FILES.map((glob) => ({ glob, globs: compileGlobs([glob]) }));

/** For each mistake its patterns, with the one that would catch most first. */
export async function countToday(context: LearnContext, mistakes: readonly SameMistake[]): Promise<CountedPattern[][]> {
  const lists = mistakes.map(patternsOf);
  const searchesFor = ({ code, remedy, fixed: [first] }: FixedPattern) =>
    [code, remedy ?? first.remedy ?? withoutExceptions(code)].map((each) => ({ language: first.language, code: each }));
  const matchesOf = await survey(context, lists.flat().flatMap(searchesFor));
  const count = (pattern: FixedPattern): CountedPattern => {
    const [matches = [], uses = []] = searchesFor(pattern).map(matchesOf);
    const paths = pathsOf(pattern.fixed, matches);
    const globs = compileGlobs(paths);
    const isCovered = ({ path }: Sighting): boolean => paths.length === 0 || matchesGlobs(globs, path);
    const wrong = matches.filter(isCovered);
    const wrongPlaces = new Set(wrong.map(({ path, line }) => `${path}:${line}`));
    const right = uses.filter((use) => isCovered(use) && !wrongPlaces.has(`${use.path}:${use.line}`));
    const mended = new Set(pattern.fixed.flatMap(({ patterns }) => patterns.map((each) => each.mended)));
    const copies = wrong.filter(({ print }) => mended.has(print)).length;
    return { ...pattern, paths, left: wrong.length, copies, followed: right.length };
  };
  return lists.map((list) => list.map(count));
}

/** The replaced name was the project's own, and no longer occurs in it. So it cannot come back. */
export function isGone({ project }: LearnContext, [{ subject = '', replacesName, isOfLibrary }]: SameMistake): boolean {
  if (!replacesName || isOfLibrary) return false;
  return tryGit(project, ['grep', '-l', '-I', '-w', '-F', '-e', subject], { accept: [1] }) === '';
}

function patternsOf(mistake: SameMistake): FixedPattern[] {
  const all = mistake.flatMap((place) => place.patterns.map((pattern) => ({ pattern, place })));
  return groupBy(all, ({ pattern }) => JSON.stringify(pattern.code))
    .map((same) => ({ ...same[0].pattern, fixed: same.map(({ place }) => place) as SameMistake }))
    .sort((a, b) => worthOf(b) - worthOf(a))
    .slice(0, MOST_PATTERNS);
}

/** A pattern that matches more of the edits is nearer to what they had in common: twice as many add a quarter. */
function worthOf({ reach, fixed }: FixedPattern): number {
  return reach * (1 + Math.log2(fixed.length) / 4);
}

/** Only where the remedy can be called, and outside the tests if it matches some. */
function pathsOf([{ path, isPrivate }]: SameMistake, matches: readonly Sighting[]): string[] {
  const matched = new Set(matches.map((match) => TESTS.find(({ globs }) => matchesGlobs(globs, match.path))));
  const folder = isPrivate && path.includes('/') ? [`/${literalGlob(`${dirname(path)}/`)}`] : [];
  return [...folder, ...TESTS.filter((tests) => matched.has(tests)).map(({ glob }) => `!${glob}`)];
}

/** Every use of the construct, right or wrong. */
function withoutExceptions(code: Code): Code {
  if (typeof code === 'string') return code;
  const { not: _, ...rest } = code;
  return rest;
}
