// The ladder. docs/measure.md gives these thresholds to users.

import type { ProjectFacts } from '../../measure/facts.js';
import { type Row, sumCounts } from '../../measure/log/tally.js';
import { hasPage, readScarFile } from '../../project/scar-files.js';
import { scriptRunner } from '../../project/scripts/runner.js';
import { proveScar } from '../../prove/examples.js';
import type { Level, Scar } from '../../scar/types.js';
import { DAY_MS } from '../../syntax/dates.js';
import { plural } from '../../syntax/text.js';
import type { ProposedMove } from './move.js';
import type { ProjectToday } from './standing.js';

const TO_BLOCK = { judged: 50, falseShare: 0.02 };
const TO_WARN = { judged: 5, falseShare: 0.1 };
const STEP_DOWN = { falseAlarms: 3, share: 0.1 };
const SILENT_DAYS = 45;

/** `ask` is for decisions that are the user's, so a noisy `block` skips it: it would interrupt with each false alarm. */
const BELOW: Partial<Record<Level, Level>> = { block: 'warn', ask: 'warn', warn: 'shadow' };

export function levelMove(scar: Scar, facts: ProjectFacts, standing: ProjectToday): ProposedMove | undefined {
  const all = facts.rows.get(scar.id) ?? [];
  // What an earlier form of the check did says nothing about this one.
  const rows = all.filter(({ version }) => version === scar.version);
  const move = (to: Level | undefined, why: string | undefined): ProposedMove | undefined =>
    to && why ? { kind: 'level', scar, to, why } : undefined;
  const down = move(BELOW[scar.level], whyNoisy(rows.filter(({ level }) => level === scar.level)));
  if (down) return down;
  const up = scar.level === 'shadow' ? move('warn', whyEarned(rows, TO_WARN)) : undefined;
  const toBlock =
    scar.level === 'warn'
      ? move('block', whyEarned(rows, TO_BLOCK) ?? whyHardRule(scar, facts, rows, standing))
      : undefined;
  if ((up ?? toBlock) && isProven(scar, facts)) return up ?? toBlock;
  return scar.level === 'warn' ? move('shadow', whySilent(all)) : undefined;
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
  standing: ProjectToday,
): string | undefined {
  const replay = replays.get(scar.id);
  if (scar.confidence !== 'hard-rule' || !replay || sumCounts(rows).false_alarms > 0) return undefined;
  const isEvidence = (ref: string): boolean =>
    scar.evidence.some((each) => each.ref !== undefined && each.ref.length > 6 && ref.startsWith(each.ref));
  const doubtful = replay.hits.filter(
    (hit) => !isEvidence(hit.ref) && (hit.path === undefined || standing.holds(scar, hit)),
  );
  if (doubtful.length > 0) return undefined;
  return `It is a hard rule, and its replay over ${plural(replay.opportunities.length, 'opportunity', 'opportunities')} shows no false alarm.`;
}

function whySilent(rows: readonly Row[]): string | undefined {
  const lastFire = rows.reduce((last, { day, fires }) => (fires > 0 && day > last ? day : last), '');
  const quiet = rows.filter(({ day, opportunities }) => day > lastFire && opportunities > 0);
  const days = quiet.map(({ day }) => Date.parse(day) / DAY_MS).sort((a, b) => a - b);
  const span = (days.at(-1) ?? 0) - (days[0] ?? 0);
  if (span < SILENT_DAYS) return undefined;
  return `Silent through ${plural(sumCounts(quiet).opportunities, 'opportunity', 'opportunities')} in ${span} days.`;
}

function isProven(scar: Scar, { project }: ProjectFacts): boolean {
  return hasPage(scar) && proveScar(scar, readScarFile(scar).examples, scriptRunner(project)).status === 'proven';
}

function modelRemark(count: number): string {
  return count > 0 ? ` (${count} model-labelled)` : '';
}
