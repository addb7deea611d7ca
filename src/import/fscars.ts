// https://github.com/VDP89/fscars
import { type Fields, fieldsOf, textAt, unpacked } from '../hosts/payload.js';
import type { FireAction, FireRecord } from '../project/fire-log.js';
import { starterIds } from '../project/starters.js';
import type { Severity } from '../scar/types.js';
import { basename } from '../syntax/paths.js';
import { safeQuote } from '../syntax/secrets.js';
import { fingerprint } from '../syntax/text.js';

const FIELD_CHARS = 200;
const SEVERITIES = new Map<unknown, Severity>([
  ['block', 'high'],
  ['info', 'info'],
]);
const ACTIONS: readonly FireAction[] = ['injected', 'asked', 'blocked', 'logged'];
/** The starters that go by another id here. */
const RENAMED = new Map([['docx-import-reminder', 'watched-import']]);

export const OPPORTUNITIES_ADVICE =
  'Opportunities are not imported, because scars finds them itself in commits and conversations. ' +
  '`scars stats` shows them and the misses, and `scars label` takes your verdict on a fire.';

/** `damaged` holds the numbers of the lines that are no fire. */
export function readFscarsFires(text: string): { fires: FireRecord[]; damaged: number[] } {
  const fires: FireRecord[] = [];
  const damaged: number[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const fire = toFire(fieldsOf(unpacked(line.trim())));
    if (fire) fires.push(fire);
    else damaged.push(index + 1);
  }
  return { fires, damaged };
}

function toFire(fields: Fields): FireRecord | undefined {
  const text = (key: string): string => safeQuote(textAt(fields, key) ?? '', FIELD_CHARS);
  const amount = (key: string): number => Math.max(Number(fields[key]) || 0, 0);
  const time = new Date(text('timestamp'));
  if (text('scar_id') === '' || Number.isNaN(time.getTime())) return undefined;
  return {
    schema_version: 1,
    event_id: text('event_id') || fingerprint(JSON.stringify(fields)),
    timestamp: time.toISOString(),
    session_id: text('session_id'),
    scar_id: text('scar_id'),
    scar_version: text('scar_version'),
    // Its log does not say which agent it ran in.
    host: 'fscars',
    ...(text('model') && { model: text('model') }),
    event_type: text('event_type'),
    tool_name: text('tool_name') || null,
    severity: SEVERITIES.get(fields.severity) ?? 'warning',
    action: ACTIONS.find((action) => action === fields.action) ?? 'logged',
    trigger_match: text('trigger_match'),
    latency_ms: amount('latency_ms'),
    tokens_added: amount('tokens_added'),
  };
}

/** What to do about a scar written in Python, which is read and never run. Nothing once it has been ported. */
export function portingAdvice(
  source: string,
  file: string,
  taken: ReadonlySet<string>,
  disabled: ReadonlySet<string>,
): string[] {
  const id =
    /^[ \t]*scar_id\b[^=\n]*=\s*["']([\w.-]+)["']/m.exec(source)?.[1] ??
    basename(file).slice(0, -3).replaceAll('_', '-');
  const ours = RENAMED.get(id) ?? id;
  if ([id, ours].some((each) => taken.has(each.toLowerCase()))) return [];
  if (disabled.has(id)) return [`The Python scar ${id} is switched off in disabled.txt, so it needs no porting.`];
  const how = starterIds().includes(ours)
    ? `There is a starter for it: scars add ${ours}`
    : `Begin with: scars new ${id}`;
  return [`The Python scar ${id} needs porting. ${how}`];
}

/** The ids in disabled.txt. */
export function readDisabled(text: string): string[] {
  return text.match(/(?<=^[ \t]*)[\w.-]+(?=[ \t]*$)/gm) ?? [];
}

/** Importing switches no guard off by itself. */
export function disablingAdvice(disabled: ReadonlySet<string>, inForce: readonly string[]): string[] {
  return [...disabled]
    .map((id) => RENAMED.get(id) ?? id)
    .filter((id) => inForce.includes(id))
    .map((id) => `${id} is switched off there, and in force here. To switch it off: scars disable ${id}`);
}
