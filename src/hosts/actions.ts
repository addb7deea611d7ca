// What each host's tools.ts builds its actions from. Each gives no action when an argument is missing.
import type { Action, Replacement } from '../engine/actions.js';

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

export function subagent(name: string, input: unknown): Action[] {
  return [{ kind: 'tool', name, input, subagent: true }];
}

export function otherTool(name: string, input: unknown): Action[] {
  return [{ kind: 'tool', name, input }];
}
