import { triggerKindNamed } from '../engine/kinds.js';
import type { LogResult } from '../measure/log/index.js';
import type { Fire } from '../measure/log/read.js';
import { safeLine } from '../syntax/secrets.js';
import { oneLine, plural } from '../syntax/text.js';
import { fit, table } from './layout.js';
import type { Style } from './style.js';

const QUOTE_CHARS = 70;
const PATH_CHARS = 200;

/** Two lines to a fire, since one would not fit a terminal. */
export function formatLog({ fires, bad_lines }: LogResult, style: Style, isFiltered: boolean): string[] {
  const rows = fires.map((fire) => [
    style.dim(oneLine(fire.event_id)),
    style.plain(fire.timestamp.slice(0, 16).replace('T', ' ')),
    style.cyan(oneLine(fire.scar_id)),
    style.plain(safeLine(fire.action)),
    paintOutcome(fire, style),
  ]);
  const [heading = '', ...lines] = table([['fire', 'when (UTC)', 'scar', 'action', 'outcome'].map(style.dim), ...rows]);
  const entries = fires.flatMap((fire, index) => [
    lines[index] ?? '',
    `  ${style.plain(whatFired(fire, QUOTE_CHARS))}`,
  ]);
  const empty = isFiltered
    ? 'No fire matches. `scars log` alone lists the latest of all.'
    : 'No fires yet. They appear once an agent meets a scar; `scars doctor` checks that the hook runs.';
  return [...(fires.length > 0 ? [heading, ...entries] : [empty]), ...skippedLines(bad_lines, style)];
}

export function whatFired({ path, line, trigger, trigger_match: match }: Fire, length: number): string {
  const place =
    path && triggerKindNamed(trigger)?.about !== 'file'
      ? `${safeLine(path, PATH_CHARS)}${line ? `:${line}` : ''} `
      : '';
  return place + fit(safeLine(match, length), length);
}

export function describeSkipped(count: number): string {
  return `Skipped ${plural(count, 'torn or foreign line')} of the log.`;
}

export function skippedLines(count: number, style: Style): string[] {
  return count > 0 ? [style.dim(describeSkipped(count))] : [];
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
