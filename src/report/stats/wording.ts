// The figures in words, the same in every format. Each comes with its denominator.
import type { Counts } from '../../measure/log/tally.js';
import type { ScarMiss } from '../../measure/misses.js';
import type { Rate } from '../../measure/rates.js';
import type { Recurrence } from '../../measure/recurrence.js';
import type { ScarStats, StatsResult } from '../../measure/stats.js';
import { plural } from '../../syntax/text.js';

export const NOTHING_LOGGED =
  'Nothing is logged yet. Figures appear once an agent works with the hook on; `scars doctor` checks that it runs.';
export const NO_CHECKS = 'There are no checks to measure. Start with `scars learn` or `scars add`.';

export const COUNT_COLUMNS = ['opportunities', 'fires', 'heeded', 'ignored', 'evaded', 'false alarms'];

export const VERDICTS = {
  fewer: 'fewer',
  more: 'more',
  'no-clear-change': 'no clear change',
  'too-little-data': 'too little data',
};

export function countCells({ opportunities, fires, heeded, ignored, evaded, false_alarms }: Counts): string[] {
  return [opportunities, fires, heeded, ignored, evaded, false_alarms].map((count) => count.toLocaleString('en-US'));
}

/** With a decimal only below 10%, where a whole number would hide much of the difference. */
export function percent(share: number): string {
  return `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
}

function describeRate({ count, of, rate, interval }: Rate): string {
  return rate === null || !interval
    ? `${count} of ${of}`
    : `${percent(rate)} (${count} of ${of}; ${percent(interval[0])} to ${percent(interval[1])})`;
}

export function describeRecurrence({ before, after, verdict }: Recurrence): string {
  return `${VERDICTS[verdict]}: ${describeRate(before)} before, ${describeRate(after)} after`;
}

/** A missed commit is one that the scar does match, so only a repeated correction shows that the scar is too narrow. */
export function adviceOnMisses(misses: readonly ScarMiss[]): string {
  return misses.some(({ kind }) => kind === 'correction')
    ? 'You had to say it again, so the scar may be too narrow.'
    : 'The hook never saw it written; `scars init --git` checks at commit too.';
}

/** What there is to say of a scar besides its counts. */
export function remarksOn({
  recurrence,
  false_alarm_rate,
  false_alarms,
  misses,
  recall,
  model_labelled,
}: ScarStats): string[] {
  const [latest] = misses.toSorted((a, b) => b.date.localeCompare(a.date));
  const where = latest?.kind === 'commit' ? `commit ${latest.ref}` : 'a repeated correction';
  const missed = latest && `${plural(misses.length, 'miss', 'misses')}, last in ${where} on ${latest.date}.`;
  return [
    recurrence &&
      recurrence.before.count + recurrence.after.count > 0 &&
      `Recurrence, ${describeRecurrence(recurrence)}.`,
    false_alarms > 0 && `False alarms among the judged fires: ${describeRate(false_alarm_rate)}.`,
    missed && `${missed} Recall ${describeRate(recall)}. ${adviceOnMisses(misses)}`,
    model_labelled > 0 && `${plural(model_labelled, 'fire')} model-labelled.`,
  ].filter((remark) => typeof remark === 'string');
}

/** A scar's recurrence with each host and model that has enough data, where there is more than one to compare. */
export function remarksByAgent({ by_host, by_model }: ScarStats): string[] {
  return [by_host, by_model]
    .flatMap((parts) => (parts.length > 1 ? parts : []))
    .flatMap(({ name, recurrence }) =>
      recurrence && recurrence.verdict !== 'too-little-data' ? `With ${name}, ${describeRecurrence(recurrence)}.` : [],
    );
}

export function overallRemarks({ totals, recurrence, hook_calls, latency_ms, tokens_added }: StatsResult): string[] {
  const hasData = ({ before, after }: Recurrence): boolean => before.of + after.of > 0;
  const weighted = `${totals.weighted_fires.toLocaleString('en-US')} weighted by severity`;
  const latency = `${latency_ms.p50} ms at the median, ${latency_ms.p99} ms at p99`;
  return [
    recurrence &&
      hasData(recurrence.enforced) &&
      `Violations per opportunity, ${describeRecurrence(recurrence.enforced)}.`,
    recurrence &&
      hasData(recurrence.control) &&
      `The control (shadow scars), ${describeRecurrence(recurrence.control)}.`,
    totals.fires > 0 && `${plural(totals.fires, 'fire')}, or ${weighted}. A fire is not a mistake prevented.`,
    hook_calls > 0 && `${plural(hook_calls, 'hook call')}: ${latency}, about ${plural(tokens_added, 'token')} added.`,
  ].filter((remark) => typeof remark === 'string');
}

export function periodOf({ window_days: days }: StatsResult): string {
  return days === null ? 'all time' : `the last ${plural(days, 'day')}`;
}
