// Keeps one violation from being told or logged twice in a turn.

import { cancel } from '../../engine/novelty.js';
import { keyOf } from '../../engine/violation.js';
import { withoutTwins } from '../../project/layers.js';
import { resolve } from '../../syntax/paths.js';
import type { HookRun, Located } from '../run.js';
import type { TurnFire } from '../session.js';

/** The turn's fires whose violation really came about, which a denied or refused call's did not. */
export function standingFires({ session }: HookRun): TurnFire[] {
  const done = new Set(session.turn.all('done').map(({ call }) => call));
  return session.turn
    .all('fire')
    .filter(({ call, action }) => call === undefined || (action !== 'blocked' && done.has(call)));
}

/** Where two `.scars/` hold a scar of one id, it speaks once. */
export function withoutTwinFindings(findings: readonly Located[]): Located[] {
  return withoutTwins(findings, ({ guard: { project }, scar, path, line, code, level }) => ({
    root: project.root,
    place: [scar.id, path ? resolve(project.root, path) : code, line].join('\0'),
    level,
  }));
}

/** The findings that none of `fires` accounts for. */
export function beyond(findings: readonly Located[], fires: readonly TurnFire[]): Located[] {
  const keys = cancel<Located | TurnFire>(findings, fires, (item) => ('key' in item ? item.key : keyOf(item)));
  return keys[0] as Located[];
}
