import { mergeLayers } from '../../project/layers.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import type { ScarFileOption } from '../../project/scars.js';
import { checkable } from '../check/judge-changes.js';
import { judgeSelection } from '../check/judge-selection.js';
import { judgeByLayer, notesByLayer, selectByLayer } from '../check/layers.js';
import { bySeverity, type CheckResult, isGrave, problemsOf } from '../check/result.js';
import type { Selection } from '../check/select.js';
import { loadChecklist } from './checklist.js';
import { unreviewedOf } from './unreviewed.js';

export interface ReviewOptions extends ProjectOptions, Selection, ScarFileOption {}

/** Judges a change, or whole files, by the built-in checklist and the project's scars. The gravest finding is first. */
export async function review(options: ReviewOptions = {}): Promise<CheckResult> {
  const project = openProject(options);
  const parts = await selectByLayer(project, options, options);
  const [own] = parts;
  const catalog = mergeLayers(parts);
  const checklist = loadChecklist(project, catalog);
  let read: string[] = [];
  const judged = await judgeByLayer(project, parts, async (part) => {
    const scars = checkable([...part.scars, ...(part === own ? checklist.scars : [])]);
    const result = await judgeSelection(part.project, part.config, scars, part.set);
    if (part === own) read = result.read ?? [];
    return result;
  });
  const { findings } = judged;
  return {
    findings: findings.sort(bySeverity),
    notes: notesByLayer(parts),
    problems: problemsOf(project, [catalog, checklist, judged]),
    unreviewed: unreviewedOf(checklist.scars, own.set.paths, new Set(read)),
    failed: findings.some(isGrave),
    checked: { files: own.set.paths.length, scars: checkable([...catalog.scars, ...checklist.scars]).length },
  };
}
