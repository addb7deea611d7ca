import type { Problem } from '../errors.js';
import { LIMITS } from '../limits.js';
import { ancestors, join, within } from '../syntax/paths.js';
import { statOf } from './files.js';
import { splitFields, tryGit } from './git/run.js';
import { type Project, SCARS_FOLDER } from './project.js';

/** The scars that are committed for this folder, and that a sparse checkout keeps off the disk. */
export function scarsLeftOut({ git, cwd, env }: Project): Problem[] {
  if (!git || !statOf(join(git.dir, 'info/sparse-checkout'))) return [];
  const folders = [...ancestors(cwd)].flatMap((folder) => within(git.top, join(folder, SCARS_FOLDER)) ?? []);
  const listed = tryGit({ root: git.top, env }, ['ls-files', '-z', '-t', '--', ...folders], {
    timeoutMs: LIMITS.gitMs,
  });
  const absent = splitFields(listed ?? '').flatMap((entry) => (entry.startsWith('S ') ? entry.slice(2) : []));
  return folders
    .filter((folder) => absent.some((path) => path.startsWith(`${folder}/`) && !statOf(join(git.top, path))))
    .map((folder) => ({
      file: join(git.top, folder),
      message: `This sparse checkout leaves its scars out, so they are not enforced. Run \`git sparse-checkout add ${folder}\`.`,
    }));
}
