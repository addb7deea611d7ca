import { type Group, groupByCause } from '../../notice/gaps/causes.js';
import { neverRun } from '../../notice/gaps/leaks.js';
import type { GapLog } from '../../notice/gaps/log.js';
import type { Project } from '../../project/project.js';
import { takenIds } from '../../project/scar-files.js';
import { listProjectFiles } from '../../project/tree.js';
import type { FixFinder, GapFix } from './fixes/fix.js';
import { addCheck, addNote, addStarter } from './fixes/new-scar.js';
import { tightenSetting } from './fixes/setting.js';
import { runMissingStage } from './fixes/stage.js';
import { mapTests } from './fixes/test-mapping.js';

export interface PlannedGroup extends Group {
  n: number;
  /** Cheapest first. */
  fixes: GapFix[];
}

/** Cheapest first. */
const FINDERS: readonly FixFinder[] = [runMissingStage, tightenSetting, mapTests, addStarter, addCheck, addNote];

export function planFixes(project: Project, log: GapLog): PlannedGroup[] {
  if (log.open.length === 0) return [];
  const surroundings = { project, files: listProjectFiles(project), neverRun: neverRun(log), taken: takenIds(project) };
  return groupByCause(log.open).map((group, index) => ({
    ...group,
    n: index + 1,
    fixes: FINDERS.flatMap((find) => find(group, surroundings) ?? []),
  }));
}
