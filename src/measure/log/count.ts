// Fires by scar, for listings. A listing never waits long for the log, and never fails for it.
import { type Problem, ScarsError } from '../../errors.js';
import { fireLogFile } from '../../project/fire-log.js';
import type { Project } from '../../project/project.js';
import { isFire } from './read.js';
import { openLog } from './rollup.js';
import { linesBackwards, parseLine } from './segments.js';

/** A whole fire as the hook writes it, which needs no parsing. Quotes inside its texts are escaped. */
const OWN_FIRE =
  /^\{"schema_version":1,"event_id":"[^"]*","timestamp":"[^"]*","session_id":"[^"]*","scar_id":"([^"\\]*)"/;
const OWN_OUTCOME = '{"settles":';

export function countFires(project: Project): { fires: Map<string, number>; problems: Problem[] } {
  const fires = new Map<string, number>();
  const add = (scar: string | undefined, count: number): void => {
    if (scar !== undefined) fires.set(scar, (fires.get(scar) ?? 0) + count);
  };
  try {
    const log = openLog(project);
    for (const row of log.totals.rows) add(row.scar, row.fires);
    for (const file of log.fires) for (const line of linesBackwards(file)) add(scarOf(line), 1);
    return { fires, problems: [] };
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    return { fires, problems: [{ file: fireLogFile(project), message: `Fires are not counted. ${error.message}` }] };
  }
}

function scarOf(line: string): string | undefined {
  if (line.startsWith(OWN_OUTCOME)) return undefined;
  const own = line.endsWith('}') ? OWN_FIRE.exec(line)?.[1] : undefined;
  if (own !== undefined) return own;
  const record = parseLine(line);
  return isFire(record) ? record.scar_id : undefined;
}
