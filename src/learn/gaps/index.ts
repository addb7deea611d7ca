import { type Problem, ScarsError } from '../../errors.js';
import { toEntryText, withResolved } from '../../notice/gaps/edit.js';
import { type Leak, leaksOf, neverRun } from '../../notice/gaps/leaks.js';
import { type Gap, gapLogFile, type LoggedGap, readGapLog } from '../../notice/gaps/log.js';
import type { Stage } from '../../notice/gaps/stages.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { updateUserFile, withLock } from '../../project/user-files.js';
import { dayOf } from '../../syntax/dates.js';
import type { FixKind } from './fixes/fix.js';
import { type GapPicks, pickFixes, pickGaps } from './picks.js';
import { type PlannedGroup, planFixes } from './plan.js';

export interface GapsOptions extends ProjectOptions {
  /** The groups whose fix to make: `2` for the cheapest, or `'2:note'` for another. */
  apply?: GapPicks;
  /** Groups (`2`) or single gaps (`'2.1'`) that were fixed by hand. */
  resolve?: GapPicks;
  /** What fixed them. Needed with `resolve`. */
  note?: string;
}

export interface GapCluster {
  n: number;
  cause: string;
  gaps: Gap[];
  /** The cheapest of `fixes`. */
  fix: string;
  /** Cheapest first. One that is not `automatic` is made by hand, and its gaps are then resolved with a note. */
  fixes: { kind: FixKind; text: string; automatic: boolean }[];
}

/** The log as it stands after any change. */
export interface GapsResult {
  file: string;
  unresolved: number;
  leaks: Leak[];
  never_run: Stage[];
  clusters: GapCluster[];
  /** What this call moved under Resolved. `file` is what its fix wrote. */
  closed: { gaps: Gap[]; note: string; file?: string }[];
  problems: Problem[];
}

interface Closed {
  gaps: LoggedGap[];
  note: string;
  file?: string;
}

/** Says where the pipeline leaks and proposes fixes. It changes only what `apply` and `resolve` name. */
export async function gaps(options: GapsOptions = {}): Promise<GapsResult> {
  const note = toEntryText(options.note ?? '');
  if (options.resolve && note === '') throw new ScarsError('--resolve needs a note.', 'Add --note "what fixed it".');
  if (!options.resolve && note !== '') throw new ScarsError('--note goes with --resolve.', 'Add --resolve N.');
  const project = openProject(options);
  const changes = options.apply ?? options.resolve;
  const closed = changes ? await withLock(project, gapLogFile(project), () => close(project, options, note)) : [];
  const log = readGapLog(project);
  return {
    file: displayPath(project, gapLogFile(project)),
    unresolved: log.open.length,
    leaks: leaksOf(log.open),
    never_run: neverRun(log),
    clusters: planFixes(project, log).map(toCluster),
    closed: closed.map((each) => ({ ...each, gaps: each.gaps.map(toGap) })),
    problems: log.problems,
  };
}

async function close(project: Project, { apply = [], resolve = [] }: GapsOptions, note: string): Promise<Closed[]> {
  const plan = planFixes(project, readGapLog(project));
  const [fixes, byHand] = [pickFixes(plan, apply), [...new Set(pickGaps(plan, resolve))]];
  const closed: Closed[] = byHand.length > 0 ? [{ gaps: byHand, note }] : [];
  try {
    for (const fix of fixes) closed.push({ gaps: fix.group.gaps, note: fix.text, file: await fix.apply() });
  } finally {
    // The fixes that were made before one failed are still recorded.
    if (closed.length > 0) record(project, closed);
  }
  return closed;
}

function record(project: Project, closed: readonly Closed[]): void {
  const notes = new Map<LoggedGap, string>();
  for (const { gaps: fixed, note, file } of closed)
    for (const gap of fixed)
      notes.set(gap, `${notes.get(gap) ?? `Fixed ${dayOf(Date.now())}:`} ${note}${file ? ` (${file})` : ''}`);
  const moves = [...notes].map(([gap, note]) => ({ gap, note }));
  const file = gapLogFile(project);
  updateUserFile(project, file, (text) => withResolved(text ?? '', moves, displayPath(project, file)));
}

function toCluster({ n, cause, gaps: grouped, fixes }: PlannedGroup): GapCluster {
  return {
    n,
    cause,
    gaps: grouped.map(toGap),
    fix: fixes[0]?.text ?? '',
    fixes: fixes.map(({ kind, text, apply }) => ({ kind, text, automatic: apply !== undefined })),
  };
}

function toGap({ date, should_have, caught_by, text }: LoggedGap): Gap {
  return { date, should_have, caught_by, text };
}
