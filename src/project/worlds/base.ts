// Where a branch left the default branch, and which files were there.
import type { World } from '../../engine/world.js';
import { type GitPlace, tryGit } from '../git/run.js';
import { remembered } from './search.js';

/** The first of these that exists is the default branch. What is pushed counts before what is not. */
const DEFAULT_BRANCHES = [
  'refs/remotes/origin/HEAD',
  'refs/remotes/origin/main',
  'refs/remotes/origin/master',
  'refs/heads/main',
  'refs/heads/master',
  'refs/heads/trunk',
];

/** The base of a branch with more commits than this is unknown. */
const LONGEST_BRANCH = 1000;

/** A replay asks for each of its commits. */
const trunkLines = new WeakMap<GitPlace, Set<string>>();

/** For work on top of HEAD. With `commit`, for that commit of the history, which may have been merged since. */
export function baseLookup(
  place: GitPlace,
  { commit, timeoutMs }: { commit?: string; timeoutMs?: number },
): NonNullable<World['inBase']> {
  const git = (...args: string[]): string | undefined => tryGit(place, args, { timeoutMs })?.trim();
  const base = remembered(() => {
    const present = git('for-each-ref', '--format=%(refname)', ...DEFAULT_BRANCHES)?.split('\n');
    const trunk = DEFAULT_BRANCHES.find((name) => present?.includes(name));
    return trunk && (commit ? forkOf(commit, trunk, place) : git('merge-base', 'HEAD', trunk));
  });
  return remembered((path: string) => {
    const revision = base();
    const listed = revision ? git('ls-tree', '--name-only', revision, '--', path) : undefined;
    return listed === undefined ? undefined : listed !== '';
  });
}

/** A merged commit is its own merge base, so its branch is followed back to the trunk's line of first parents. */
function forkOf(commit: string, trunk: string, place: GitPlace): string | undefined {
  const lineOf = (...args: string[]): string[] =>
    tryGit(place, ['rev-list', '--first-parent', ...args, '--'])?.split('\n') ?? [];
  const onTrunk = trunkLines.get(place) ?? new Set(lineOf(trunk));
  trunkLines.set(place, onTrunk);
  return lineOf(`--max-count=${LONGEST_BRANCH}`, `${commit}^`).find((id) => onTrunk.has(id));
}
