import type { RewindHit, RewindResult, Rewound } from '../prove/rewind/index.js';
import type { Skips } from '../prove/rewind/types.js';
import { oneLine, plural } from '../syntax/text.js';
import { problemLines } from './common.js';
import { fit, table } from './layout.js';
import type { Style } from './style.js';

/** How many hits are listed for each of several scars, and for one that is replayed alone. */
const HITS_EACH = 5;
const HITS_ALONE = 50;
const CODE_WIDTH = 70;
/** Enough of a commit's or a conversation's id to find it. */
const REF_CHARS = 8;

const SKIPS: Record<keyof Skips, (count: number) => string> = {
  merges: (count) => plural(count, 'merge'),
  shallow: (count) =>
    `${plural(count, 'commit')} at the edge of this shallow clone (\`git fetch --unshallow\` gets the rest)`,
  missing: (count) => `${plural(count, 'change')} whose files this clone lacks`,
  binary: (count) => `${plural(count, 'change')} to binary or oversized files`,
  vendored: (count) => `${plural(count, 'change')} to vendored files`,
};

export function formatRewind({ scars, commits, sessions, skipped, problems }: RewindResult, style: Style): string[] {
  if (scars.length === 0)
    return [...problemLines(problems, style), 'There are no checks to replay. Try `scars learn` or `scars add`.'];
  const most = scars.length === 1 ? HITS_ALONE : HITS_EACH;
  const blocks = [...scars]
    .sort((a, b) => b.fired - a.fired)
    .flatMap((scar) => [
      `${style.bold(scar.id)} ${describeReplay(scar)}`,
      ...hitLines(scar.hits, most, style).map((line) => `  ${line}`),
      ...(scar.hits.length > 0 ? [''] : []),
    ]);
  const skips = (Object.keys(SKIPS) as (keyof Skips)[]).flatMap((cause) =>
    skipped[cause] > 0 ? SKIPS[cause](skipped[cause]) : [],
  );
  return [
    ...blocks,
    ...(blocks.at(-1) === '' ? [] : ['']),
    ...problemLines(problems, style),
    `Replayed ${describeExtent(commits, sessions)}.`,
    ...(skips.length > 0 ? [style.dim(`Skipped: ${skips.join('; ')}.`)] : []),
  ];
}

export function describeExtent(commits: number, sessions: number): string {
  return `${plural(commits, 'commit')} and ${plural(sessions, 'conversation')}`;
}

export function describeReplay({ opportunities, fired, unknown }: Rewound, aside = ''): string {
  const unjudged = unknown > 0 ? `; ${plural(unknown, 'other')} could not be judged from the record` : '';
  const chances = plural(opportunities, 'opportunity', 'opportunities');
  if (opportunities === 0)
    return unknown > 0
      ? `could not be judged: the record lacks a fact for ${plural(unknown, 'action')}`
      : 'had no opportunity to fire';
  const result = fired === 0 ? `would have been silent in ${chances}` : `would have fired in ${fired} of ${chances}`;
  return result + aside + unjudged;
}

export function hitLines(hits: readonly RewindHit[], most: number, style: Style): string[] {
  const rows = hits.slice(0, most).map(({ source, ref, date, path, line, code, context = code, host }) => {
    const place =
      path === null || code.endsWith(` ${path}`) ? '' : `${style.cyan(oneLine(path) + (line ? `:${line}` : ''))}  `;
    const origin = `${host ?? source} ${ref.slice(0, REF_CHARS)}`;
    return [style.dim(date), style.dim(origin), place + style.plain(fit(oneLine(context), CODE_WIDTH))];
  });
  return [...table(rows), ...(hits.length > most ? [style.dim(`and ${hits.length - most} more`)] : [])];
}
