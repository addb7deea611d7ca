// Puts our hooks into a host's JSON settings, and takes them out so that the text is as it was.
import type { HookEvent, HooksWiring } from '../hosts/install.js';
import { appendItem, isBare, type JsonPath, nodeAt, removeItem, replaceNode, sourceOf } from '../syntax/jsonc.js';
import { findRegistrations, hasCommandsOf, type Registration } from './registrations.js';

/**
 * What `uninstall` needs to restore a file exactly, and cannot see in it: the original text of each empty object or
 * list that `init` filled, by its path, and a `version` entry when `init` added that key.
 */
export type Traces = Record<string, string>;

const VERSION = 'version';
const BLANK_FILE = 'blank';
/** The length of a group's path: `hooks`, the event and the group's number. */
const GROUP_DEPTH = 3;

function append(text: string, path: JsonPath, traces: Traces, value: unknown, key?: string): string {
  const container = nodeAt(text, path);
  if (!container) {
    const name = String(path.at(-1));
    return append(text, path.slice(0, -1), traces, key === undefined ? [value] : { [key]: value }, name);
  }
  if (isBare(text, container)) traces[JSON.stringify(path)] = sourceOf(text, container);
  return appendItem(text, container, value, key);
}

/** Removes the item at `path`, and then each object or list that was there only to hold it. */
function remove(text: string, path: JsonPath, traces: Traces): string {
  const node = nodeAt(text, path);
  if (!node) return text;
  const rest = removeItem(text, node);
  const above = path.slice(0, -1);
  const container = nodeAt(rest, above);
  if (!container || !isBare(rest, container)) return rest;
  const original = traces[JSON.stringify(above)];
  if (original !== undefined) return replaceNode(rest, container, original);
  if (above.length === 0) return rest.replace(/^\s*\{\s*\}\s*$/, '');
  // A group with no handlers left goes whole, with its matcher.
  return remove(rest, above.length === GROUP_DEPTH + 1 ? above.slice(0, GROUP_DEPTH) : above, traces);
}

function removeAll(text: string, registrations: Registration[], traces: Traces): string {
  return registrations.reduceRight((rest, { path }) => remove(rest, path, traces), text);
}

/** A hook that is already right keeps its place and its timeout: Codex ties its approval to both. */
export function addHooks(
  original: string | null,
  host: string,
  wiring: HooksWiring,
  handlerFor: (event: HookEvent) => object,
  traces: Traces,
): string {
  let text = original ?? '';
  const present = findRegistrations(text, host, wiring);
  const isRight =
    (event: HookEvent) =>
    (found: Registration): boolean =>
      found.event === event.name && (!found.ours || hasCommandsOf(found, handlerFor(event)));
  const kept = wiring.events.map((event) => present.find(isRight(event)));
  const stale = present.filter((found) => found.ours && !kept.includes(found));
  if (original?.trim() === '') traces[BLANK_FILE] = original;
  text = removeAll(text, stale, traces);
  const isNew = text.trim() === '';
  if (isNew) text = '{}\n';
  if (wiring.version && !nodeAt(text, [VERSION]) && !nodeAt(text, ['hooks'])) {
    text = append(text, [], traces, wiring.version, VERSION);
    traces[VERSION] = '';
  }
  for (const [index, event] of wiring.events.entries()) {
    if (kept[index]) continue;
    const { matcher } = event;
    const item = wiring.grouped ? { matcher, hooks: [handlerFor(event)] } : { ...handlerFor(event), matcher };
    text = append(text, ['hooks', event.name], traces, item);
  }
  if (isNew) delete traces['[]'];
  return text;
}

/** Null when the file held nothing else. Without traces, as in a fresh clone, an empty `{}` or `[]` is not put back. */
export function removeHooks(
  original: string,
  host: string,
  wiring: HooksWiring,
  traces: Traces | undefined,
): string | null {
  const ours = findRegistrations(original, host, wiring).filter((found) => found.ours);
  if (ours.length === 0) return original;
  let text = removeAll(original, ours, traces ?? {});
  const addedVersion = traces ? VERSION in traces : wiring.version && nodeAt(text, [])?.children?.length === 1;
  if (addedVersion && !nodeAt(text, ['hooks'])) text = remove(text, [VERSION], traces ?? {});
  return text === '' ? (traces?.[BLANK_FILE] ?? null) : text;
}
