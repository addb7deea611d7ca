import type { Diagnosis } from '../setup/doctor/diagnosis.js';
import type { DoctorResult } from '../setup/doctor/index.js';
import { plural } from '../syntax/text.js';
import { wrap } from './layout.js';
import type { Style } from './style.js';

const INDENT = ' '.repeat(8);

function checkLines({ status, message, fix }: Diagnosis, style: Style): string[] {
  const label = { ok: style.green, warn: style.yellow, fail: style.red }[status](status.padEnd(4));
  const [first = '', ...rest] = wrap(message, INDENT);
  return [`  ${label}  ${first.trimStart()}`, ...rest, ...(fix ? wrap(fix, INDENT).map(style.cyan) : [])];
}

export function doctorLines({ checks, healthy }: DoctorResult, style: Style): string[] {
  const lines = checks.flatMap((check, index) => [
    ...(check.area === checks[index - 1]?.area ? [] : [style.bold(check.area)]),
    ...checkLines(check, style),
  ]);
  const count = (wanted: Diagnosis['status']): number => checks.filter(({ status }) => status === wanted).length;
  const warnings = count('warn') > 0 ? `, and ${plural(count('warn'), 'warning')}` : '';
  return [
    ...lines,
    '',
    healthy ? style.green(`No failures${warnings}.`) : style.red(`${plural(count('fail'), 'failure')}${warnings}.`),
  ];
}
