// The branches that a push lands on, which need not include the one that is checked out.
import { lastValue } from '../../syntax/shell/git/settings.js';
import { pushTargets } from '../../syntax/shell/git/targets.js';
import { callOf } from '../../syntax/shell/options.js';
import { type Invocation, knownWord } from '../../syntax/shell/script.js';
import type { Hit, Scope } from '../scope.js';
import { branchBefore } from './earlier-git.js';

/** Each is tried against every scar, and no real push names more. */
const MOST_BRANCHES = 16;

/** Undefined for any other command. In the list, `*` stands for every branch, and undefined for one that is not known. */
export function landingBranches(hit: Hit, scope: Scope, asksGit = true): (string | undefined)[] | undefined {
  const { invocation } = hit;
  const targets = invocation && pushTargets(invocation);
  if (!targets) return undefined;
  const { cwd, implied = [] } = invocation;
  const onLine = implied.map((pair) => pair.split(/=(.*)/s)).map(([key = '', value = '']) => ({ key, value }));
  const setting = (key: string): string | undefined =>
    lastValue(onLine, key) ?? (asksGit && cwd !== undefined ? scope.world.gitSetting?.(key, cwd) : undefined);
  const current = (): string | null | undefined =>
    cwd === undefined ? undefined : branchBefore(hit, scope, scope.world.branch?.(cwd));
  return targets.flatMap((target) => {
    const name = target?.branch === 'HEAD' ? current() : target?.branch;
    if (name === null) return [];
    const mode = name !== undefined && target?.unspecified ? setting('push.default') : undefined;
    if (mode === 'matching' && target?.branch === 'HEAD') return '*';
    const upstream = mode === 'upstream' || mode === 'tracking' ? setting(`branch.${name}.merge`) : undefined;
    return [upstream?.replace(/^refs\/heads\//, '') ?? name];
  });
}

/** A push as it would be written with each branch that it lands on named first: `git push origin main HEAD:main`. */
export function spelledPushes(invocation: Invocation, hit: Hit, scope: Scope): Invocation[] {
  // Most scars about a push never ask where it lands, so git is not started for its settings.
  const branches = landingBranches(hit, scope, false)?.filter((name) => name !== undefined && name !== '*') ?? [];
  if (branches.length === 0) return [];
  const [push, remote] = callOf(invocation).operands;
  const at = invocation.words.findIndex((word) => word === (remote ?? push)) + 1;
  return [...new Set(branches)].slice(0, MOST_BRANCHES).map((name) => {
    const words = invocation.words.toSpliced(at, 0, ...[remote ? [] : 'origin', name ?? ''].flat().map(knownWord));
    return { ...invocation, words, args: words.map(({ value }) => value) };
  });
}
