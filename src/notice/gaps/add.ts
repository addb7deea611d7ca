import { ScarsError } from '../../errors.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { updateUserFile, withLock } from '../../project/user-files.js';
import { dayOf } from '../../syntax/dates.js';
import { suggest } from '../../syntax/suggest.js';
import { toEntryText, withGap } from './edit.js';
import { type Gap, gapLogFile, readGapLog } from './log.js';
import { catcherNamed, STAGES, type Stage } from './stages.js';

export interface GapOptions extends ProjectOptions {
  /** The stage that should have caught it. */
  shouldHave: string;
  caughtBy: string;
  text: string;
}

export interface GapResult {
  gap: Gap;
  file: string;
  /** The open gaps, this one included. */
  unresolved: number;
}

/** Logs what a later stage caught and an earlier one should have. */
export async function logGap(options: GapOptions): Promise<GapResult> {
  const missedBy = requireStage(options.shouldHave);
  const stages = {
    should_have: missedBy,
    caught_by: catcherNamed(options.caughtBy, missedBy) ?? requireStage(options.caughtBy),
  };
  const text = toEntryText(options.text);
  if (text === '')
    throw new ScarsError('The gap has no text.', 'Say what happened: scars gap test ci "no test for an empty cart"');
  const project = openProject(options);
  const gap = { date: dayOf(Date.now()), ...stages, text };
  return addGap(project, gap);
}

export function addGap(project: Project, gap: Gap): Promise<GapResult> {
  const path = gapLogFile(project);
  const file = displayPath(project, path);
  return withLock(project, path, () => {
    updateUserFile(project, path, (log) => withGap(log ?? '', gap, file));
    return { gap, file, unresolved: readGapLog(project).open.length };
  });
}

export function isLogged(project: Project, { text }: Gap): boolean {
  const { open, resolved } = readGapLog(project);
  return [...open, ...resolved].some((gap) => gap.text.startsWith(text));
}

function requireStage(written: string): Stage {
  const stage = STAGES.find((name) => name === written.trim().toLowerCase().replace(/[ _]/, '-'));
  if (!stage) throw new ScarsError(`"${written}" is not a stage.`, suggest(written, STAGES));
  return stage;
}
