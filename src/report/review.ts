import type { CheckResult } from '../enforce/check/result.js';
import type { RecordedMiss } from '../enforce/review/misses.js';
import { SEVERITIES, type Severity } from '../scar/types.js';
import { oneLine, plural } from '../syntax/text.js';
import { paintLevel, problemLines } from './common.js';
import { describeScope, describeUnreviewed, findingLines, placeOf } from './findings.js';
import { wrap } from './layout.js';
import type { Style } from './style.js';

export function formatReview(
  { findings, notes, problems, unreviewed = [], checked }: CheckResult,
  style: Style,
): string[] {
  const paints: Record<Severity, Style['red']> = {
    critical: style.red,
    high: style.magenta,
    warning: style.yellow,
    info: style.dim,
  };
  const listing = findings.flatMap((finding) => {
    const { severity, level, dimension, scar, calibrated } = finding;
    const labels = [
      paints[severity](severity),
      level === 'warn' ? '' : paintLevel(level, style),
      style.cyan(scar),
      dimension ? style.dim(dimension) : '',
      calibrated ? style.green('[calibrated]') : '',
    ];
    return [...findingLines(finding, style, labels.filter(Boolean)), ''];
  });
  const noteLines = notes.flatMap(({ scar, message }) => [`  ${style.cyan(scar)}`, ...wrap(message, '    ')]);
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? `${count} ${severity}` : [];
  });
  const gaps = unreviewed.flatMap((group) => wrap(style.plain(describeUnreviewed(group)), '  '));
  const isWhole = gaps.length === 0 && problems.length === 0;
  const clear = isWhole ? style.green('No findings') : style.yellow('Nothing found in what was reviewed');
  const summary =
    findings.length === 0 ? clear : style.bold(`${plural(findings.length, 'finding')}: ${counts.join(', ')}`);
  return [
    ...listing,
    ...(notes.length > 0 ? [style.bold('Notes that apply'), ...noteLines, ''] : []),
    ...(gaps.length > 0 ? [style.bold('Not reviewed by the checklist'), ...gaps, ''] : []),
    ...problemLines(problems, style),
    `${summary} ${describeScope(checked, style)}`,
  ];
}

/** A line for each finding, so that scripts can look for BLOCKED and CLEAR. */
export function formatReflex({ findings, problems, failed, checked }: CheckResult, style: Style): string[] {
  const lines = findings.map((finding) => {
    const verdict = finding.level === 'block' ? style.red('BLOCKED:') : style.yellow('WARNING:');
    return `${verdict} ${style.plain(`scar ${finding.scar}: ${placeOf(finding)}: ${oneLine(finding.message)}`)}`;
  });
  const clear = failed ? [] : [`${style.green('CLEAR')} ${describeScope(checked, style)}`];
  return [...lines, ...problemLines(problems, style), ...clear];
}

export function formatRecordedMiss({ id, what_missed, pattern, severity, file }: RecordedMiss, style: Style): string[] {
  const facts = Object.entries({ what_missed, pattern, severity, file });
  return [
    `${style.green('SCAR RECORDED:')} ${style.cyan(id)}`,
    ...facts.map(([name, value]) => `  ${style.dim(`${name}:`)} ${style.plain(oneLine(value))}`),
  ];
}
