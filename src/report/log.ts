import type { LogResult } from '../measure/log.js';
import { oneLine, truncate } from '../syntax/text.js';
import { table } from './layout.js';
import type { Style } from './style.js';

export function formatLog({ fires }: LogResult, style: Style): string[] {
  if (fires.length === 0) return ['No scar has fired yet.'];
  const rows = fires.map((fire) => [
    fire.event_id,
    fire.timestamp,
    fire.scar_id,
    fire.action,
    truncate(oneLine(fire.trigger_match), 60),
  ]);
  return table(rows.map((row) => row.map(style.plain)));
}
