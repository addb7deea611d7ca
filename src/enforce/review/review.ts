import { mergeLayers } from '../../project/layers.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import type { ScarFileOption } from '../../project/scars.js';
import { checkable } from '../check/judge-changes.js';
import { judgeSelection } from '../check/judge-selection.js';
import { judgeByLayer, notesByLayer, selectByLayer } from '../check/layers.js';
import { bySeverity, type CheckResult, isGrave, problemsOf } from '../check/result.js';
import type { Selection } from '../check/select.js';
import { loadChecklist, outsideBundles } from './checklist.js';

export interface ReviewOptions extends ProjectOptions, Selection, ScarFileOption {}

/** Judges a change, or whole files, by the built-in checklist and the project's scars. The gravest finding is first. */
export async function review(options: ReviewOptions = {}): Promise<CheckResult> {
  const project = openProject(options);
  const parts = await selectByLayer(project, options, options);
  const [own] = parts;
  const catalog = mergeLayers(parts);
  const checklist = loadChecklist(project, catalog);
  const judged = await judgeByLayer(project, parts, (part) =>
    judgeSelection(
      part.project,
      part.config,
      checkable([...part.scars, ...(part === own ? checklist.scars : [])]),
      part.set,
    ),
  );
  const findings = outsideBundles(judged.findings, own.set.world);
  return {
    findings: findings.sort(bySeverity),
    notes: notesByLayer(parts),
    problems: problemsOf(project, [catalog, checklist, judged]),
    failed: findings.some(isGrave),
    checked: { files: own.set.paths.length, scars: checkable([...catalog.scars, ...checklist.scars]).length },
  };
}
