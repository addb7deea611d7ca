// Tells the agent's own commits from code that only arrived: by a pull, a merge, a branch switch or a stash.
import type { CommandEvent } from '../../engine/events.js';
import { tryReadText } from '../../project/files.js';
import { splitFields, tryGit } from '../../project/git/run.js';
import { revisionsUnderWay } from '../../project/git/status.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { callOf, optionValues } from '../../syntax/shell/options.js';
import { parseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { GIT_TIMEOUT_MS } from '../run.js';
import type { Baseline } from './baseline.js';

/** Far more than one turn makes, and few enough for git to answer within the hook's time. */
const MOST_MOVES = 500;
const MOST_SOURCES = 10;
const OWN_COMMIT = /^commit(?: \((?:amend|initial)\))?:/;

interface Arrivals {
  /** The files of the commits that the agent made in this turn. */
  committed: string[];
  /** Revisions whose content is somebody else's. It is asked only when there is a finding. */
  foreign(): string[];
}

interface Move {
  id: string;
  why: string;
  /** The author's date and the subject, which a rebase keeps. */
  identity: string;
}

/** `sources` are the revisions that the turn's commands took files from. */
export function arrivalsSince(
  project: Project,
  baseline: Baseline,
  head: string | undefined,
  sources: readonly string[],
): Arrivals {
  const hasMoved = head !== undefined && head !== baseline.head;
  const moves = hasMoved ? movesSince(project, baseline) : [];
  const own = moves.filter(({ why }) => OWN_COMMIT.test(why));
  const args = ['diff-tree', '--stdin', '--no-commit-id', '--root', '-r', '-z', '--name-only', '--relative'];
  const input = own.map(({ id }) => `${id}\n`).join('');
  const names = own.length > 0 ? tryGit(project, args, { input, timeoutMs: GIT_TIMEOUT_MS }) : '';
  let foreign: string[] | undefined;
  return {
    committed: splitFields(names ?? ''),
    foreign() {
      const hasArrived = hasMoved && (moves.length === 0 || own.length < moves.length);
      const tips = [...sources, ...(hasArrived ? [head] : [])];
      foreign ??= [
        ...revisionsUnderWay(project),
        // A stash keeps its untracked files in its third parent.
        ...(baseline.stashes ?? []).flatMap((stash) => [stash, `${stash}^3`]),
        ...(own.length > 0 && tips.length > 0 ? belowOwnWork(project, baseline, tips, own) : tips),
      ];
      return foreign;
    },
  };
}

/** How often HEAD has moved, where git keeps that in a file. */
export function countMoves({ git }: Project): number | undefined {
  const log = git && tryReadText(join(git.dir, 'logs/HEAD'));
  return typeof log === 'string' ? log.split('\n').length - 1 : undefined;
}

/** The revisions that a command takes files from without moving HEAD, as `git merge --squash` does. */
export function sourcesOf(project: Project, { command, cwd }: CommandEvent): string[] {
  const names = parseShell(command, cwd).invocations.flatMap(revisionsNamedBy).slice(0, MOST_SOURCES);
  if (names.length === 0) return [];
  const input = names.map((name) => `${name.replace(/\s/g, '')}^{commit}\n`).join('');
  const found = tryGit(project, ['cat-file', '--batch-check'], { input, timeoutMs: GIT_TIMEOUT_MS });
  return found?.match(/^[0-9a-f]+(?= commit )/gm) ?? [];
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
    case 'stash':
    case 'reset':
      return ['HEAD'];
    default:
      return [];
  }
}

/** HEAD's moves in this turn, newest first. Empty when the reflog does not reach back. */
function movesSince(project: Project, baseline: Baseline): Move[] {
  const format = '--format=%H%n%gs%n%at %s';
  const log = tryGit(project, ['log', '--walk-reflogs', '-z', `-${MOST_MOVES}`, format, 'HEAD', '--'], {
    timeoutMs: GIT_TIMEOUT_MS,
  });
  const moves = splitFields(log ?? '').map((entry) => {
    const [id = '', why = '', identity = ''] = entry.split('\n');
    return { id, why, identity };
  });
  if (baseline.head === undefined) return moves;
  // HEAD may have come back to where it began, so the count is asked first.
  const counted = (countMoves(project) ?? 0) - (baseline.moves ?? Number.POSITIVE_INFINITY);
  const end = moves[counted]?.id === baseline.head ? counted : moves.findIndex(({ id }) => id === baseline.head);
  return moves.slice(0, Math.max(end, 0));
}

/** The newest commits at or below `tips` that hold none of the agent's work, even rebased. */
function belowOwnWork(project: Project, baseline: Baseline, tips: string[], own: readonly Move[]): string[] {
  const range = [...tips, ...(baseline.head ? [`^${baseline.head}`] : [])];
  const args = ['log', '-z', '--topo-order', '--reverse', `-${MOST_MOVES}`, '--format=%H %P%n%at %s', ...range, '--'];
  const identities = new Set(own.map(({ identity }) => identity));
  const withOwnWork = new Set<string>();
  const candidates = new Set(tips);
  for (const entry of splitFields(tryGit(project, args, { timeoutMs: GIT_TIMEOUT_MS }) ?? '')) {
    const [ids = '', identity = ''] = entry.split('\n');
    const [id = '', ...parents] = ids.trim().split(' ');
    if (!identities.has(identity) && !parents.some((parent) => withOwnWork.has(parent))) continue;
    withOwnWork.add(id);
    for (const parent of parents) candidates.add(parent);
  }
  return [...candidates].filter((id) => !withOwnWork.has(id));
}
