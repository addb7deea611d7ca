import { openProject, type ProjectOptions } from '../../project/project.js';
import { loadScars, type ScarFileOption } from '../../project/scars.js';
import { checkable } from '../check/judge-changes.js';
import { judgeSelection } from '../check/judge-selection.js';
import { bySeverity, type CheckResult, isGrave, notesCovering, problemsOf } from '../check/result.js';
import { type Selection, selectChanges } from '../check/select.js';
import { loadChecklist, outsideBundles } from './checklist.js';

export interface ReviewOptions extends ProjectOptions, Selection, ScarFileOption {}

/** Judges a change, or whole files, by the built-in checklist and the project's scars. The gravest finding is first. */
export async function review(options: ReviewOptions = {}): Promise<CheckResult> {
  const project = openProject(options);
  const catalog = await loadScars(project, options);
  const checklist = loadChecklist(project, catalog);
  const scars = checkable([...catalog.scars, ...checklist.scars]);
  const set = selectChanges(project, catalog.config, options);
  const judged = await judgeSelection(project, catalog.config, scars, set);
  const findings = outsideBundles(judged.findings, set.world);
  return {
    findings: findings.sort(bySeverity),
    notes: notesCovering(catalog.scars, set.paths),
    problems: problemsOf(project, [catalog, checklist, judged]),
    failed: findings.some(isGrave),
    checked: { files: set.paths.length, scars: scars.length },
  };
}
