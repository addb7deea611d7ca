import { coversPath, isGenerated, isScarData } from '../../engine/coverage.js';
import { judgesFiles, watchesFiles } from '../../engine/kinds.js';
import { judgeOwn } from '../../engine/violation.js';
import type { Problem } from '../../errors.js';
import { isAtLeast, isNote, type Scar } from '../../scar/types.js';
import { isMinified } from '../../syntax/generated.js';
import { type ReportedFinding, toReported } from './result.js';
import type { ChangeSource } from './select.js';

/** A syntax tree takes about 25 times the size of its text, and Node frees it only between turns of the event loop. */
const CHARS_BETWEEN_PAUSES = 200_000;

export interface Judged {
  findings: ReportedFinding[];
  problems: Problem[];
  /** The files whose content the scars saw, and those that are gone. */
  read?: string[];
}

/** The scars that `check` and `review` run: no notes, none at `shadow` or `off`, and none that is for agents only. */
export function checkable(scars: readonly Scar[]): Scar[] {
  return scars.filter((scar) => !isNote(scar) && isAtLeast(scar.level, 'warn') && !scar.agentOnly);
}

export function wantedBy(scars: readonly Scar[]): (path: string) => boolean {
  // A scar's own file is wanted only by `file` triggers. Trying every scar on every scar's file would be quadratic.
  const onNames = scars.filter(watchesFiles);
  return (path) => (isScarData(path) ? onNames : scars).some((scar) => coversPath(scar, path));
}

export function mergeJudged(parts: readonly Judged[]): Judged {
  return {
    findings: parts.flatMap(({ findings }) => findings),
    problems: parts.flatMap(({ problems }) => problems),
    read: parts.flatMap(({ read = [] }) => read),
  };
}

export async function judgeChanges(allScars: readonly Scar[], set: ChangeSource): Promise<Judged> {
  const scars = allScars.filter(judgesFiles);
  const judged: Required<Judged> = { findings: [], problems: [], read: [] };
  let held = 0;
  for (const change of set.changes(wantedBy(scars), judged.problems)) {
    // A diff does not say who wrote a file, and a generated one is most likely its generator's work.
    const event = { ...change, indirect: isGenerated(change, set.world) };
    // The checklist is written for lines that somebody wrote, and is slow on a bundle's.
    const isBundle = isMinified(change.path, change.after ?? '');
    const due = isBundle ? scars.filter(({ origin }) => origin !== 'builtin') : scars;
    const { findings, problems } = judgeOwn(due, event, set.world, () => set.otherTexts(change.path));
    for (const finding of findings) judged.findings.push(toReported(finding));
    judged.problems.push(...problems);
    if (change.after === null || (change.after !== undefined && !event.indirect && !isBundle))
      judged.read.push(change.path);
    if (change.from) judged.read.push(change.from);
    held += (change.before?.length ?? 0) + (change.after?.length ?? 0);
    if (held < CHARS_BETWEEN_PAUSES) continue;
    held = 0;
    await new Promise(setImmediate);
  }
  return judged;
}
