import type { Gap, GapLog } from './log.js';
import { STAGES, type Stage } from './stages.js';

export interface Leak {
  should_have: Stage;
  caught_by: Stage;
  count: number;
}

/** These are no checks that someone could forget to run, so it means nothing when they have caught nothing. */
const NOT_RUN: readonly Stage[] = ['production', 'tooling'];

/** Largest first. */
export function leaksOf(gaps: readonly Gap[]): Leak[] {
  const leaks = STAGES.flatMap((should_have) =>
    STAGES.map((caught_by) => ({
      should_have,
      caught_by,
      count: gaps.filter((gap) => gap.should_have === should_have && gap.caught_by === caught_by).length,
    })),
  );
  return leaks.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
}

/** The stages that open gaps blame, and that have never caught anything in this log. The most blamed is first. */
export function neverRun({ open, resolved }: GapLog): Stage[] {
  const catchers = new Set([...NOT_RUN, ...[...open, ...resolved].map((gap) => gap.caught_by)]);
  const blame = (stage: Stage): number => open.filter((gap) => gap.should_have === stage).length;
  return STAGES.filter((stage) => !catchers.has(stage) && blame(stage) > 0).sort((a, b) => blame(b) - blame(a));
}
