import { FEWEST_OPPORTUNITIES } from '../../measure/rates.js';
import type { Recurrence } from '../../measure/recurrence.js';
import { plural } from '../../syntax/text.js';
import { adviceOnMisses, percent } from '../stats/wording.js';
import { type Overview, RECENT_DAYS, type ScarOverview } from './overview.js';

interface Answer {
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
    const because =
      `A comparison takes ${FEWEST_OPPORTUNITIES} opportunities before a scar's date, and ${FEWEST_OPPORTUNITIES} since. ` +
      'An opportunity is an action that the scar covers, fired or not.';
    return { tone: 'plain', headline: 'Too early to say.', because };
  }
  const { before, after, verdict } = recurrence;
  const [was, is] = [before, after].map(({ rate }) => percent(rate ?? 0));
  const change = `Of the actions that your scars cover, ${was} held the mistake before, and ${is} since`;
  if (verdict === 'no-clear-change')
    return {
      tone: 'plain',
      headline: 'No clear change.',
      because: `${change}. That could be chance.`,
    };
  const caveat = control?.verdict === verdict ? ' The control moved the same way, so the cause may lie elsewhere.' : '';
  const because = `${change}.${caveat}`;
  return verdict === 'fewer'
    ? { tone: 'good', headline: 'Yes, fewer.', because }
    : { tone: 'bad', headline: 'No, more.', because };
}

/** What a person should look at, besides the moves. */
export function concernsOf({ recent, recurrence, level }: ScarOverview): string[] {
  if (level === 'off') return [];
  const { evaded, ignored, fires, misses } = recent;
  const lately = `in the last ${RECENT_DAYS} days`;
  return [
    evaded > 0 && `Evaded ${plural(evaded, 'time')} ${lately}: it was denied, and came by another route.`,
    ignored >= IGNORED.fewest &&
      ignored >= IGNORED.share * fires &&
      `Ignored in ${ignored} of ${plural(fires, 'fire')} ${lately}. Does its message say what to do instead?`,
    misses.length > 0 && `${plural(misses.length, 'miss', 'misses')} ${lately}. ${adviceOnMisses(misses)}`,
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
