// The project's recent past in equal periods, the last of which ends today.
import { DAY_MS, dayOf } from '../syntax/dates.js';
import type { ProjectFacts } from './facts.js';
import { type Counts, emptyCounts, sumCounts } from './log/tally.js';
import { comparable } from './recurrence.js';

export interface Period {
  /** Its first day. */
  start: string;
  /** By replay, over the enforced scars. */
  violations: number;
  opportunities: number;
  /** How many enforced checks were added in it. */
  added: number;
  /** From the log. */
  logged: Counts;
}

export interface Trend {
  days: number;
  periods: Period[];
}

/** As many columns as a chart can show on a phone, and as few as still look like one. */
const MOST_PERIODS = 12;
const FEWEST_PERIODS = 6;
/** A day, a week, a fortnight, a month or a quarter: the shortest that covers the span is used. */
const PERIOD_DAYS = [1, 7, 14, 30, 91];
const YEAR = 365;
/** How far before the first scar the trend reaches, where there is history: this, or half the time since. */
const LEAD_DAYS = 56;

export function trendOf({ catalog, replays, dates, log }: ProjectFacts): Trend {
  const today = Math.floor(Date.now() / DAY_MS);
  const ageOf = (time: number): number => Math.max(0, today - Math.floor(time / DAY_MS));
  const oldest = (times: readonly number[]): number => times.reduce((most, time) => Math.max(most, ageOf(time)), 0);
  const enforced = catalog.scars.filter(({ id, level }) => level !== 'shadow' && replays.has(id));
  const dateOf = (id: string): number => dates.get(id) ?? Date.now();
  const opportunities = enforced.flatMap(({ id }) => comparable(replays.get(id)?.opportunities ?? [], dateOf(id)));
  const additions = enforced.map(({ id }) => dateOf(id));

  const guarded = oldest(additions);
  const known = oldest([
    ...opportunities.map(({ time }) => time),
    ...log.rows.map(({ day }) => Date.parse(day) || Date.now()),
  ]);
  const span = 1 + Math.min(known, guarded + Math.max(LEAD_DAYS, guarded / 2));
  const days = PERIOD_DAYS.find((length) => length * MOST_PERIODS >= span) ?? YEAR;
  const length = Math.min(MOST_PERIODS, Math.max(FEWEST_PERIODS, Math.ceil(span / days)));
  const latestFirst = Array.from({ length }, (_, index): Period => {
    const start = dayOf((today + 1 - (index + 1) * days) * DAY_MS);
    return { start, violations: 0, opportunities: 0, added: 0, logged: emptyCounts() };
  });
  const count = (time: number, add: (period: Period) => unknown): void => {
    const period = latestFirst[Math.floor(ageOf(time) / days)];
    if (period) add(period);
  };
  for (const { time, fired } of opportunities) {
    count(time, (period) => {
      period.opportunities++;
      if (fired) period.violations++;
    });
  }
  for (const time of additions) count(time, (period) => period.added++);
  for (const row of log.rows) count(Date.parse(row.day), (period) => sumCounts([row], period.logged));
  return { days, periods: latestFirst.toReversed() };
}
