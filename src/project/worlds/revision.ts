import type { FileText } from '../../engine/events.js';
import type { World } from '../../engine/world.js';
import { isAbsolute } from '../../syntax/paths.js';
import { type Config, isExempt } from '../config.js';
import { blobName, readBlobs } from '../git/objects.js';
import type { Project } from '../project.js';
import { scriptRunner } from '../scripts/runner.js';
import { baseLookup } from './base.js';
import { grepFiles, remembered } from './search.js';

/** Stands for the index where a commit's id is expected. */
export const INDEX = '';

/** One call of git reads the files that a search found, up to this many. The rest are read one by one. */
const MOST_READ_AHEAD = 500;

/** The files of a commit, or of the index, read from git's objects. `changed` are the paths being judged. */
export function revisionWorld(project: Project, config: Config, revision: string, changed: readonly string[]): World {
  const texts = new Map<string, FileText>();
  const load = (paths: readonly string[]): void => {
    const missing = paths.filter((path) => !texts.has(path));
    const blobs = readBlobs(
      project,
      missing.map((path) => blobName(revision, path)),
    );
    for (const [index, path] of missing.entries()) texts.set(path, blobs[index]);
  };
  return {
    root: project.root,
    read(path) {
      if (!isAbsolute(path)) load([path]);
      return texts.get(path);
    },
    search: remembered((literals) => {
      const paths = grepFiles(project, literals, revision === INDEX ? '--cached' : revision);
      load(paths?.slice(0, MOST_READ_AHEAD) ?? []);
      return paths;
    }),
    isExempt: (path) => isExempt(config, path),
    inBase: baseLookup(project, revision === INDEX ? {} : { commit: revision }),
    changed: () => changed,
    runScript: scriptRunner(project),
  };
}
