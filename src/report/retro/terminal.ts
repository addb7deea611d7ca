import type { RetroPattern, RetroReport, RuleStatus } from '../../notice/retro/types.js';
import { spaced, table, wrap } from '../layout.js';
import type { Style } from '../style.js';
import {
  changeOf,
  extentOf,
  frequencyOf,
  incidentsOf,
  localDayOf,
  nothingFound,
  omissionsOf,
  STATUS_WORDS,
  scopeOf,
  signalRows,
  verdictOf,
} from './wording.js';

const STATUS_COLORS: Record<RuleStatus, keyof Style> = {
  missing: 'yellow',
  ignored: 'red',
  addressed: 'green',
  unknown: 'dim',
};

export function prettyRetro(report: RetroReport, style: Style): string[] {
  const heading = `${style.bold('Retro')}  ${style.cyan(scopeOf(report))}`;
  const footer = [changeOf(report) ?? [], omissionsOf(report)].flat().flatMap((text) => wrap(text).map(style.dim));
  const verdict = verdictOf(report);
  const blocks =
    report.sessions_scanned === 0
      ? [[heading], wrap(nothingFound(report)), footer]
      : [
          [heading, ...wrap(extentOf(report)).map(style.dim)],
          verdict ? wrap(verdict) : [style.bold('What keeps going wrong')],
          ...report.patterns.map((pattern, index) => patternLines(pattern, index + 1, report, style)),
          report.patterns.length > 0
            ? wrap('To make scars of these, type this in your agent: Use the scars-retro skill')
            : [],
          incidentLines(report, style),
          signalLines(report, style),
          report.went_well ? hanging('Went well  ', report.went_well, style.green) : [],
          footer,
        ];
  return spaced(blocks);
}

function patternLines(pattern: RetroPattern, rank: number, report: RetroReport, style: Style): string[] {
  const { title, evidence, lessons, rule, rule_status: status, fix } = pattern;
  return [
    ...hanging(`${rank}. `, title, (lead) => lead).map(style.bold),
    `   ${style.dim(`${frequencyOf(pattern, report)} ·`)} ${style[STATUS_COLORS[status]](STATUS_WORDS[status])}`,
    ...evidence.flatMap(({ ts, quote }) => hanging(`   ${localDayOf(ts)}  `, quote, style.dim)),
    ...(rule ? hanging('   Written     ', rule.text, style.dim) : []),
    ...hanging('   Fix         ', fix, style.green),
    ...(lessons.length > 0 ? hanging('   Lessons     ', `scars lessons ${lessons.join(' ')}`, style.dim) : []),
  ];
}

function incidentLines(report: RetroReport, style: Style): string[] {
  const { heading, incidents } = incidentsOf(report);
  const width = Math.max(...incidents.map(({ who }) => who.length));
  const lines = incidents.flatMap(({ ts, who, text }) =>
    hanging(`   ${localDayOf(ts)}  ${who.padEnd(width)}  `, text, style.dim),
  );
  return lines.length > 0 ? [style.bold(heading), ...lines] : [];
}

function signalLines(report: RetroReport, style: Style): string[] {
  const rows = signalRows(report).map(({ name, count, share, was, isBetter }) => [
    `   ${name}`,
    count,
    share && style.dim(share),
    was && (isBetter ? style.green : style.yellow)(was),
  ]);
  return rows.length > 0 ? [style.bold('Signals'), ...table(rows, { right: [1] })] : [];
}

/** A paragraph whose first line begins with `lead`, and whose others are indented to match. */
function hanging(lead: string, text: string, paint: (text: string) => string): string[] {
  const [first = '', ...rest] = wrap(text, ' '.repeat(lead.length));
  return [paint(lead) + first.slice(lead.length), ...rest];
}
