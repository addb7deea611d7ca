import type { Breakdown, StatsResult } from '../../measure/stats.js';
import { paintLevel, problemLines } from '../common.js';
import { spaced, table, wrap } from '../layout.js';
import { skippedLines } from '../log.js';
import type { Style } from '../style.js';
import {
  COUNT_COLUMNS,
  countCells,
  NO_CHECKS,
  NOTHING_LOGGED,
  overallRemarks,
  periodOf,
  remarksByAgent,
  remarksOn,
} from './wording.js';

export function formatStats(result: StatsResult, style: Style): string[] {
  const { scars, totals, hook_calls, by_host, by_model } = result;
  const isEmpty = totals.fires + hook_calls === 0;
  const rows = scars.map((scar) => [style.cyan(scar.id), paintLevel(scar.level, style), ...countCells(scar)]);
  const counts = table([['scar', 'level', ...COUNT_COLUMNS].map(style.dim), ...rows], { right: [2, 3, 4, 5, 6, 7] });
  const remarks = scars.flatMap((scar) => {
    const lines = [...remarksOn(scar), ...remarksByAgent(scar)].flatMap((remark) => wrap(remark, '  '));
    return lines.length > 0 ? [style.cyan(scar.id), ...lines] : [];
  });
  const sections = [
    isEmpty
      ? wrap(scars.length > 0 ? NOTHING_LOGGED : NO_CHECKS)
      : [style.bold(`Scars over ${periodOf(result)}`), ...counts],
    remarks,
    breakdownLines('host', by_host, style),
    breakdownLines('model', by_model, style),
    overallRemarks(result).flatMap((remark) => wrap(remark)),
    [...problemLines(result.problems, style), ...skippedLines(result.bad_lines, style)],
  ];
  return spaced(sections);
}

function breakdownLines(heading: string, parts: readonly Breakdown[], style: Style): string[] {
  const rows = parts.map((part) => [style.plain(part.name), ...countCells(part)]);
  return parts.length < 2
    ? []
    : table([[heading, ...COUNT_COLUMNS].map(style.dim), ...rows], { right: [1, 2, 3, 4, 5, 6] });
}
