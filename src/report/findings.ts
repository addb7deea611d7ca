import type { CheckResult, ReportedFinding, Unreviewed } from '../enforce/check/result.js';
import { plural } from '../syntax/text.js';
import { describeEvidence, paintLevel, problemLines } from './common.js';
import { wrap } from './layout.js';
import type { Style } from './style.js';

/** How much of a match is shown. JSON has more. */
const MOST_CODE_LINES = 4;
const LONGEST_LINE = 160;
const MOST_PATHS = 3;

export function formatCheck({ findings, problems, checked, broken }: CheckResult, style: Style): string[] {
  const blocking = findings.filter(({ level }) => level === 'block').length;
  const scope = describeScope(checked, style);
  const summary =
    findings.length === 0
      ? `${style.green('No findings')} ${scope}`
      : `${style.bold(`${plural(findings.length, 'finding')}, ${blocking} blocking`)} ${scope}`;
  return [
    ...findings.flatMap((finding) => [
      ...findingLines(finding, style, [paintLevel(finding.level, style), style.cyan(finding.scar)]),
      '',
    ]),
    ...problemLines(problems, style),
    summary,
    ...(broken ? [style.bold('The check fails, because not every scar could run.')] : []),
  ];
}

export function describeScope({ files, scars }: CheckResult['checked'], style: Style): string {
  return style.dim(`(${plural(files, 'file')}, ${plural(scars, 'scar')})`);
}

export function describeUnreviewed({ reason, language, checked_for: ran, paths }: Unreviewed): string {
  const why = {
    skipped: 'of tests, examples, media or vendored code',
    unread: 'generated, ignored or not text',
    language: `in ${language ?? 'other languages'}${ran.length > 0 ? `, except for ${ran.join(' and ')}` : ''}`,
  }[reason];
  const more = paths.length > MOST_PATHS ? ` and ${paths.length - MOST_PATHS} more` : '';
  return `${plural(paths.length, 'file')} ${why}: ${paths.slice(0, MOST_PATHS).join(', ')}${more}`;
}

/** Where it is, the code, the scar's message and where that was learned. `labels` follow the place. */
export function findingLines(finding: ReportedFinding, style: Style, labels: readonly string[]): string[] {
  const [learned] = finding.evidence.map(describeEvidence).filter(Boolean);
  return [
    [style.bold(placeOf(finding)), ...labels].join('  '),
    ...codeLines(finding, style),
    ...wrap(finding.message, '  '),
    ...(learned ? wrap(`Learned from ${learned}`, '  ').map(style.dim) : []),
  ];
}

export function placeOf({ path, line, commit }: ReportedFinding): string {
  if (path === null) return commit ? `commit ${commit}` : 'commit message';
  return line === null ? path : `${path}:${line}`;
}

function codeLines({ code, context, line, removed }: ReportedFinding, style: Style): string[] {
  const [first = '', ...rest] = code.replace(/^\s*\n|\s+$/g, '').split('\n');
  // In a minified file, the start of the line would not show the match.
  const lines = [context && context.length <= LONGEST_LINE ? context : first, ...rest];
  const width = String((line ?? 0) + lines.length).length;
  const shown = lines.slice(0, MOST_CODE_LINES).map((text, index) => {
    const number = line === null ? '' : String(line + index).padStart(width);
    return `  ${style.dim(`${number} ${removed ? '-' : '│'}`)} ${style.plain(text.slice(0, LONGEST_LINE))}`;
  });
  return lines.length > MOST_CODE_LINES ? [...shown, style.dim(`  ${' '.repeat(width)} │ …`)] : shown;
}
