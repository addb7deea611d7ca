// Reading a host's JSON, of which nothing is taken on trust.
import type { Action } from '../engine/actions.js';
import { ScarsError } from '../errors.js';
import { isAbsolute, resolve, toPosix } from '../syntax/paths.js';
import { type HookCall, type HookRequest, MESSAGE_MARK, type ToolCall } from './adapter.js';

export type Fields = Readonly<Record<string, unknown>>;

const UPDATE = 'If the agent was updated lately, update scars too.';
/** A name that is any longer is junk, and is not worth repeating to the user. */
const TOOL_NAME_CHARS = 80;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** The first of `keys` that holds a string. */
export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const fields = fieldsOf(value);
  for (const key of keys) {
    const found = fields[key];
    if (typeof found === 'string') return found;
  }
  return undefined;
}

/** A string, or the text of a list of content blocks. */
export function plainText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (!Array.isArray(value)) return '';
  return value.flatMap((block) => (typeof block === 'string' ? block : (textAt(block, 'text') ?? []))).join('\n');
}

/** The names in a setting that takes one or a list. A cloned repository may have written it, so a path does not count. */
export function markdownNames(setting: unknown): string[] {
  return [setting].flat().filter((name): name is string => typeof name === 'string' && /^[^/\\]+\.md$/i.test(name));
}

export function tryJson(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

/** Some hosts send an object as a JSON string. Any other string stays as it is. */
export function unpacked(value: unknown): unknown {
  return typeof value === 'string' && value.startsWith('{') ? (tryJson(value) ?? value) : value;
}

export function payloadOf(request: HookRequest): Fields {
  if (isFields(request.payload)) return request.payload;
  throw new ScarsError("The hook's input is not a JSON object.", UPDATE);
}

export function required(value: string | undefined, what: string): string {
  if (value) return value;
  throw new ScarsError(`The hook's input has no ${what}.`, UPDATE);
}

export function folderOf(request: HookRequest, named: string | undefined): string {
  if (named && isAbsolute(named)) return resolve(toPosix(named));
  return resolve(required(request.cwd, 'absolute "cwd"'), named);
}

/** The fields of every call, as Claude Code names them and as Codex and Gemini have copied. */
export function envelopeOf(
  request: HookRequest,
): Pick<HookCall, 'event' | 'session' | 'agent' | 'cwd' | 'model' | 'transcriptFile'> {
  const payload = payloadOf(request);
  return {
    event: required(textAt(payload, 'hook_event_name') ?? request.event, '"hook_event_name"'),
    session: textAt(payload, 'session_id') ?? '',
    agent: textAt(payload, 'agent_id'),
    cwd: folderOf(request, textAt(payload, 'cwd')),
    model: textAt(payload, 'model'),
    transcriptFile: textAt(payload, 'transcript_path'),
  };
}

/** A tool whose arguments have changed shape must not pass for one that does nothing. */
export function toolCall(
  name: string | undefined,
  input: unknown,
  actionsOf: (tool: string, input: unknown) => Action[],
  callId?: string,
): ToolCall {
  const tool = required(name, 'tool name');
  const actions = actionsOf(tool, input);
  if (actions.length === 0)
    throw new ScarsError(`The arguments of the ${tool.slice(0, TOOL_NAME_CHARS)} tool cannot be read.`, UPDATE);
  return { tool, callId, actions };
}

const MACHINE_TAGS = [
  '<task-notification',
  '<hook_prompt',
  '<system-reminder',
  '<system_reminder',
  '<system_notification',
  '<subagent_notification',
];

/** Hosts send their own notices, and what scars said at the end of a turn, the same way as the user's words. */
export function promptOf(text = ''): { phase: 'prompt'; text: string; typed: boolean } {
  const start = text.trimStart();
  return {
    phase: 'prompt',
    text,
    typed: ![MESSAGE_MARK, ...MACHINE_TAGS].some((opening) => start.startsWith(opening)),
  };
}

export function startOf(source: unknown): { phase: 'start'; source: 'startup' | 'resume' | 'compact' } {
  if (source === 'compact') return { phase: 'start', source };
  return { phase: 'start', source: source === 'resume' || source === 'fork' ? 'resume' : 'startup' };
}
