import { markdownTable } from 'markdown-table';
import { describeProblem } from '../../errors.js';
import type { Breakdown, StatsResult } from '../../measure/stats.js';
import { oneLine, stripEscapes } from '../../syntax/text.js';
import { describeSkipped } from '../log.js';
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

export function statsMarkdown(result: StatsResult): string {
  const { scars, totals, hook_calls, by_host, by_model, bad_lines } = result;
  const rows = scars.map((scar) => [`${scar.id} (${scar.level})`, ...countCells(scar)]);
  const breakdown = (heading: string, parts: readonly Breakdown[]): string =>
    parts.length > 1
      ? countTable(
          heading,
          parts.map((part) => [part.name, ...countCells(part)]),
        )
      : '';
  const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${asText(line)}`).join('\n');
  return [
    `# Scars over ${periodOf(result)}`,
    totals.fires + hook_calls > 0 ? countTable('scar', rows) : scars.length > 0 ? NOTHING_LOGGED : NO_CHECKS,
    bullets(
      scars.flatMap((scar) => [...remarksOn(scar), ...remarksByAgent(scar)].map((remark) => `${scar.id}: ${remark}`)),
    ),
    breakdown('host', by_host),
    breakdown('model', by_model),
    bullets([...overallRemarks(result), ...result.problems.map(describeProblem)]),
    bad_lines > 0 ? describeSkipped(bad_lines) : '',
  ]
    .filter(Boolean)
    .join('\n\n');
}

function countTable(heading: string, rows: readonly string[][]): string {
  const cells = [[heading, ...COUNT_COLUMNS], ...rows].map((row) => row.map(asText));
  return markdownTable(cells, { align: ['', ...COUNT_COLUMNS.map(() => 'r')], alignDelimiters: false });
}

function asText(text: string): string {
  return oneLine(stripEscapes(text)).replace(/[\\`*_[\]<>|#!&~]/g, '\\$&');
}
