// Everything that the dashboard shows, from one pass over the log and the history.
import { type Problem, ScarsError } from '../../errors.js';
import { type Move, pendingMoves } from '../../keep/promote/index.js';
import { gatherFacts } from '../../measure/facts.js';
import type { Fire } from '../../measure/log/read.js';
import { type Counts, sumCounts } from '../../measure/log/tally.js';
import type { ScarMiss } from '../../measure/misses.js';
import { type ScarStats, type StatsResult, statsFrom } from '../../measure/stats.js';
import { type Trend, trendOf } from '../../measure/trend.js';
import { type Leak, leaksOf } from '../../notice/gaps/leaks.js';
import { gapLogFile, readGapLog } from '../../notice/gaps/log.js';
import type { Project, ProjectOptions } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { type Evidence, isNote } from '../../scar/types.js';
import { DAY_MS, dayOf } from '../../syntax/dates.js';
import { basename } from '../../syntax/paths.js';

export const RECENT_DAYS = 30;

export interface ScarOverview extends ScarStats {
  evidence: Evidence[];
  latest: Fire[];
  /** Of the last `RECENT_DAYS`, so that a trouble which was dealt with stops asking for attention. */
  recent: Counts & { misses: ScarMiss[] };
}

export interface Overview {
  project: string;
  date: string;
  stats: StatsResult;
  scars: ScarOverview[];
  /** Notes have no figures, and are only counted. */
  notes: number;
  trend: Trend;
  moves: Move[];
  leaks: Leak[];
  problems: Problem[];
}

export async function overview(options: ProjectOptions & { days?: number }): Promise<Overview> {
  const facts = await gatherFacts(options);
  const { project, catalog } = facts;
  const stats = await statsFrom(facts, { days: options.days });
  const evidence = new Map(catalog.scars.map((scar) => [scar.id, scar.evidence]));
  const { leaks, problems } = openLeaks(project);
  const firstRecentDay = dayOf(Date.now() - RECENT_DAYS * DAY_MS);
  return {
    project: basename(project.root),
    date: dayOf(Date.now()),
    stats,
    scars: stats.scars.map((scar) => ({
      ...scar,
      evidence: evidence.get(scar.id) ?? [],
      latest: facts.latest.get(scar.id) ?? [],
      recent: {
        ...sumCounts(facts.rows.get(scar.id)?.filter(({ day }) => day >= firstRecentDay) ?? []),
        misses: scar.misses.filter(({ date }) => date >= firstRecentDay),
      },
    })),
    notes: catalog.scars.filter(isNote).length,
    trend: trendOf(facts),
    moves: await pendingMoves(facts),
    leaks,
    problems: [...stats.problems, ...problems],
  };
}

function openLeaks(project: Project): Pick<Overview, 'leaks' | 'problems'> {
  try {
    const { open, problems } = readGapLog(project);
    return { leaks: leaksOf(open), problems };
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    return { leaks: [], problems: [{ file: displayPath(project, gapLogFile(project)), message: error.message }] };
  }
}
