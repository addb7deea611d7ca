// Gathers the edits that mend one mistake, and lists the scars that could be made of them.

import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { groupBy } from '../../syntax/groups.js';
import type { Instance } from '../draft.js';
import { isTestFile } from './fix.js';
import type { Code, FixPattern } from './mistake.js';
import type { Queries } from './queries.js';
import type { FixedMistake } from './read.js';
import { type PathScope, scopesOf } from './scopes.js';
import { surveyUsage, type Usage, type UsageSearch } from './usage.js';

/** The fixed of one mistake. It is never empty. */
export type SameMistake = [FixedMistake, ...FixedMistake[]];

/** A pattern in a scope. */
export interface ScopedPattern {
  pattern: FixPattern;
  /** A second trigger, narrowed in another way. */
  also?: FixPattern;
  /** The edits that it tells from their fixes. */
  seen: SameMistake;
  scope: PathScope;
  /** Where it matches today. */
  instances: Instance[];
  /** How often the project writes it the right way today, counted up to a bound. */
  followed: number;
  /**
   * Its instances against what code of this size tolerates. A mistake that is still in a few places is likely a mistake
   * there too. Above 1, it is how the project is written.
   */
  commonness: number;
  /** The higher, the more it would catch. */
  worth: number;
}

const MOST_CANDIDATES = 10;
const SWEEP_EDITS = 3;
const ENOUGH_FOLLOWERS = 200;

export function groupByMistake(fixed: readonly FixedMistake[]): SameMistake[] {
  return groupBy(fixed, ({ dialect, key }) => `${dialect.language} ${key}`);
}

/** For each mistake, its options, the furthest reach first. `withFollowers` also counts the right way. */
export async function scopePatterns(
  { project, config, queries }: { project: Project; config: Config; queries: Queries },
  mistakes: readonly SameMistake[],
  withFollowers: boolean,
): Promise<ScopedPattern[][]> {
  const searches: UsageSearch[] = [];
  const search = (code: Code, { dialect }: FixedMistake, enough?: number): number => {
    const query = queries(code);
    const known = searches.findIndex(
      (each) => each.query === query && each.language === dialect.language && each.enough === enough,
    );
    return known === -1 ? searches.push({ language: dialect.language, query, enough }) - 1 : known;
  };
  const plans = mistakes.map((mistake) =>
    patternsOf(mistake).map(({ pattern, seen }) => {
      const right = withFollowers ? (pattern.right ?? seen[0].right ?? constructOf(pattern.code)) : undefined;
      const followers = right === undefined ? undefined : search(right, seen[0], ENOUGH_FOLLOWERS);
      return { pattern, seen, wrong: search(pattern.code, seen[0]), followers };
    }),
  );
  const usage = await surveyUsage(project, config, searches);
  return plans.map((plan) =>
    plan
      .flatMap(({ pattern, seen, wrong, followers }) =>
        inEachScope(pattern, seen, usage.matches[wrong] ?? [], usage.matches[followers ?? -1] ?? [], usage),
      )
      .sort((a, b) => b.worth - a.worth),
  );
}

function inEachScope(
  pattern: FixPattern,
  seen: SameMistake,
  wrong: Instance[],
  others: Instance[],
  usage: Usage,
): ScopedPattern[] {
  const pathsOf = (items: readonly { path: string }[]): string[] => [...new Set(items.map(({ path }) => path))];
  const wrongPlaces = new Set(wrong.map(placeOf));
  const right = others.filter((other) => !wrongPlaces.has(placeOf(other)));
  const files = usage.files.filter(({ language, path }) => language === seen[0].dialect.language && !isTestFile(path));
  return scopesOf(pathsOf(seen), pathsOf(wrong), seen[0].isPrivate).map((scope) => {
    const instances = wrong.filter(({ path }) => scope.covers(path));
    const lines = files.reduce((sum, file) => sum + (scope.covers(file.path) ? file.lines : 0), 0);
    const tolerated = (5 + Math.sqrt(lines) / 3) / (pattern.guess ? 2 : 1);
    const commonness = instances.length / tolerated;
    const worth = worthOf(pattern.reach * scope.share, seen.length, commonness);
    const followed = right.filter(({ path }) => scope.covers(path)).length;
    return { pattern, seen, scope, instances, followed, commonness, worth };
  });
}

/** A rule that explains more of the edits is nearer to what they had in common. One with many matches is further. */
function worthOf(reach: number, edits: number, commonness: number): number {
  // Whoever mended several places was looking for more, and left these.
  const doubt = edits >= SWEEP_EDITS ? 0.6 : 0.25;
  return reach * (1 + Math.log2(edits) / 4) * (1 - doubt * Math.min(commonness, 1));
}

export function placeOf({ path, line }: Instance): string {
  return `${line} ${path}`;
}

function patternsOf(mistake: SameMistake): { pattern: FixPattern; seen: SameMistake }[] {
  const entries = mistake.flatMap((seen) => seen.patterns.map((pattern) => ({ pattern, seen })));
  return groupBy(entries, ({ pattern }) => JSON.stringify(pattern.code))
    .map(([first, ...rest]) => ({
      pattern: first.pattern,
      seen: [first.seen, ...rest.map(({ seen }) => seen)] as SameMistake,
    }))
    .sort((a, b) => b.seen.length - a.seen.length || b.pattern.reach - a.pattern.reach)
    .slice(0, MOST_CANDIDATES);
}

/** A rule without its exceptions: every use of the construct, right or wrong. */
function constructOf(code: Code): Code | undefined {
  if (typeof code === 'string') return undefined;
  const { not: _, ...rest } = code;
  return typeof code.pattern === 'string' ? code.pattern : code.not ? rest : undefined;
}
