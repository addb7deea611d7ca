// Judges what a sweep found, and sorts the findings by who wrote them.

import type { ChangeEvent } from '../../engine/events.js';
import { combine, type Finding, judge } from '../../engine/judge.js';
import { triggerKind } from '../../engine/kinds.js';
import { newAgainst } from '../../engine/violation.js';
import type { World } from '../../engine/world.js';
import { messageOf } from '../../errors.js';
import { changeIn, pathIn } from '../../project/layers.js';
import type { Scar } from '../../scar/types.js';
import { isAbsolute } from '../../syntax/paths.js';
import type { Guard, HookRun, Located } from '../run.js';
import { type Author, authorsOf, type Window } from './authors.js';
import { type Sweep, UNCHECKED } from './sweep.js';

export interface Written {
  /** Those that are no business of this turn are left out. */
  findings: (Located & { author: Author })[];
  covered: Scar[];
  /** False when something could not be judged. */
  isWhole: boolean;
}

/** A guard's facts, in which the turn's own commits are still part of the change. */
export function worldOf({ top, baseline, changed }: Sweep, { project, world }: Guard): World {
  const paths = (): string[] => changed.map((path) => pathIn(project, top, path)).filter((path) => !isAbsolute(path));
  return { ...world, changed: () => (baseline ? undefined : world.changed?.()) ?? paths() };
}

/** Judges the turn's net change to `paths`. `window` is the call that has just ended, if one has. */
export function judgeWritten(
  run: HookRun,
  sweep: Sweep,
  guard: Guard,
  scars: readonly Scar[],
  paths: readonly string[],
  window?: Window,
): Written {
  const world = worldOf(sweep, guard);
  // A `file` trigger that is not held back has had its say before the action.
  const isDue = ({ scar, trigger }: Finding): boolean => triggerKind(trigger).about !== 'file' || scar.when === 'stop';
  const judgeChange = (change: ChangeEvent) => {
    const local = changeIn(guard.project, sweep.top, change);
    if (!local) return [];
    const judgement = judge(scars, local, world);
    const findings = judgement.findings.filter(isDue);
    const firing = [...new Set(findings.map(({ scar }) => scar))];
    return { change, judgement, findings, newAgainst: newAgainst.bind(undefined, findings, firing, local, world) };
  };
  try {
    const judged = scars.length > 0 ? sweep.changesTo(paths).flatMap(judgeChange) : [];
    const { covered, problems } = combine(judged.map(({ judgement }) => judgement));
    run.take(guard, { findings: [], covered, skipped: [], problems });
    const cases = judged.filter(({ findings }) => findings.length > 0);
    const findings = [...authorsOf(run, sweep, cases, window)].map(([finding, author]) => ({
      ...finding,
      guard,
      author,
    }));
    return {
      findings: findings.filter(({ author }) => author.by !== 'nobody'),
      covered,
      isWhole: problems.length === 0,
    };
  } catch (error) {
    run.problems.push({ file: UNCHECKED, message: messageOf(error) });
    return { findings: [], covered: [], isWhole: false };
  }
}
