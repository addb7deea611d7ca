// https://docs.github.com/actions/reference/workflow-commands-for-github-actions
import { type CheckResult, isGrave } from '../enforce/check/result.js';
import { stripEscapes } from '../syntax/text.js';
import { describeUnreviewed } from './findings.js';

/** `prefix` is the project's folder within its repository, with a closing slash. */
export function formatAnnotations(
  { findings, problems, unreviewed = [], broken }: CheckResult,
  prefix: string,
): string[] {
  return [
    ...findings.map((finding) => {
      const { scar, title, severity, path, line, message, commit, removed } = finding;
      const kind = isGrave(finding) ? 'error' : severity === 'info' ? 'notice' : 'warning';
      const place = { file: path && prefix + path, line: removed ? null : line, title: `${scar}: ${title}` };
      return command(kind, place, commit ? `Commit ${commit}: ${message}` : message);
    }),
    ...problems.map(({ file, line, message }) =>
      command(
        broken ? 'error' : 'warning',
        { file: prefix + file, line, title: 'scars could not check everything' },
        message,
      ),
    ),
    ...unreviewed.map((group) =>
      command('notice', { title: 'Not reviewed by the checklist' }, describeUnreviewed(group)),
    ),
  ];
}

function command(
  kind: string,
  properties: Record<string, string | number | null | undefined>,
  message: string,
): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${escaped(String(value), /[%\r\n:,]/g)}` : [],
  );
  return `::${kind} ${pairs.join(',')}::${escaped(message, /[%\r\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return stripEscapes(text.replace(special, encodeURIComponent));
}
