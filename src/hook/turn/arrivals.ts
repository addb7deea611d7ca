// Tells the agent's own commits from code that only arrived: by a pull, a merge, a branch switch or a stash.

import { splitFields, tryGit } from '../../project/git/run.js';
import { revisionsUnderWay } from '../../project/git/status.js';
import type { Project } from '../../project/project.js';
import { GIT_TIMEOUT_MS } from '../run.js';
import type { Baseline } from './baseline.js';

const MOST_MOVES = 500;
const OWN_COMMIT = /^commit(?: \((?:amend|initial)\))?:/;

export interface Arrivals {
  /** The files of the commits that the agent made in this turn. */
  committed: string[];
  /** Revisions whose content is somebody else's. */
  foreign: string[];
}

export function arrivalsSince(project: Project, baseline: Baseline, head: string | undefined): Arrivals {
  // A stash keeps its untracked files in its third parent.
  const foreign = [...revisionsUnderWay(project), ...(baseline.stash ? [baseline.stash, `${baseline.stash}^3`] : [])];
  if (head === undefined || head === baseline.head) return { committed: [], foreign };
  const moves = movesSince(project, baseline.head);
  const own = moves?.filter(({ why }) => OWN_COMMIT.test(why)) ?? [];
  const arrived = moves ? moves.find(({ why }) => !OWN_COMMIT.test(why))?.id : head;
  const args = ['diff-tree', '--stdin', '--no-commit-id', '--root', '-r', '-z', '--name-only', '--relative'];
  const names =
    own.length > 0
      ? tryGit(project, args, { input: own.map(({ id }) => `${id}\n`).join(''), timeoutMs: GIT_TIMEOUT_MS })
      : '';
  return { committed: splitFields(names ?? ''), foreign: arrived ? [...foreign, arrived] : foreign };
}

/** HEAD's moves since it last stood at `start`, newest first. Undefined when the reflog does not reach back. */
function movesSince(project: Project, start: string | undefined): { id: string; why: string }[] | undefined {
  const log = tryGit(project, ['log', '--walk-reflogs', '-z', `-${MOST_MOVES}`, '--format=%H %gs', 'HEAD', '--'], {
    timeoutMs: GIT_TIMEOUT_MS,
  });
  const moves = splitFields(log ?? '').map((entry) => ({
    id: entry.slice(0, entry.indexOf(' ')),
    why: entry.slice(entry.indexOf(' ') + 1),
  }));
  const end = start === undefined ? moves.length : moves.findIndex(({ id }) => id === start);
  return end > 0 ? moves.slice(0, end) : undefined;
}
