import { distinctProblems, type Problem } from '../../errors.js';
import type { Move } from '../../keep/promote/index.js';
import { writeState } from '../../project/files.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { writeUserFile } from '../../project/user-files.js';
import { join, resolve, toPosix } from '../../syntax/paths.js';
import { overview } from './overview.js';
import { dashboardPage } from './page.js';

export interface DashboardOptions extends ProjectOptions {
  /** Relative to `cwd`. Default: `dashboard.html` beside the log, where it is never committed. */
  out?: string;
}

export interface DashboardResult {
  /** Absolute. */
  file: string;
  /** Pending, under the numbers that `promote` applies. */
  moves: Move[];
  problems: Problem[];
}

/** Writes one self-contained page: is the agent making fewer of your mistakes, and which scars need you? */
export async function dashboard(options: DashboardOptions = {}): Promise<DashboardResult> {
  const project = openProject(options);
  const data = await overview(options);
  const file = options.out ? resolve(project.cwd, toPosix(options.out)) : join(project.stateDir, 'dashboard.html');
  if (options.out) writeUserFile(project, file, dashboardPage(data));
  else writeState(file, dashboardPage(data));
  return { file, moves: data.moves, problems: distinctProblems(data.problems) };
}
