import { describeProblem } from '../errors.js';
import type { ImportResult } from '../import/index.js';
import { plural } from '../syntax/text.js';
import { paintLevel } from './common.js';
import type { Style } from './style.js';

export function formatImport({ dry_run, scars, fires, present, skipped }: ImportResult, style: Style): string[] {
  const added = style.green(dry_run ? 'would add' : 'added');
  const lines = [
    ...scars.flatMap(({ id, kind, level, from, differences }) => [
      `${added} ${style.plain(id)} (${kind === 'note' ? kind : paintLevel(level, style)}) ${style.dim(`from ${from}`)}`,
      ...differences.map((difference) => `  ${style.plain(difference)}`),
    ]),
    ...(fires > 0 ? [`${added} ${plural(fires, 'fire')} to the log`] : []),
    ...skipped.map(
      ({ reason, ...place }) =>
        `${style.yellow('left')} ${style.plain(describeProblem({ ...place, message: reason }))}`,
    ),
    ...(present > 0 ? [style.dim(`${plural(present, 'entry was', 'entries were')} imported earlier.`)] : []),
  ];
  if (!dry_run && scars.some(({ kind }) => kind === 'check'))
    lines.push(
      '',
      'Switch hookify off, or each rule fires twice. Its rules were local; .scars/ is shared once you commit it.',
    );
  return lines.length > 0 ? lines : ['There is nothing new to import from Scar, hookify or fscars in this project.'];
}
