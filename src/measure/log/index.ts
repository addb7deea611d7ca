import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { readLabels } from './labels.js';
import { type Fire, type LogDamage, readCalls, readFires } from './read.js';
import { openLog } from './rollup.js';
import { type Sums, Tally } from './tally.js';

export interface LogOptions extends ProjectOptions {
  /** Default: every fire that the log still holds singly. */
  limit?: number;
  scar?: string;
  session?: string;
}

export interface LogResult {
  /** Newest first. */
  fires: Fire[];
  /** Torn or foreign lines that were met on the way. */
  bad_lines: number;
}

export async function log(options: LogOptions = {}): Promise<LogResult> {
  const { limit, scar, session } = options;
  const wanted = (fire: Fire): boolean => (!scar || fire.scar_id === scar) && (!session || fire.session_id === session);
  return findFires(openProject(options), wanted, limit);
}

export function findFires(project: Project, wanted: (fire: Fire) => boolean, limit = Infinity): LogResult {
  const fires: Fire[] = [];
  const damage = { skipped: 0 };
  for (const fire of readFires(openLog(project).fires, readLabels(project), damage)) {
    if (!wanted(fire)) continue;
    fires.push(fire);
    if (fires.length >= limit) break;
  }
  // Imported fires stand in the log where they were added, and not where they happened.
  fires.sort((a, b) => (a.timestamp === b.timestamp ? 0 : a.timestamp < b.timestamp ? 1 : -1));
  return { fires, bad_lines: damage.skipped };
}

/** The whole log, rolled-up part included. `watch` sees each single fire on the way. */
export function sumLog(project: Project, watch?: (fire: Fire) => void): Sums & LogDamage {
  const { totals, fires, calls } = openLog(project);
  const tally = new Tally();
  const damage = { skipped: totals.skipped };
  tally.addSums(totals);
  for (const call of readCalls(calls, damage)) tally.addCall(call);
  for (const fire of readFires(fires, readLabels(project), damage)) {
    tally.addFire(fire);
    watch?.(fire);
  }
  return { ...tally.sums(), ...damage };
}
