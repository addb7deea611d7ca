// What each host's tools.ts builds its actions from. Each gives no action when an argument is missing.
import type { Action, Replacement } from '../engine/actions.js';
import { isAbsolute } from '../syntax/paths.js';
import type { HookCall } from './adapter.js';
import { textAt } from './payload.js';

type Argument = string | undefined;

export function write(path: Argument, content: Argument): Action[] {
  return path && content !== undefined ? [{ kind: 'write', path, content }] : [];
}

export function replacement(old: Argument, text: Argument, all?: unknown): Replacement[] {
  if (old === undefined || text === undefined) return [];
  return [all === true ? { old, new: text, all } : { old, new: text }];
}

export function edit(path: Argument, replacements: Replacement[]): Action[] {
  return path && replacements.length > 0 ? [{ kind: 'edit', path, replacements }] : [];
}

export function patch(text: Argument): Action[] {
  return text === undefined ? [] : [{ kind: 'patch', text }];
}

export function read(path: Argument): Action[] {
  return path ? [{ kind: 'read', path }] : [];
}

export function command(text: Argument, cwd?: Argument, background = false): Action[] {
  if (text === undefined) return [];
  return [{ kind: 'command', command: text, ...(cwd && { cwd }), ...(background && { background }) }];
}

/** The same actions, with their commands written in PowerShell. */
export function inPowerShell(actions: Action[]): Action[] {
  return actions.map((action) => (action.kind === 'command' ? { ...action, shell: 'powershell' } : action));
}

export function isOnWindows(cwd = ''): boolean {
  return /^[A-Z]:\//i.test(cwd);
}

/** For a host whose shell tool has one name everywhere. The folder tells the platform. */
export function inPowerShellOnWindows(call: HookCall | undefined): HookCall | undefined {
  return call && 'actions' in call && isOnWindows(call.cwd) ? { ...call, actions: inPowerShell(call.actions) } : call;
}

export function subagent(name: string, input: unknown): Action[] {
  return [{ kind: 'tool', name, input, subagent: true }];
}

export function otherTool(name: string, input: unknown): Action[] {
  return [{ kind: 'tool', name, input }];
}

export function remove(path: Argument): Action[] {
  return path ? [{ kind: 'delete', path }] : [];
}

/** A command whose status the tool does not report. */
export function blindCommand(text: Argument, cwd?: Argument, background = false): Action[] {
  return command(text, cwd, background).map((action) => ({ ...action, blind: true }));
}

/** What is typed into a running terminal is a command once its line is ended. */
export function typedKeys(keys: Argument): Action[] {
  const lines = keys?.replaceAll('\r', '\n').replace(/\{enter\}/g, '\n') ?? '';
  const ended = lines.slice(0, lines.lastIndexOf('\n') + 1).trim();
  return ended === '' ? [] : blindCommand(ended);
}

/**
 * A search that shows lines reads the files that it names, as `grep` does. A glob names files when it spells the start of
 * a name, as `.env*` does: `*.ts` only narrows the search of a folder.
 */
export function search(paths: unknown, globs: unknown): Action[] {
  const texts = (value: unknown): string[] =>
    [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
  const named = texts(globs).filter((glob) => /^[^!]/.test(glob) && /(?:^|\/)[^/*?[{][^/]*$/.test(glob));
  if (named.length === 0) return texts(paths).flatMap(read);
  const places = texts(paths).length > 0 ? texts(paths) : ['.'];
  return places.flatMap((path) => named.map((glob): Action => ({ kind: 'read', path, glob })));
}

/** A resource of an MCP server that is a file of this machine. */
export function fileResource(uri: Argument): Action[] {
  const path = /^file:\/\/(?:\/(?=[A-Za-z]:))?([A-Za-z/].*)$/.exec(uri ?? '')?.[1];
  return read(path && isAbsolute(path) ? path.replaceAll('%20', ' ') : undefined);
}

/** Claude Code's tool for notebooks, which others have copied. */
export function notebookEdit(input: unknown): Action[] {
  const path = textAt(input, 'notebook_path');
  const mode = textAt(input, 'edit_mode');
  if (!path) return [];
  return [
    {
      kind: 'notebook',
      path,
      cell: textAt(input, 'cell_id'),
      source: textAt(input, 'new_source') ?? '',
      mode: mode === 'insert' || mode === 'delete' ? mode : 'replace',
      markdown: textAt(input, 'cell_type') === 'markdown' || undefined,
    },
  ];
}
