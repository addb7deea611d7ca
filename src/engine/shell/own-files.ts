// Which scripts, and which lines of them, are the agent's own writing. Running one is as good as typing it.
import { LIMITS } from '../../limits.js';
import { basename } from '../../syntax/paths.js';
import type { OwnFile } from '../../syntax/shell/outside.js';
import { fingerprint } from '../../syntax/text.js';
import type { AgentEvent, FileText } from '../events.js';

export interface Writing {
  /** Absolute. */
  path: string;
  /** Of a file that was there before: a fingerprint of each line that was added. */
  lines?: string[];
}

const SHELL_SCRIPT = /^\.?[^.]+$|\.(?:ba|z)?sh$/;
const OTHER_SCRIPT = /\.(?:py|[cm]?[jt]s|rb|pl|php|sql)$/;
/** A file is written anew when this share of its lines is new. Imports and the like stay the same. */
const ANEW = 0.5;

/** What to remember of an event with absolute paths: nothing, unless it writes something that could be run. */
export function writingOf(event: AgentEvent): Writing[] {
  if (event.kind !== 'change' || event.indirect || typeof event.after !== 'string') return [];
  const { path, before, after } = event;
  const isForShell = SHELL_SCRIPT.test(basename(path));
  if ((!isForShell && !OTHER_SCRIPT.test(path)) || before === undefined || after.length > LIMITS.commandChars)
    return [];
  if (before === null) return [{ path }];
  // Of another language's file no single line can be followed, so it counts only when it is written anew.
  if (!isForShell && !event.whole) return [];
  const old = new Set(before.split('\n').map((line) => line.trim()));
  const lines = after.split('\n').filter((line) => line.trim() !== '');
  const added = lines.filter((line) => !old.has(line.trim()));
  if (!isForShell) return added.length >= lines.length * ANEW ? [{ path }] : [];
  return added.length > 0 ? [{ path, lines: added.map((line) => fingerprint(line.trim())) }] : [];
}

/** The file at `path`, if any of `writings` is about it. */
export function ownFileAt(
  path: string,
  writings: readonly Writing[],
  read: (path: string) => FileText,
): OwnFile | undefined {
  const own = writings.filter((writing) => writing.path === path);
  const text = own.length > 0 ? read(path) : undefined;
  if (!text || text.length > LIMITS.commandChars) return undefined;
  if (own.some(({ lines }) => !lines)) return { text };
  const added = new Set(own.flatMap(({ lines = [] }) => lines));
  const spans: [number, number][] = [];
  let start = 0;
  for (const line of text.split('\n')) {
    if (added.has(fingerprint(line.trim()))) spans.push([start, start + line.length]);
    start += line.length + 1;
  }
  return { text, spans };
}
