import { openProject, type ProjectOptions } from '../../project/project.js';
import { loadScars, type ScarFileOption } from '../../project/scars.js';
import { isAtLeast } from '../../scar/types.js';
import { checkable } from './judge-changes.js';
import { judgeSelection } from './judge-selection.js';
import { judgeMessages, readMessageFile } from './messages.js';
import { missingPacks } from './packs.js';
import { byPlace, type CheckResult, notesCovering, problemsOf } from './result.js';
import { type Selection, selectChanges } from './select.js';

export interface CheckOptions extends ProjectOptions, Selection, ScarFileOption {
  /** Judges the commit message in this file, and no files. */
  messageFile?: string;
  /** The weakest level that fails the check. Default: `block`. */
  failOn?: 'warn' | 'ask' | 'block';
  /** Also fail when a scar or the config is broken, or a scar's language pack is missing. */
  strict?: boolean;
}

/** Judges a change, or whole files, by the project's scars. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const { messageFile, failOn = 'block', strict } = options;
  const project = openProject(options);
  const catalog = await loadScars(project, options);
  const scars = checkable(catalog.scars);
  const set = selectChanges(project, catalog.config, messageFile === undefined ? options : { staged: true });
  const judged =
    messageFile === undefined
      ? await judgeSelection(project, catalog.config, scars, set)
      : judgeMessages(scars, [readMessageFile(project, messageFile)], set.world);
  const findings = judged.findings.sort(byPlace);
  const paths = messageFile === undefined ? set.paths : [];
  const faults = strict ? [...catalog.problems, ...missingPacks(scars)] : [];
  const broken = faults.length > 0;
  return {
    findings,
    notes: notesCovering(catalog.scars, paths),
    problems: problemsOf(project, [catalog, judged, { problems: faults }]),
    failed: broken || findings.some(({ level, reminder }) => !reminder && isAtLeast(level, failOn)),
    ...(broken && { broken }),
    checked: { files: paths.length, scars: scars.length },
  };
}
