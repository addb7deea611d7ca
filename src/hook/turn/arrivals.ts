// Tells the turn's own commits from those that only arrived: by a pull, a merge, a branch switch or a stash.
import type { CommandEvent } from '../../engine/events.js';
import { findCommits, splitFields, tryGit } from '../../project/git/run.js';
import { revisionsUnderWay } from '../../project/git/status.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import { callOf, optionValues } from '../../syntax/shell/options.js';
import { parseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { GIT_TIMEOUT_MS } from '../run.js';
import type { Baseline } from './baseline.js';

/** Far more than one turn makes, and few enough for git to answer within the hook's time. */
const MOST_MOVES = 500;
const MOST_SOURCES = 10;
const MOST_TIPS = 20;
/** How far back a file's earlier versions are sought. */
const RECENT_COMMITS = 300;
const OWN_COMMIT = /^commit(?: \((?:amend|initial|merge)\))?:/;

/** All but `committed` are asked only when there is a finding. */
export interface Arrivals {
  /** The files of the commits that were made here in this turn. `touched` may be among them. */
  committed(touched: Iterable<string>): string[];
  /** HEAD has moved and git keeps no log of how, so nobody can say which commits were made here. */
  isUntraced: boolean;
  /** The revisions that this turn took files from, and whose content is somebody else's. */
  foreign(): string[];
  /** The latest commits of all branches, without those that this turn has made since that time. */
  history(since: number): string[];
}

interface Move {
  id: string;
  why: string;
  /** The author's date and the subject, which a rebase keeps. */
  identity: string;
  /** When HEAD moved, in whole seconds. */
  second: number;
}

/** `sources` are the revisions that the turn's commands took files from. */
export function arrivalsSince(
  top: Project,
  baseline: Baseline,
  head: string | undefined,
  sources: readonly string[],
): Arrivals {
  const ask = (args: string[], input?: string): string[] =>
    splitFields(tryGit(top, args, { input, timeoutMs: GIT_TIMEOUT_MS }) ?? '');
  const hasMoved = head !== undefined && head !== baseline.head;
  const moves = remembered(() => movesSince(top, baseline));
  const own = (): Move[] => moves().filter(({ why }) => OWN_COMMIT.test(why));
  const isUntraced = hasMoved && moves().length === 0;
  /** The commits of a walk, split by whether they hold any of the turn's own work, even rebased. */
  const walk = (range: string[], since = 0): { others: string[]; withOwnWork: Map<string, string[]> } => {
    const identities = new Set(
      own().flatMap(({ identity, second }) => (second >= Math.floor(since / 1000) ? identity : [])),
    );
    const commits = ask(['log', '-z', '--format=%H %P%n%at %s', ...range, '--']).map((entry) => {
      const [ids = '', identity = ''] = entry.split('\n');
      const [id = '', ...parents] = ids.trim().split(' ');
      return { id, parents, identity };
    });
    const withOwnWork = new Map<string, string[]>();
    // Commits of one second come in any order, so the list is gone through until nothing is added.
    for (let known = -1; known < withOwnWork.size; ) {
      known = withOwnWork.size;
      for (const { id, parents, identity } of commits.toReversed())
        if (identities.has(identity) || parents.some((parent) => withOwnWork.has(parent))) withOwnWork.set(id, parents);
    }
    return { others: commits.map(({ id }) => id).filter((id) => !withOwnWork.has(id)), withOwnWork };
  };
  const belowOwnWork = (tips: string[]): string[] => {
    if (own().length === 0 || tips.length === 0) return tips;
    const { withOwnWork } = walk([`-${MOST_MOVES}`, ...tips, ...(baseline.head ? [`^${baseline.head}`] : [])]);
    return [...tips, ...[...withOwnWork.values()].flat()].filter((id) => !withOwnWork.has(id));
  };
  return {
    isUntraced,
    committed(touched) {
      if (!hasMoved) return [];
      const input = isUntraced ? [`${head} ${baseline.head ?? ''}`.trim()] : own().map(({ id }) => id);
      const args = ['diff-tree', '--stdin', '--no-commit-id', '--root', '-c', '-r', '-z', '--name-only'];
      const files = input.length > 0 ? ask(args, `${input.join('\n')}\n`) : [];
      // A conflict that is settled in a rebase or a cherry-pick goes into somebody else's commit.
      return [...files, ...(moves().some(({ why }) => /\((?:continue|cherry-pick)\)/.test(why)) ? touched : [])];
    },
    foreign: remembered(() => {
      const visited = moves().filter(({ why }) => !OWN_COMMIT.test(why) || why.startsWith('commit (merge)'));
      const tips = [...new Set([...sources, ...visited.map(({ id }) => id).slice(0, MOST_TIPS)])];
      // A stash keeps its untracked files in its third parent.
      const stashes = (baseline.stashes ?? []).flatMap((stash) => [stash, `${stash}^3`]);
      const all = [...belowOwnWork([...revisionsUnderWay(top, GIT_TIMEOUT_MS), ...tips]), ...stashes];
      return [...new Set(findCommits(top, all, GIT_TIMEOUT_MS))];
    }),
    history: remembered((since: number) =>
      head ? walk([`-${RECENT_COMMITS}`, head, '--branches', '--remotes', '--tags'], since).others : [],
    ),
  };
}

/** How often HEAD has moved. */
export function countMoves(top: Project): number | undefined {
  const count = tryGit(top, ['rev-list', '--walk-reflogs', '--count', 'HEAD', '--'], { timeoutMs: GIT_TIMEOUT_MS });
  return count === undefined ? undefined : Number(count);
}

/** The revisions that a command takes files from without moving HEAD, as `git merge --squash` does. */
export function sourcesOf(top: Project, { command, cwd, shell }: CommandEvent): string[] {
  return findCommits(
    top,
    parseShell(command, cwd, undefined, shell).invocations.flatMap(revisionsNamedBy).slice(0, MOST_SOURCES),
    GIT_TIMEOUT_MS,
  );
}

function revisionsNamedBy(invocation: Invocation): string[] {
  if (invocation.program !== 'git') return [];
  const call = callOf(invocation);
  const [subcommand, ...named] = call.operands.map(({ value }) => value.replace(/^.*\.\./, ''));
  switch (subcommand) {
    case 'merge':
    case 'cherry-pick':
      return named;
    case 'revert':
      return named.map((name) => `${name}^`);
    case 'pull':
      return ['FETCH_HEAD'];
    case 'checkout':
      return [...named.slice(0, 1), 'HEAD'];
    case 'restore':
      return [optionValues(call, 'source')[0]?.value ?? 'HEAD'];
    case 'show':
    case 'cat-file':
      return named.flatMap((name) => /^[^:]+(?=:)/.exec(name) ?? []);
    case 'stash':
    case 'reset':
      return ['HEAD'];
    default:
      return [];
  }
}

/** HEAD's moves in this turn, newest first. Empty when the reflog does not reach back. */
function movesSince(top: Project, baseline: Baseline): Move[] {
  const args = [
    'log',
    '--walk-reflogs',
    '-z',
    `-${MOST_MOVES}`,
    '--date=unix',
    '--format=%H%n%gs%n%at %s%n%gd',
    'HEAD',
    '--',
  ];
  const moves = splitFields(tryGit(top, args, { timeoutMs: GIT_TIMEOUT_MS }) ?? '').map((entry) => {
    const [id = '', why = '', identity = '', when = ''] = entry.split('\n');
    return { id, why, identity, second: Number(/\d+(?=\}$)/.exec(when)?.[0]) };
  });
  if (baseline.head === undefined) return moves;
  // HEAD may have come back to where it began, so the count is asked first.
  const total = moves.length < MOST_MOVES ? moves.length : countMoves(top);
  const counted = (total ?? 0) - (baseline.moves ?? Number.POSITIVE_INFINITY);
  const end = moves[counted]?.id === baseline.head ? counted : moves.findIndex(({ id }) => id === baseline.head);
  return moves.slice(0, Math.max(end, 0));
}
