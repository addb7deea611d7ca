import { RETIRED_FOLDER } from '../keep/promote/apply.js';
import type { Move, PromoteResult } from '../keep/promote/index.js';
import { plural } from '../syntax/text.js';
import { problemLines } from './common.js';
import { table, wrap } from './layout.js';
import type { Style } from './style.js';

const NOTHING_TO_MOVE = 'Nothing to move: the evidence so far leaves each scar where it is.';

export function describeMove({ kind, from, to, into }: Move): string {
  if (kind === 'merge') return `merge into ${into}`;
  return kind === 'retire' ? 'retire' : `${from} → ${to}`;
}

export function formatMoves({ moves, next, problems }: PromoteResult, style: Style): string[] {
  const lines = moves.flatMap((move) => [headingOf(move, style), ...wrap(move.why, '   ')]);
  const rows = next.map(({ scar, from, to, needs }) => [
    `  ${style.cyan(scar)}`,
    to ? `${from} → ${to}` : from,
    style.dim(needs),
  ]);
  return [
    ...problemLines(problems, style),
    ...(rows.length > 0 ? [style.bold('How far each is from its next move'), ...table(rows), ''] : []),
    ...(moves.length > 0 ? [...lines, '', ''] : [NOTHING_TO_MOVE]),
  ];
}

export function formatApplied({ moves, problems }: PromoteResult, style: Style): string[] {
  const applied = moves.filter((move) => move.applied);
  const isPutAway = applied.some(({ kind }) => kind === 'merge' || kind === 'retire');
  return [
    ...problemLines(problems, style),
    ...(moves.length === 0 ? [NOTHING_TO_MOVE] : []),
    ...applied.map((move) => `${headingOf(move, style)}  ${style.green('applied')}`),
    ...(isPutAway ? [`Retired and merged scars are kept in ${RETIRED_FOLDER}/, inside their folder of scars.`] : []),
    ...(moves.length > applied.length ? [`Still pending: ${plural(moves.length - applied.length, 'move')}.`] : []),
  ];
}

export function howToApply([first]: readonly Move[]): string[] {
  return first ? [`Apply with \`scars promote --apply ${first.n}\`, a list of numbers, or \`all\`.`] : [];
}

function headingOf(move: Move, style: Style): string {
  return `${style.bold(`${move.n}.`)} ${style.cyan(move.scar)}  ${style.plain(describeMove(move))}`;
}
