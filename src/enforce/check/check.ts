import { mergeLayers } from '../../project/layers.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import type { ScarFileOption } from '../../project/scars.js';
import { isAtLeast } from '../../scar/types.js';
import { checkable } from './judge-changes.js';
import { judgeSelection } from './judge-selection.js';
import { judgeByLayer, notesByLayer, selectByLayer } from './layers.js';
import { judgeMessages, readMessageFile } from './messages.js';
import { missingParsers } from './parsers.js';
import { byPlace, type CheckResult, problemsOf } from './result.js';
import type { Selection } from './select.js';

export interface CheckOptions extends ProjectOptions, Selection, ScarFileOption {
  /** Judges the commit message in this file, and no files. */
  messageFile?: string;
  /** The weakest level that fails the check. Default: `block`. */
  failOn?: 'warn' | 'ask' | 'block';
  /** Also fail when a scar or the config is broken, or a parser that the project needs is missing. */
  strict?: boolean;
}

/** Judges a change, or whole files, by the project's scars. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const { messageFile, failOn = 'block', strict } = options;
  const project = openProject(options);
  const parts = await selectByLayer(project, messageFile === undefined ? options : { staged: true }, options);
  const catalog = mergeLayers(parts);
  const scars = checkable(catalog.scars);
  const message = messageFile === undefined ? undefined : readMessageFile(project, messageFile);
  const judged = await judgeByLayer(project, parts, (part) =>
    message
      ? judgeMessages(checkable(part.scars), [message], part.set.world)
      : judgeSelection(part.project, part.config, checkable(part.scars), part.set),
  );
  const findings = judged.findings.sort(byPlace);
  const faults = [...catalog.problems, ...missingParsers(project, scars, catalog.config)];
  const broken = strict === true && faults.length > 0;
  return {
    findings,
    notes: message ? [] : notesByLayer(parts),
    problems: problemsOf(project, [catalog, judged, { problems: faults }]),
    failed: broken || findings.some(({ level, reminder }) => !reminder && isAtLeast(level, failOn)),
    ...(broken && { broken }),
    checked: { files: message ? 0 : parts[0].set.paths.length, scars: scars.length },
  };
}
