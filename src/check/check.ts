import { distinctProblems } from '../errors.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { displayProblems, loadScars } from '../project/scars.js';
import { isAtLeast } from '../scar/types.js';
import { checkable, judgeChanges } from './judge-changes.js';
import { judgeMessages, judgesMessages, messagesSince, readMessageFile } from './messages.js';
import { byPlace, type CheckResult, notesCovering } from './result.js';
import { type Selection, selectChanges } from './select.js';

export interface CheckOptions extends ProjectOptions, Selection {
  /** Judges the commit message in this file, and no files. */
  messageFile?: string;
  /** The weakest level that fails the check. Default: `block`. */
  failOn?: 'warn' | 'ask' | 'block';
}

/** Judges a change, or whole files, by the project's scars. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const { messageFile, failOn = 'block' } = options;
  const project = openProject(options);
  const catalog = await loadScars(project);
  const scars = checkable(catalog.scars);
  const set = selectChanges(project, catalog.config, messageFile === undefined ? options : { staged: true });
  const committed = set.base && scars.some(judgesMessages) ? messagesSince(project, set.base) : [];
  const parts =
    messageFile === undefined
      ? [await judgeChanges(scars, set), judgeMessages(scars, committed, set.world)]
      : [judgeMessages(scars, [readMessageFile(project, messageFile)], set.world)];
  const findings = parts.flatMap((part) => part.findings).sort(byPlace);
  const paths = messageFile === undefined ? set.paths : [];
  return {
    findings,
    notes: notesCovering(catalog.scars, paths),
    problems: distinctProblems(
      displayProblems(
        project,
        [catalog, ...parts].flatMap(({ problems }) => problems),
      ),
    ),
    failed: findings.some(({ level }) => isAtLeast(level, failOn)),
    checked: { files: paths.length, scars: scars.length },
  };
}
