// What around the hook keeps it from checking everything, or slows it down.
import fs from 'node:fs';
import { messageOf } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { realPath } from '../../project/files.js';
import { findCommit, tryGit } from '../../project/git/run.js';
import { readStatus } from '../../project/git/status.js';
import type { Environment } from '../../project/home.js';
import { findProgram } from '../../project/programs.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { join } from '../../syntax/paths.js';
import { linesInTheWay } from '../instructions.js';
import { type Checkup, fail, warn } from './diagnosis.js';

const UNSEEN = 'so files that a script writes are not checked afterwards. Edits and commands still are';
const UNDER_WAY = {
  merge: ['MERGE_HEAD'],
  rebase: ['rebase-merge', 'rebase-apply'],
  'cherry-pick': ['CHERRY_PICK_HEAD'],
  revert: ['REVERT_HEAD'],
};

export const hasWorkingGit = (project: Project): boolean => tryGit(project, ['rev-parse', '--git-dir']) !== undefined;

export function* examineProject(project: Project): Generator<Checkup> {
  const { git, env } = project;
  if (/^(?:off|0|false)$/i.test(env.SCARS ?? ''))
    yield fail(`SCARS=${env.SCARS} is set, so an agent started from this shell is not checked.`, 'Unset it.');
  if (!git) return yield warn(`This is not a git repository, ${UNSEEN}.`, 'Run `git init`.');
  if (!hasWorkingGit(project))
    return yield fail(`git does not run here, ${UNSEEN}.`, 'Install git, or run `git status` to see what it refuses.');
  try {
    readStatus(project, LIMITS.gitMs);
  } catch (error) {
    yield fail(
      `${messageOf(error).replace(/\.?$/, ',')} ${UNSEEN}.`,
      'Run `git status`. If it is only slow, ignore large folders of untracked files, or set `core.fsmonitor`.',
    );
  }
  if (!findCommit(project, 'HEAD'))
    yield warn(
      'The repository has no commits, so `check --since` and `rewind` have no history to read.',
      'Make the first commit.',
    );
  for (const [name, marks] of Object.entries(UNDER_WAY)) {
    if (
      !marks.some((mark) => fs.existsSync(join(git.dir, mark)) || (mark.endsWith('_HEAD') && findCommit(project, mark)))
    )
      continue;
    yield warn(
      `A ${name} is in progress, and the code that it brings in is not checked.`,
      `Finish it, or run \`git ${name} --abort\`.`,
    );
  }
}

export function examineInstructions(project: Project): Checkup[] {
  const shown = (file: string): string => displayPath(project, file);
  return linesInTheWay(project).map(({ file, host, hidden }) =>
    warn(
      `${shown(file)} holds only the line that init added, and keeps ${host.title} from reading ${shown(hidden)}.`,
      'Run `scars init`.',
    ),
  );
}

export function* examineSpeed(env: Environment): Generator<Checkup> {
  const node = findProgram('node', env);
  if (node && /\/(?:shims|\.volta\/bin)\/|volta-shim/.test(`${node} ${realPath(node)}`)) {
    yield warn(
      `\`node\` is a version manager's shim (${node}), which adds its own start-up to every call.`,
      'Put the folder of the real Node first on PATH before you start the agent.',
    );
  }
  if (/(?:^|\s)(?:-r|--require|--import|--(?:experimental-)?loader|--inspect)\b/.test(env.NODE_OPTIONS ?? '')) {
    yield warn(
      'NODE_OPTIONS loads more code at every start of Node, and so at every call.',
      'Start the agent without it.',
    );
  }
}
