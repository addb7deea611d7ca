// The ladder. docs/promote.md gives these thresholds to users.

import type { ProjectFacts } from '../../measure/facts.js';
import { type Row, sumCounts } from '../../measure/log/tally.js';
import { hasPage, readScarFile } from '../../project/scar-files.js';
import { scriptRunner } from '../../project/scripts/runner.js';
import { proveScar } from '../../prove/examples.js';
import type { Level, Scar } from '../../scar/types.js';
import { DAY_MS } from '../../syntax/dates.js';
import { plural } from '../../syntax/text.js';
import type { PendingMove } from './move.js';
import type { ProjectToday } from './today.js';

/**
 * A step up takes so many judged fires, with at most this share of false alarms. A wrong block costs far more than a
 * warning.
 */
export const TO_BLOCK = { judged: 50, falseShare: 0.02 };
export const TO_WARN = { judged: 5, falseShare: 0.1 };
/** A step down takes so many false alarms, which are more than this share of the fires. One or two may be chance. */
export const STEP_DOWN = { falseAlarms: 3, share: 0.1 };
/** A `warn` scar that has had opportunities for this long, and has not fired, may go to `shadow`. */
export const SILENT_DAYS = 45;
/** A reminder may rightly change nothing a few times. It is dropped after so many, if they are most of its fires. */
export const IDLE_REMINDER = { ignored: 10, share: 0.8 };
/** A shorter `ref` is no commit's id, and could be the start of one by chance. */
const SHORTEST_COMMIT_ID = 7;

/**
 * `ask` is for decisions that are the user's, so a noisy `block` skips it: it would interrupt with each false alarm.
 */
const BELOW: Partial<Record<Level, Level>> = { block: 'warn', ask: 'warn', warn: 'shadow' };

export function levelMove(scar: Scar, facts: ProjectFacts, today: ProjectToday): PendingMove | undefined {
  const all = facts.rows.get(scar.id) ?? [];
  const rows = currentRows(scar, facts);
  const move = (to: Level | undefined, why: string | undefined): PendingMove | undefined =>
    to && why ? { kind: 'level', scar, to, why } : undefined;
  const down = move(BELOW[scar.level], whyNoisy(rows.filter(({ level }) => level === scar.level)));
  if (down) return down;
  const idle = scar.once && whyIdle(rows);
  if (idle) return { kind: 'retire', scar, why: idle };
  const up = scar.level === 'shadow' ? move('warn', whyEarned(rows, TO_WARN)) : undefined;
  const toBlock =
    scar.level === 'warn' && !scar.once
      ? move('block', whyEarned(rows, TO_BLOCK) ?? whyHardRule(scar, facts, rows, today))
      : undefined;
  if ((up ?? toBlock) && passesExamples(scar, facts)) return up ?? toBlock;
  return scar.level === 'warn' ? move('shadow', whySilent(all)) : undefined;
}

/** What an earlier form of the check did says nothing about this one. */
export function currentRows(scar: Scar, facts: ProjectFacts): Row[] {
  return facts.rows.get(scar.id)?.filter(({ version }) => version === scar.version) ?? [];
}

function whyIdle(rows: readonly Row[]): string | undefined {
  const { fires, heeded, ignored } = sumCounts(rows.filter(({ level }) => level !== 'shadow'));
  if (heeded > 0 || ignored < IDLE_REMINDER.ignored || ignored < IDLE_REMINDER.share * fires) return undefined;
  return `This reminder has never changed anything: after ${ignored} of its ${fires} fires, the agent went on as before.`;
}

function whyNoisy(rows: readonly Row[]): string | undefined {
  const { fires, false_alarms: wrong, model_labelled: byModel } = sumCounts(rows);
  if (wrong < STEP_DOWN.falseAlarms || wrong <= STEP_DOWN.share * fires) return undefined;
  return `${wrong} of its ${plural(fires, 'fire')} were false alarms${modelRemark(byModel)}.`;
}

function whyEarned(rows: readonly Row[], bar: typeof TO_BLOCK): string | undefined {
  const { judged, false_alarms: wrong, model_labelled: byModel } = sumCounts(rows);
  if (judged < bar.judged || wrong > bar.falseShare * judged) return undefined;
  return `${plural(wrong, 'false alarm')} in ${plural(judged, 'judged fire')}${modelRemark(byModel)}.`;
}

/** A past hit is surely a mistake only when the code is gone since. Any other may be a false alarm. */
function whyHardRule(
  scar: Scar,
  { replays }: ProjectFacts,
  rows: readonly Row[],
  today: ProjectToday,
): string | undefined {
  const replay = replays.get(scar.id);
  if (scar.confidence !== 'hard-rule' || !replay || sumCounts(rows).false_alarms > 0) return undefined;
  const isEvidence = (ref: string): boolean =>
    scar.evidence.some(
      (each) => each.ref !== undefined && each.ref.length >= SHORTEST_COMMIT_ID && ref.startsWith(each.ref),
    );
  const doubtful = replay.hits.filter(
    (hit) => !isEvidence(hit.ref) && (hit.path === undefined || today.holds(scar, hit)),
  );
  if (doubtful.length > 0) return undefined;
  const extent = plural(replay.opportunities.length, 'opportunity', 'opportunities');
  return `It is a hard rule, and its replay over ${extent} shows no false alarm.`;
}

export function silentDays(rows: readonly Row[]): { days: number; opportunities: number } {
  const lastFire = rows.reduce((last, { day, fires }) => (fires > 0 && day > last ? day : last), '');
  const quiet = rows.filter(({ day, opportunities }) => day > lastFire && opportunities > 0);
  const days = quiet.map(({ day }) => Date.parse(day) / DAY_MS).sort((a, b) => a - b);
  return { days: (days.at(-1) ?? 0) - (days[0] ?? 0), opportunities: sumCounts(quiet).opportunities };
}

function whySilent(rows: readonly Row[]): string | undefined {
  const { days, opportunities } = silentDays(rows);
  if (days < SILENT_DAYS) return undefined;
  return `Silent through ${plural(opportunities, 'opportunity', 'opportunities')} in ${days} days.`;
}

export function passesExamples(scar: Scar, { project }: ProjectFacts): boolean {
  return hasPage(scar) && proveScar(scar, readScarFile(scar).examples, scriptRunner(project)).status === 'proven';
}

function modelRemark(count: number): string {
  return count > 0 ? ` (${count} model-labelled)` : '';
}
