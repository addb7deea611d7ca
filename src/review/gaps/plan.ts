import type { Project } from '../../project/project.js';
import { takenIds } from '../../project/scar-files.js';
import { listProjectFiles } from '../../project/tree.js';
import { type Group, groupByCause } from './causes.js';
import type { Fix, Rung } from './fixes/fix.js';
import { addCheck, addNote, addStarter } from './fixes/lesson.js';
import { tightenSetting } from './fixes/setting.js';
import { runMissingStage } from './fixes/stage.js';
import { mapTests } from './fixes/test-mapping.js';
import { neverRun } from './leaks.js';
import type { GapLog } from './log.js';

export interface Planned extends Group {
  n: number;
  /** Cheapest first. */
  fixes: Fix[];
}

const LADDER: readonly Rung[] = [runMissingStage, tightenSetting, mapTests, addStarter, addCheck, addNote];

export function planFixes(project: Project, log: GapLog): Planned[] {
  if (log.open.length === 0) return [];
  const surroundings = { project, files: listProjectFiles(project), neverRun: neverRun(log), taken: takenIds(project) };
  return groupByCause(log.open).map((group, index) => ({
    ...group,
    n: index + 1,
    fixes: LADDER.flatMap((rung) => rung(group, surroundings) ?? []),
  }));
}
