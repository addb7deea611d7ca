import type { GapResult } from '../review/gaps/add.js';
import { GAPS_WORTH_A_LOOK } from '../review/gaps/reminder.js';
import { plural } from '../syntax/text.js';
import type { Style } from './style.js';

export function formatGap({ gap, file, unresolved }: GapResult, style: Style): string[] {
  const hint = unresolved >= GAPS_WORTH_A_LOOK ? ' `scars gaps` proposes fixes.' : '';
  return [
    `${style.green('logged')} ${gap.should_have} → ${gap.caught_by}: ${style.plain(gap.text)}`,
    style.dim(`${plural(unresolved, 'open gap')} in ${file}.${hint}`),
  ];
}
