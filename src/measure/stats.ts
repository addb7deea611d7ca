import { distinctProblems, type Problem, ScarsError } from '../errors.js';
import type { ProjectOptions } from '../project/project.js';
import { displayProblems } from '../project/scars.js';
import type { Opportunity } from '../prove/rewind/types.js';
import { isNote, type Level, type Scar, type Severity } from '../scar/types.js';
import { DAY_MS, dayOf } from '../syntax/dates.js';
import { groupBy } from '../syntax/groups.js';
import { safeLine } from '../syntax/secrets.js';
import { gatherFacts, type ProjectFacts, REPLAYED_COMMITS } from './facts.js';
import { type Counts, type Row, sumCounts } from './log/tally.js';
import {
  missedCommits,
  ownCommits,
  readComplaints,
  repeatedCorrections,
  type ScarMiss,
  type UserCorrection,
} from './misses.js';
import { FEWEST_JUDGED, percentile, type Rate, rateOf } from './rates.js';
import { poolRecurrences, type Recurrence, recurrenceAround } from './recurrence.js';

export interface StatsOptions extends ProjectOptions {
  /** Only the last so many days. Recurrence always uses the whole history, since it needs a "before". */
  days?: number;
  /** False leaves out recurrence and misses, which replay commits and transcripts. */
  replay?: boolean;
}

/** The part of the counts that one host or one model accounts for. */
export interface Breakdown extends Counts {
  name: string;
  recurrence: Recurrence | null;
}

export interface ScarStats extends Counts {
  id: string;
  title: string;
  level: Level;
  severity: Severity;
  /** The day on which the scar was added. */
  since: string;
  /** Of the judged fires. */
  false_alarm_rate: Rate;
  /** Violations per opportunity, by replay, before and after `since`. */
  recurrence: Recurrence | null;
  misses: ScarMiss[];
  /** Real fires, of those and the misses together. */
  recall: Rate;
  by_host: Breakdown[];
  by_model: Breakdown[];
}

export interface StatsResult {
  window_days: number | null;
  /** Every check, and each note that the user has had to repeat. */
  scars: ScarStats[];
  /** They include the fires of scars that are gone. */
  totals: Counts;
  by_host: Breakdown[];
  by_model: Breakdown[];
  /** Oldest first. Far enough back, a month is summed under its first day. */
  by_day: (Counts & { day: string })[];
  /** Pooled. The control is the `shadow` scars, of which the agent never hears. */
  recurrence: { enforced: Recurrence; control: Recurrence } | null;
  hook_calls: number;
  latency_ms: { p50: number; p99: number };
  tokens_added: number;
  /** Torn or foreign lines of the log. */
  bad_lines: number;
  problems: Problem[];
}

/** Whether each scar works: what it fired on, what came of that, and what got past it. */
export async function stats(options: StatsOptions = {}): Promise<StatsResult> {
  return statsFrom(await gatherFacts(options), options);
}

export async function statsFrom(facts: ProjectFacts, { days, replay = true }: StatsOptions): Promise<StatsResult> {
  if (days !== undefined && !(days > 0)) throw new ScarsError(`--days takes a number above 0, and got ${days}.`);
  const { project, catalog, log } = facts;
  const start = days === undefined ? 0 : Math.max(0, Date.now() - days * DAY_MS);
  const firstDay = dayOf(start);
  const rows = log.rows.filter(({ day }) => day >= firstDay);
  const costs = Object.entries(log.costs).flatMap(([day, cost]) => (day >= firstDay ? cost : []));
  const latency = new Map<number, number>();
  for (const cost of costs)
    for (const [ms, count] of Object.entries(cost.latency))
      latency.set(Number(ms), (latency.get(Number(ms)) ?? 0) + count);

  const active = catalog.scars.filter(({ level }) => level !== 'off');
  const past = replay && active.length > 0 ? await readPast(facts) : undefined;
  const scars = catalog.scars
    .map((scar) => ({ scar, figures: scarStats(scar, facts, start, past) }))
    .filter(({ scar, figures }) => !isNote(scar) || figures.misses.length > 0)
    .map(({ figures }) => figures);
  const pooled = (isControl: boolean): Recurrence =>
    poolRecurrences(
      scars.filter(({ level }) => (level === 'shadow') === isControl).flatMap(({ recurrence }) => recurrence ?? []),
    );
  return {
    window_days: days ?? null,
    scars,
    totals: sumCounts(rows),
    by_host: breakDown(rows, 'host'),
    by_model: breakDown(rows, 'model'),
    by_day: grouped(rows, 'day').map(([day, group]) => ({ day, ...sumCounts(group) })),
    recurrence: replay ? { enforced: pooled(false), control: pooled(true) } : null,
    hook_calls: [...latency.values()].reduce((sum, count) => sum + count, 0),
    latency_ms: { p50: percentile(latency, 0.5), p99: percentile(latency, 0.99) },
    tokens_added: costs.reduce((sum, { tokens }) => sum + tokens, 0),
    bad_lines: log.skipped,
    problems: distinctProblems(displayProblems(project, facts.problems)),
  };
}

interface Past {
  complaints: UserCorrection[];
  own: Set<string>;
}

async function readPast({ project, dates }: ProjectFacts): Promise<Past> {
  const days = Math.max(1, Math.ceil((Date.now() - Math.min(...dates.values())) / DAY_MS));
  return { complaints: await readComplaints(project, days), own: ownCommits(project, REPLAYED_COMMITS) };
}

function scarStats(scar: Scar, facts: ProjectFacts, start: number, past: Past | undefined): ScarStats {
  const { id, title, level, severity } = scar;
  const firstDay = dayOf(start);
  const rows = facts.rows.get(id)?.filter(({ day }) => day >= firstDay) ?? [];
  const counts = sumCounts(rows);
  const date = facts.dates.get(id) ?? Date.now();
  const replay = facts.replays.get(id);
  const recurrenceOf = (wanted: (opportunity: Opportunity) => boolean): Recurrence | null =>
    replay ? recurrenceAround(replay.opportunities.filter(wanted), date) : null;
  const hits = replay?.hits.filter(({ time }) => time > Math.max(date, start, facts.singlesSince)) ?? [];
  const misses =
    past && level !== 'off'
      ? [
          ...missedCommits(scar, hits, past.own, facts.fireDays),
          ...repeatedCorrections(scar, Math.max(date, start), past.complaints),
        ]
      : [];
  const caught = counts.fires - counts.false_alarms;
  return {
    id,
    title,
    level,
    severity,
    since: dayOf(date),
    ...counts,
    false_alarm_rate: rateOf(counts.false_alarms, counts.judged, FEWEST_JUDGED),
    recurrence: recurrenceOf(() => true),
    misses,
    recall: rateOf(caught, caught + misses.length, past ? FEWEST_JUDGED : Infinity),
    by_host: breakDown(rows, 'host', (name) => recurrenceOf(({ host }) => host === name)),
    by_model: breakDown(rows, 'model', (name) => recurrenceOf(({ model }) => model === name)),
  };
}

function breakDown(
  rows: readonly Row[],
  key: 'host' | 'model',
  recurrenceOf?: (name: string) => Recurrence | null,
): Breakdown[] {
  return grouped(rows, key).map(([name, group]) => ({
    name: safeLine(name) || 'unknown',
    ...sumCounts(group),
    recurrence: recurrenceOf?.(name) ?? null,
  }));
}

function grouped(rows: readonly Row[], key: 'host' | 'model' | 'day'): [string, Row[]][] {
  return groupBy(rows, (row) => row[key])
    .map((group): [string, Row[]] => [group[0][key], group])
    .sort(([a], [b]) => a.localeCompare(b));
}
