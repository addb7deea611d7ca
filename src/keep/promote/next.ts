// How far each scar is from its next move.
import type { ProjectFacts } from '../../measure/facts.js';
import { sumCounts } from '../../measure/log/tally.js';
import { isNote, type Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import {
  currentRows,
  IDLE_REMINDER,
  passesExamples,
  SILENT_DAYS,
  STEP_DOWN,
  silentDays,
  TO_BLOCK,
  TO_WARN,
} from './levels.js';

export interface NextMove {
  scar: string;
  /** As in a `Move`. `to` is null when no count could move it. */
  from: string;
  to: string | null;
  /** How many it has, and how many the move takes, of what `needs` names first. */
  count: number;
  of: number;
  needs: string;
}

export function nextMove(scar: Scar, facts: ProjectFacts): NextMove {
  const rows = currentRows(scar, facts);
  const next = (to: string | null, count: number, of: number, needs: string): NextMove => {
    return { scar: scar.id, from: isNote(scar) ? scar.confidence : scar.level, to, count, of, needs };
  };
  if (isNote(scar)) {
    if (scar.confidence === 'observation')
      return next('proven', Math.min(1, scar.evidence.length), 2, 'a second piece of evidence');
    if (scar.confidence === 'proven') return next('hard-rule', 0, 1, 'a real failure among its evidence');
    return next(null, 0, 0, 'it stays while what it is about does');
  }
  const { judged, heeded, ignored, false_alarms: wrong } = sumCounts(rows);
  if (scar.once && scar.level !== 'shadow') {
    if (heeded > 0)
      return next(null, heeded, heeded + ignored, `it stays: the agent acted on ${heeded} of ${heeded + ignored}`);
    const of = IDLE_REMINDER.ignored;
    return next('retired', ignored, of, `${ignored} of ${of} times that it changed nothing`);
  }
  if (scar.level === 'block' || scar.level === 'ask') {
    const { fires, false_alarms: count } = sumCounts(rows.filter(({ level }) => level === scar.level));
    const of = Math.max(STEP_DOWN.falseAlarms, Math.floor(STEP_DOWN.share * fires) + 1);
    return next('warn', count, of, `${count} of ${of} false alarms, in ${plural(fires, 'fire')}`);
  }
  const [to, bar] = scar.level === 'shadow' ? ['warn', TO_WARN] : ['block', TO_BLOCK];
  // Each false alarm takes more sound fires to outweigh.
  const of = Math.max(bar.judged, Math.ceil(wrong / bar.falseShare));
  const quiet = scar.level === 'warn' ? silentDays(facts.rows.get(scar.id) ?? []).days : 0;
  const parts = [
    `${Math.min(judged, of)} of ${of} judged fires${wrong > 0 ? `, to outweigh ${plural(wrong, 'false alarm')}` : ''}`,
    scar.level === 'shadow' ? ', which `scars label` judges' : '',
    passesExamples(scar, facts) ? '' : ', and examples that pass',
    quiet > 0 ? `; silent for ${quiet} of the ${SILENT_DAYS} days that lower it` : '',
  ];
  return next(to, judged, of, parts.join(''));
}
