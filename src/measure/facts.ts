// What the measure stage knows about a project, gathered once for `stats`, `promote` and the dashboard.
import { type Problem, ScarsError } from '../errors.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { type Catalog, loadScars } from '../project/scars.js';
import { replayScars } from '../prove/rewind/replay.js';
import type { ScarReplay } from '../prove/rewind/types.js';
import { isNote, type Scar } from '../scar/types.js';
import { groupBy } from '../syntax/groups.js';
import { sumLog } from './log/index.js';
import type { Fire, LogDamage } from './log/read.js';
import type { Row, Sums } from './log/tally.js';
import { FireDays } from './misses.js';
import { scarDates } from './scar-dates.js';

/** How far back recurrence and misses look. It keeps `stats` quick on a long history. */
export const REPLAYED_COMMITS = 1000;
/** How many of each scar's fires the dashboard shows. */
const LATEST_FIRES = 4;

export interface ProjectFacts {
  project: Project;
  catalog: Catalog;
  log: Sums & LogDamage;
  /** The log's rows by scar. */
  rows: Map<string, Row[]>;
  fireDays: FireDays;
  /** Each scar's last few fires. */
  latest: Map<string, Fire[]>;
  /** The time of the oldest fire that is not rolled up into totals. Zero when nothing has been rolled up. */
  singlesSince: number;
  /** When each scar was added. */
  dates: Map<string, number>;
  /** Missing for notes, and when the replay was not asked for. */
  replays: Map<string, ScarReplay>;
  problems: Problem[];
}

export async function gatherFacts(options: ProjectOptions & { replay?: boolean }): Promise<ProjectFacts> {
  const project = openProject(options);
  const catalog = await loadScars(project);
  const fireDays = new FireDays();
  const latest = new Map<string, Fire[]>();
  const singles = { count: 0, oldest: '9999' };
  const log = sumLog(project, (fire) => {
    const { scar_id, path, timestamp } = fire;
    const kept = latest.get(scar_id);
    if (!kept) latest.set(scar_id, [fire]);
    else if (kept.length < LATEST_FIRES) kept.push(fire);
    fireDays.add(scar_id, path, timestamp);
    singles.count++;
    if (timestamp < singles.oldest) singles.oldest = timestamp;
  });
  const rows = new Map(groupBy(log.rows, ({ scar }) => scar).map((group) => [group[0].scar, group]));
  const isRolledUp = log.rows.reduce((sum, { fires }) => sum + fires, 0) > singles.count;
  const checks = catalog.scars.filter((scar) => !isNote(scar) && scar.level !== 'off');
  const { replays, problems } = await replaysOf(project, catalog, options.replay === false ? [] : checks);
  return {
    project,
    catalog,
    log,
    rows,
    fireDays,
    latest,
    singlesSince: isRolledUp ? Date.parse(singles.oldest) : 0,
    dates: scarDates(project, catalog.scars),
    replays,
    problems: [...catalog.problems, ...problems],
  };
}

/** When the history cannot be read, only the replay's figures are missing. The log's are still given. */
async function replaysOf(
  project: Project,
  { config }: Catalog,
  scars: readonly Scar[],
): Promise<Pick<ProjectFacts, 'replays' | 'problems'>> {
  try {
    const replay = await replayScars(project, config, scars, { commits: REPLAYED_COMMITS });
    return {
      replays: new Map(scars.map(({ id }, index) => [id, replay.scars[index] as ScarReplay])),
      problems: replay.problems,
    };
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    return {
      replays: new Map(),
      problems: [{ file: project.root, message: `The history was not replayed: ${error.message}` }],
    };
  }
}
