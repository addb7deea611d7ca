import type { GapCluster, GapsResult } from '../learn/gaps/index.js';
import type { GapResult } from '../notice/gaps/add.js';
import { GAPS_WORTH_A_LOOK } from '../notice/gaps/reminder.js';
import { plural } from '../syntax/text.js';
import { problemLines } from './common.js';
import { spaced, table, wrap } from './layout.js';
import type { Style } from './style.js';

export function formatGap({ gap, file, unresolved }: GapResult, style: Style): string[] {
  const hint = unresolved >= GAPS_WORTH_A_LOOK ? ' `scars gaps` proposes fixes.' : '';
  return [
    `${style.green('logged')} ${gap.should_have} → ${gap.caught_by}: ${style.plain(gap.text)}`,
    style.dim(`${plural(unresolved, 'open gap')} in ${file}.${hint}`),
  ];
}

export function formatGaps(result: GapsResult, style: Style): string[] {
  const closed = result.closed.map(
    ({ gaps, note, file }) =>
      `${style.green('resolved')} ${plural(gaps.length, 'gap')}: ${style.plain(file ? `${note} (${file})` : note)}`,
  );
  const open =
    result.unresolved === 0
      ? [['No gaps are open. Log one with: scars gap SHOULD_HAVE CAUGHT_BY "what happened"']]
      : [leakLines(result, style), ...result.clusters.map((each) => clusterLines(each, style)), nextSteps(style)];
  return spaced([closed, ...open, problemLines(result.problems, style)]);
}

function leakLines({ file, unresolved, leaks, never_run }: GapsResult, style: Style): string[] {
  const rows = leaks.map(({ should_have, caught_by, count }) => [should_have, '→', caught_by, String(count)]);
  return [
    style.bold(`${plural(unresolved, 'open gap')} in ${file}`),
    '',
    ...table([['should have', '', 'caught by', 'gaps'].map(style.dim), ...rows], { right: [3] }).map(
      (row) => `  ${row}`,
    ),
    ...(never_run.length > 0 ? [''] : []),
    ...never_run.map((stage) => `${style.yellow(stage)} seems never to run: it has caught nothing in this log.`),
  ];
}

function clusterLines({ n, cause, gaps, fixes }: GapCluster, style: Style): string[] {
  const entries = gaps.flatMap(({ date, should_have, caught_by, text }, index) =>
    wrap(`${n}.${index + 1} ${date ? `[${date}] ` : ''}${should_have} → ${caught_by}: ${text}`, '   ').map(style.dim),
  );
  const ways = fixes.map(({ kind, text, automatic }, index) => {
    const label = index === 0 ? style.green('Fix:') : style.dim(`Or ${n}:${kind}:`);
    return `   ${label} ${style.plain(text)}${automatic ? '' : style.yellow(' (by hand)')}`;
  });
  return [`${style.bold(`${n}. ${cause}`)} ${style.dim(`(${plural(gaps.length, 'gap')})`)}`, ...entries, ...ways];
}

function nextSteps(style: Style): string[] {
  return [
    `${style.cyan('scars gaps --apply 1')} makes a fix, and moves its gaps under Resolved.`,
    `${style.cyan('scars gaps --resolve 1 --note "what fixed it"')} records one that you made by hand.`,
  ];
}
