import type { TestedScar, TestResult } from '../prove/test.js';
import { plural } from '../syntax/text.js';
import { problemLines } from './common.js';
import type { Style } from './style.js';

const MOST_EXAMPLE_LINES = 6;

export function formatTests({ scars, problems }: TestResult, style: Style): string[] {
  if (scars.length + problems.length === 0)
    return ['There are no scars to test. Add one with `scars add` or `scars new`.'];
  const failed = scars.filter(({ passed }) => !passed).length;
  const broken = problems.length > 0 ? `, ${plural(problems.length, 'problem')}` : '';
  const counts = `${scars.length - failed} passed, ${failed} failed${broken}`;
  return [
    ...scars.flatMap((scar) => scarLines(scar, style)),
    ...problemLines(problems, style),
    '',
    style.bold(`Scars: ${counts}`),
  ];
}

function scarLines({ id, file, status, examples, failures, passed }: TestedScar, style: Style): string[] {
  const remarks = {
    proven: plural(examples, 'example'),
    failed: `${failures.length} of ${plural(examples, 'example')} failed`,
    note: 'a note, which needs no examples',
    unproven: passed
      ? 'unproven: imported without examples'
      : 'unproven: add a block under "## Bad" that it must fire on',
  };
  const mark = passed ? (status === 'proven' ? style.green('✓') : style.dim('·')) : style.red('✗');
  const details = failures.flatMap(({ kind, line, message, example }) => [
    `    ${style.bold(`${file}:${line}`)} ${style.red(kind)} ${style.plain(message)}`,
    ...example.split('\n', MOST_EXAMPLE_LINES).map((text) => style.dim(`      │ ${text}`)),
  ]);
  return [`${mark} ${style.plain(id)} ${style.dim(remarks[status])}`, ...details];
}
