import { distinctProblems, type Problem, ScarsError } from '../../errors.js';
import type { Move } from '../../keep/promote/index.js';
import { writeState } from '../../project/files.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { writeUserFile } from '../../project/user-files.js';
import { join, resolve, toPosix } from '../../syntax/paths.js';
import { statsMarkdown } from '../stats/markdown.js';
import { overview } from './overview.js';
import { dashboardPage } from './page.js';

export interface DashboardOptions extends ProjectOptions {
  /** Relative to `cwd`. Default: `dashboard.html` beside the log, where it is never committed. */
  out?: string;
  /** A Markdown page of the figures, in place of the HTML one. An `out` that ends in `.md` means the same. */
  markdown?: boolean;
  /** The Markdown page counts only the last so many days. */
  days?: number;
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
  const { out, days, markdown = /\.md$/i.test(out ?? '') } = options;
  if (days !== undefined && !markdown)
    throw new ScarsError(
      'The HTML dashboard compares before and since, so it shows all of the history.',
      'For one period, add --format markdown, or run `scars stats --days N`.',
    );
  const data = await overview(options);
  const page = markdown ? `${statsMarkdown(data.stats)}\n` : dashboardPage(data);
  const usual = join(project.stateDir, markdown ? 'dashboard.md' : 'dashboard.html');
  const file = out ? resolve(project.cwd, toPosix(out)) : usual;
  if (out) writeUserFile(project, file, page);
  else writeState(file, page);
  return { file, moves: data.moves, problems: distinctProblems(data.problems) };
}
