import { editNotebook } from '../syntax/notebook.js';
import { applyHunks, type FilePatch, parsePatch, patchSides } from '../syntax/patch.js';
import { resolve, within } from '../syntax/paths.js';
import { parseShell } from '../syntax/shell/parse.js';
import { normalizeText } from '../syntax/text.js';
import type { Action, Replacement } from './actions.js';
import type { AgentEvent, ChangeEvent, FileText } from './events.js';
import { pairRenames } from './renames.js';
import { shellFileEvents } from './shell-files.js';

/** No tool's arguments nest deeper, and the walk must end on ones that do. */
const DEEPEST_INPUT = 16;

/** The files as they are before an action, by absolute path. */
export interface Files {
  read(path: string): FileText;
  /** Every file below a folder; undefined when it is no folder, or unknown. */
  list(folder: string, depth?: number): string[] | undefined;
}

export const UNKNOWN_FILES: Files = { read: () => undefined, list: () => undefined };

/** What an action would do, with absolute paths. It throws a `ScarsError` on a command past the limits. */
export function eventsOf(action: Action, cwd: string, files: Files): AgentEvent[] {
  if (action.kind === 'tool') return [{ ...action, input: inputText(action.input) }];
  if (action.kind === 'patch') return pairRenames(parsePatch(action.text).map((patch) => patched(patch, cwd, files)));
  if (action.kind === 'command') {
    const folder = resolve(cwd, action.cwd);
    return [
      { kind: 'command', command: action.command, cwd: folder, ...(action.background && { background: true }) },
      ...shellFileEvents(parseShell(action.command, folder), files),
    ];
  }
  const path = resolve(cwd, action.path);
  if (action.kind === 'read') return [{ kind: 'read', path }];
  const before = files.read(path);
  const change = { kind: 'change', path, before } as const;
  switch (action.kind) {
    case 'write':
      return [{ ...change, after: normalizeText(action.content), whole: true }];
    case 'delete':
      return [{ ...change, after: null }];
    case 'edit':
      return [{ ...change, ...edited(before, action.replacements) }];
    case 'notebook':
      return [{ ...change, after: typeof before === 'string' ? editNotebook(before, action) : undefined }];
  }
}

/** The event as a world rooted at `root` sees it: paths inside the root become relative. */
export function relativeEvent<Event extends AgentEvent>(root: string, event: Event): Event {
  if (event.kind !== 'change' && event.kind !== 'read') return event;
  const local = (path: string): string => within(root, path) ?? path;
  return {
    ...event,
    path: local(event.path),
    ...(event.kind === 'change' && event.from ? { from: local(event.from) } : {}),
  };
}

function edited(before: FileText, written: readonly Replacement[]): Pick<ChangeEvent, 'after'> & Partial<ChangeEvent> {
  const replacements = written.map((each) => ({ ...each, old: normalizeText(each.old), new: normalizeText(each.new) }));
  const after = replacements.reduce<string | undefined>(
    (text, each) => (text === undefined ? text : replace(text, each)),
    before === null ? '' : before,
  );
  if (after !== undefined) return { after };
  // The host may match more loosely than we do, so the two sides are still judged.
  const side = (key: 'old' | 'new'): string => replacements.map((each) => each[key]).join('\n');
  return { before: side('old'), after: side('new'), partial: true };
}

function replace(text: string, { old, new: replacement, all }: Replacement): string | undefined {
  if (old === '') return text === '' ? replacement : undefined;
  // Hosts let straight quotes match curly ones. Both are one unit long, so offsets carry over.
  const [haystack, needle] = text.includes(old) ? [text, old] : [straighten(text), straighten(old)];
  let result = '';
  let from = 0;
  for (let at = haystack.indexOf(needle); at !== -1; at = all ? haystack.indexOf(needle, from) : -1) {
    result += text.slice(from, at) + replacement;
    from = at + needle.length;
  }
  return from === 0 ? undefined : result + text.slice(from);
}

function straighten(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

function patched(patch: FilePatch, cwd: string, files: Files): ChangeEvent {
  const path = resolve(cwd, patch.path);
  const before = files.read(path);
  if (patch.action === 'delete') return { kind: 'change', path, before, after: null };
  if (patch.action === 'add') return { kind: 'change', path, before: before ?? null, after: patchSides(patch).after };
  const place = patch.movedTo ? { path: resolve(cwd, patch.movedTo), from: path } : { path };
  const after = typeof before === 'string' ? applyHunks(before, patch) : undefined;
  return {
    kind: 'change',
    ...place,
    ...(after === undefined ? { ...patchSides(patch), partial: true } : { before, after }),
  };
}

/** One `key: value` a line, with strings as they are, so that a regex need not know of JSON's escapes. */
function inputText(input: unknown, key = '', depth = 0): string {
  if (typeof input !== 'object' || input === null || depth > DEEPEST_INPUT) return `${key && `${key}: `}${input ?? ''}`;
  return Object.entries(input)
    .map(([name, value]) => inputText(value, Array.isArray(input) ? key : name, depth + 1))
    .join('\n');
}
