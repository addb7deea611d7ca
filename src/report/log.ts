import type { LogResult } from '../measure/log/index.js';
import type { Fire } from '../measure/log/read.js';
import { safeQuote } from '../syntax/secrets.js';
import { oneLine, plural } from '../syntax/text.js';
import { table } from './layout.js';
import type { Style } from './style.js';

export function formatLog({ fires, bad_lines }: LogResult, style: Style): string[] {
  const rows = fires.map((fire) => [
    style.dim(fire.event_id),
    style.plain(fire.timestamp.slice(0, 16).replace('T', ' ')),
    style.cyan(fire.scar_id),
    style.plain(fire.action),
    paintOutcome(fire, style),
    style.plain(whatFired(fire, 60)),
  ]);
  const empty = 'No fires yet. They appear once an agent meets a scar; `scars doctor` checks that the hook runs.';
  const listing =
    rows.length > 0
      ? table([['fire', 'when (UTC)', 'scar', 'action', 'outcome', 'what'].map(style.dim), ...rows])
      : [empty];
  return [...listing, ...skippedLines(bad_lines, style)];
}

export function whatFired({ path, line, trigger, trigger_match: match }: Fire, length: number): string {
  const place = path && trigger !== 'file' ? `${path}${line ? `:${line}` : ''} ` : '';
  return oneLine(place + safeQuote(match, length));
}

export function skippedLines(count: number, style: Style): string[] {
  return count > 0 ? [style.dim(`Skipped ${plural(count, 'torn or foreign line')} of the log.`)] : [];
}

export function describeOutcome({ outcome, labelled_by }: Fire): string {
  return labelled_by === 'model' ? `${outcome} (model-labelled)` : outcome;
}

function paintOutcome(fire: Fire, style: Style): string {
  const paints = {
    heeded: style.green,
    ignored: style.yellow,
    evaded: style.red,
    'false-alarm': style.magenta,
    unknown: style.dim,
  };
  return paints[fire.outcome](describeOutcome(fire));
}
