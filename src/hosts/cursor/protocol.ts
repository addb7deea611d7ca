// https://cursor.com/docs/hooks
// Written from the documentation, and not tried against the real client.

import { inPowerShellOnWindows } from '../actions.js';
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { compact, hookSpecific, paragraphs, relayed } from '../answers.js';
import type { Guest } from '../guests.js';
import {
  type Fields,
  fieldsOf,
  folderOf,
  payloadOf,
  promptOf,
  required,
  startOf,
  textAt,
  toolCall,
  unpacked,
} from '../payload.js';
import { cursorActions } from './tools.js';

function isFromCursor({ payload }: HookRequest): boolean {
  return textAt(payload, 'cursor_version') !== undefined;
}

function workspaceOf({ workspace_roots: roots }: Fields): string | undefined {
  const root: unknown = Array.isArray(roots) ? roots[0] : undefined;
  // On Windows a root is written /c:/src.
  return typeof root === 'string' ? root.replace(/^\/(?=[a-z]:)/i, '') : undefined;
}

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'tool_name'), payload.tool_input, cursorActions, textAt(payload, 'tool_use_id'));
}

function outcomeOf(payload: Fields, { actions }: ToolCall): ToolOutcome {
  const result = unpacked(payload.tool_output);
  const output = textAt(result, 'output', 'stdout') ?? textAt(payload, 'tool_output') ?? '';
  if (actions[0]?.kind !== 'command') return { ok: true, output };
  const { exitCode } = fieldsOf(result);
  return { ok: typeof exitCode === 'number' ? exitCode === 0 : undefined, output };
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  const envelope = {
    event: required(textAt(payload, 'hook_event_name') ?? request.event, '"hook_event_name"'),
    session: textAt(payload, 'conversation_id', 'session_id') ?? '',
    cwd: folderOf(request, textAt(payload, 'cwd') || workspaceOf(payload)),
    model: textAt(payload, 'model'),
  };
  // In Claude Code's hooks an event may come under that host's name for it.
  switch (envelope.event.toLowerCase()) {
    case 'sessionstart':
      return { ...envelope, ...startOf(payload.source) };
    case 'beforesubmitprompt':
    case 'userpromptsubmit':
      return { ...envelope, ...promptOf(textAt(payload, 'prompt')) };
    case 'pretooluse':
      return { ...envelope, phase: 'before', ...toolOf(payload) };
    case 'beforeshellexecution':
      return { ...envelope, phase: 'before', ...toolCall('Shell', { command: payload.command }, cursorActions) };
    case 'posttooluse': {
      const tool = toolOf(payload);
      return { ...envelope, phase: 'after', ...tool, ...outcomeOf(payload, tool) };
    }
    case 'posttoolusefailure':
      return {
        ...envelope,
        phase: 'after',
        ...toolOf(payload),
        ok: false,
        output: textAt(payload, 'error_message') ?? '',
      };
    case 'stop':
      // A user who stopped the agent does not want it started again.
      return payload.status === 'aborted' || payload.status === 'error' ? undefined : { ...envelope, phase: 'stop' };
    default:
      return undefined;
  }
}

/**
 * Before a tool call, Cursor blocks on an answer that does not fit its schema, in which `permission` is the decision.
 * No output blocks only under `failClosed`, which we never set. Whether `"permission": "allow"` skips the user's own
 * approval is not documented. So wherever the call may be one of those, the answer is a denial, a question or silence.
 */
function encode(
  { decision, context, notice }: HookAnswer,
  call: HookCall | undefined,
  request?: HookRequest,
): object | undefined {
  if (!call) {
    const isAfterTool = /^postToolUse/i.test(textAt(request?.payload, 'hook_event_name') ?? '');
    return isAfterTool ? compact({ additional_context: relayed(notice) }) : undefined;
  }
  if (call.phase === 'before' && !decision) return undefined;
  if (call.phase === 'stop') return compact({ followup_message: decision && paragraphs(decision.reason, context) });
  if (call.phase !== 'before') return compact({ additional_context: paragraphs(context, relayed(notice)) });
  const claudeStyle = { permissionDecision: decision?.kind, permissionDecisionReason: decision?.reason };
  return compact({
    permission: decision?.kind,
    agent_message: decision && paragraphs(decision.reason, context),
    user_message: paragraphs(decision?.reason, notice),
    hookSpecificOutput: call.sender && hookSpecific('PreToolUse', claudeStyle),
  });
}

export const cursorAdapter: HostAdapter = {
  name: 'cursor',
  questionTools: ['AskQuestion'],
  decode: (request) => inPowerShellOnWindows(decode(request)),
  canAsk: (call) => call.event === 'beforeShellExecution',
  canTell: (call) => call.phase !== 'before' && call.phase !== 'stop',
  canNotify: (call) => call.phase === 'after',
  encode,
};

export const cursorGuest: Guest = { adapter: cursorAdapter, sent: isFromCursor };
