import { ScarsError } from '../errors.js';
import { editNotebook } from '../syntax/notebook.js';
import { applyHunks, type FilePatch, parsePatch, patchSides } from '../syntax/patch.js';
import { basename, resolve, within } from '../syntax/paths.js';
import type { Outside } from '../syntax/shell/outside.js';
import { answersFor, parseShell } from '../syntax/shell/parse.js';
import { normalizeText } from '../syntax/text.js';
import type { Action, Replacement } from './actions.js';
import type { AgentEvent, ChangeEvent, CommandEvent, FileText, ResultEvent } from './events.js';
import { pairRenames } from './renames.js';
import { globRegex } from './shell/disk.js';
import { scriptOf } from './shell/scripts.js';
import { shellFileEvents } from './shell-files.js';

/** No tool's arguments nest deeper, and the walk must end on ones that do. */
const DEEPEST_INPUT = 16;

/** The files as they are before an action, by absolute path. */
export interface Files {
  read(path: string): FileText;
  /** Every file below a folder; undefined when it is no folder, or unknown. */
  list(folder: string, depth?: number): string[] | undefined;
  /** What a command line cannot say of itself. */
  outside?: Outside;
  /** Told when the scripts and aliases of a command unfold past a limit. The line itself is still judged. */
  unfollowed?(error: ScarsError): void;
}

export const UNKNOWN_FILES: Files = { read: () => undefined, list: () => undefined };

/** What an action would do, with absolute paths. It throws a `ScarsError` on a command past the limits. */
export function eventsOf(action: Action, cwd: string, files: Files): AgentEvent[] {
  if (action.kind === 'tool') return [{ ...action, input: inputText(action.input) }];
  if (action.kind === 'patch') return pairRenames(parsePatch(action.text).map((patch) => patched(patch, cwd, files)));
  if (action.kind === 'command') {
    const folder = resolve(cwd, action.cwd);
    const { command, background, blind, shell } = action;
    const answers = lookUp({ command, cwd: folder, shell }, files);
    const event: CommandEvent = {
      kind: 'command',
      command,
      cwd: folder,
      ...(shell && { shell }),
      ...(background && { background }),
      ...(blind && { blind }),
      ...(answers && { answers }),
    };
    return [event, ...shellFileEvents(scriptOf(event), files)];
  }
  const path = resolve(cwd, action.path);
  if (action.kind === 'read')
    return (action.glob ? filesLike(action.glob, path, files) : [path]).map((file) => ({ kind: 'read', path: file }));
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

function lookUp(
  { command, cwd, shell }: Omit<CommandEvent, 'kind'>,
  { outside, unfollowed }: Files,
): CommandEvent['answers'] {
  if (!outside || parseShell(command, cwd, undefined, shell).questions.size === 0) return undefined;
  try {
    return answersFor(command, cwd, outside, shell);
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    unfollowed?.(error);
    return undefined;
  }
}

/** As in ripgrep, a glob without a slash is for a file's own name, at any depth. */
function filesLike(glob: string, path: string, files: Files): string[] {
  const names = glob.replace(/^(?:\.\/|\*\*\/)+/, '').split('/');
  if (names.length > 1 && !/[*?[{]/.test(glob)) return [resolve(path, glob)];
  // Unlike a shell's, these globs match names that begin with a dot.
  const regex = globRegex([`_${names.at(-1)}`], false);
  const folder = resolve(
    path,
    names
      .slice(0, -1)
      .filter((name) => name !== '**')
      .join('/') || '.',
  );
  return files.list(folder)?.filter((file) => regex?.test(`_${basename(file)}`)) ?? [];
}

/** How a command ended, given how the call that carried it did. */
export function resultOf(
  { command, cwd, background, blind, shell }: CommandEvent,
  call: Pick<ResultEvent, 'ok' | 'output' | 'background'>,
): ResultEvent {
  return {
    kind: 'result',
    command,
    cwd,
    ...(shell && { shell }),
    ok: blind ? undefined : call.ok,
    output: call.output,
    background: call.background || (blind && background),
  };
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
