import fs from 'node:fs';
import { type FireRecord, fireLogFile, type Outcome } from '../project/fire-log.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';

export interface LogOptions extends ProjectOptions {
  limit?: number;
  scar?: string;
  session?: string;
}

export interface LogResult {
  /** Newest first. */
  fires: (FireRecord & { outcome: Outcome })[];
}

export async function log(options: LogOptions = {}): Promise<LogResult> {
  const { limit, scar, session } = options;
  const fires = readFires(openProject(options)).filter(
    (fire) => (!scar || fire.scar_id === scar) && (!session || fire.session_id === session),
  );
  return {
    fires: fires
      .reverse()
      .slice(0, limit)
      .map((fire) => ({ ...fire, outcome: 'unknown' })),
  };
}

export function countFires(project: Project): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { scar_id: id } of readFires(project)) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

function readFires(project: Project): FireRecord[] {
  return (fs.existsSync(fireLogFile(project)) ? fs.readFileSync(fireLogFile(project), 'utf8') : '')
    .split('\n')
    .flatMap((line) => {
      try {
        return JSON.parse(line) as FireRecord;
      } catch {
        return [];
      }
    });
}
