// Whole files do not depend on each other, so threads can share them.
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { type BatchTask, inThreads } from '../../project/threads.js';
import type { Scar } from '../../scar/types.js';
import { type Judged, judgeChanges, mergeJudged } from './judge-changes.js';
import { standingFiles } from './select.js';

export const judgingFiles: BatchTask<{ config: Config; scars: Scar[] }, string, Judged> = {
  name: 'judge files',
  worker: 'judge',
  prepare(project, { config, scars }) {
    const { world } = standingFiles(project, config, []);
    return async (paths) => [await judgeChanges(scars, { ...standingFiles(project, config, paths), world })];
  },
};

export async function judgeInThreads(
  project: Project,
  config: Config,
  scars: Scar[],
  paths: string[],
): Promise<Judged> {
  return mergeJudged(await inThreads(judgingFiles, project, { config, scars }, paths));
}
