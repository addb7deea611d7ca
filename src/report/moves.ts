import { RETIRED_FOLDER } from '../measure/promote/apply.js';
import type { Move, PromoteResult } from '../measure/promote/index.js';
import { problemLines } from './common.js';
import { wrap } from './layout.js';
import type { Style } from './style.js';

export function describeMove({ kind, from, to, into }: Move): string {
  if (kind === 'merge') return `merge into ${into}`;
  return kind === 'retire' ? 'retire' : `${from} → ${to}`;
}

export function formatMoves({ moves, problems }: PromoteResult, style: Style): string[] {
  const lines = moves.flatMap((move) => [
    `${style.bold(`${move.n}.`)} ${style.cyan(move.scar)}  ${style.plain(describeMove(move))}${move.applied ? style.green('  applied') : ''}`,
    ...wrap(move.why, '   '),
  ]);
  const waiting = moves.find(({ applied }) => !applied);
  const putAway = moves.some(({ applied, kind }) => applied && (kind === 'merge' || kind === 'retire'));
  const closing = [
    ...(putAway ? [`Retired and merged scars are kept in .scars/${RETIRED_FOLDER}/.`] : []),
    ...(waiting ? [`Apply with \`scars promote --apply ${waiting.n}\`, a list of numbers, or \`all\`.`] : []),
  ];
  const body =
    moves.length === 0
      ? ['Nothing to move: the evidence so far leaves each scar where it is.']
      : [...lines, ...(closing.length > 0 ? ['', ...closing] : [])];
  return [...body, ...problemLines(problems, style)];
}
