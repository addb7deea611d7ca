import type { Overview, ScarOverview } from '../../measure/overview.js';
import { FEWEST_OPPORTUNITIES, type Recurrence } from '../../measure/rates.js';
import { plural } from '../../syntax/text.js';
import { percent } from '../stats/wording.js';

export interface Answer {
  tone: 'good' | 'bad' | 'plain';
  headline: string;
  because: string;
}

/** In their order in a bar. */
export const OUTCOMES = [
  { key: 'heeded', name: 'heeded' },
  { key: 'ignored', name: 'ignored' },
  { key: 'evaded', name: 'evaded' },
  { key: 'false_alarms', name: 'false alarm' },
  { key: 'unknown', name: 'unknown' },
] as const;

/** Fewer ignored warnings than this, or a smaller share of the fires, are no pattern. */
const IGNORED = { fewest: 3, share: 0.5 };
const PERIOD_NAMES: Record<number, string> = {
  1: 'day',
  7: 'week',
  14: 'fortnight',
  30: 'month',
  91: 'quarter',
  365: 'year',
};

export function answerOf(recurrence: Recurrence | undefined, control: Recurrence | undefined): Answer {
  if (!recurrence || recurrence.verdict === 'too-little-data') {
    const [before, after] = [recurrence?.before.of ?? 0, recurrence?.after.of ?? 0];
    const because = `A comparison takes ${FEWEST_OPPORTUNITIES} opportunities on each side of a scar's date. There are ${before} before, and ${after} since.`;
    return { tone: 'plain', headline: 'Too early to say.', because };
  }
  const { before, after, verdict } = recurrence;
  const change = `${percent(before.rate ?? 0)} of opportunities before their scars, and ${percent(after.rate ?? 0)} since`;
  if (verdict === 'no-clear-change')
    return {
      tone: 'plain',
      headline: 'No clear change.',
      because: `Mistakes came at ${change}. That could be chance.`,
    };
  const caveat = control?.verdict === verdict ? ' The control moved the same way, so the cause may lie elsewhere.' : '';
  const because = `Mistakes came at ${change}.${caveat}`;
  return verdict === 'fewer'
    ? { tone: 'good', headline: 'Yes, fewer.', because }
    : { tone: 'bad', headline: 'No, more.', because };
}

/** What a person should look at, besides the moves. */
export function concernsOf({ evaded, ignored, fires, misses, recurrence, level }: ScarOverview): string[] {
  if (level === 'off') return [];
  return [
    evaded > 0 && `Evaded ${plural(evaded, 'time')}: it was denied, and came by another route.`,
    ignored >= IGNORED.fewest &&
      ignored >= IGNORED.share * fires &&
      `Ignored in ${ignored} of ${plural(fires, 'fire')}. Does its message say what to do instead?`,
    misses.length > 0 && `${plural(misses.length, 'miss', 'misses')}: it may be too narrow.`,
    recurrence?.verdict === 'more' && 'The mistake has become more common since it was added.',
  ].filter((concern) => typeof concern === 'string');
}

export function periodName({ trend }: Overview): string {
  return PERIOD_NAMES[trend.days] ?? plural(trend.days, 'day');
}

/** As in `Sep 5`, or `Sep 2026` where periods are long. */
export function shortDate(day: string, periodDays: number): string {
  const parts = periodDays > 30 ? ({ year: 'numeric' } as const) : ({ day: 'numeric' } as const);
  return new Date(day).toLocaleDateString('en-US', { month: 'short', timeZone: 'UTC', ...parts });
}
