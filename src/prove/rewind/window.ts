import { ScarsError } from '../../errors.js';
import { DAY_MS } from '../../syntax/dates.js';
import type { ReplayWindow } from './types.js';

/** The window's start in milliseconds; 0 when it has none. */
export function sinceOf({ days }: ReplayWindow): number {
  return days === undefined ? 0 : Math.max(0, Date.now() - days * DAY_MS);
}

export function checkWindow({ commits, days }: ReplayWindow): void {
  if (commits !== undefined && !(Number.isInteger(commits) && commits >= 0 && commits < 2 ** 31))
    throw new ScarsError(`--commits takes a whole number, and got ${commits}.`, 'Try --commits 500.');
  if (days !== undefined && !(days > 0))
    throw new ScarsError(`--days takes a number above 0, and got ${days}.`, 'Try --days 30.');
}
