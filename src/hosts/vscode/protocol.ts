// https://code.visualstudio.com/docs/copilot/customization/hooks
// VS Code's agent runs the hooks that were installed for Copilot CLI and Claude Code, and has no settings of ours.
// Written from its documentation and its source, and not tried against the real editor.
import { inPowerShellOnWindows } from '../actions.js';
import type { HookAnswer, HookCall, HookRequest, ToolCall, ToolOutcome } from '../adapter.js';
import { claudeStyleAnswer, compact, hookSpecific, stopFields } from '../answers.js';
import type { Guest } from '../guests.js';
import {
  type Fields,
  fieldsOf,
  folderOf,
  payloadOf,
  plainText,
  promptOf,
  required,
  textAt,
  toolCall,
  unpacked,
} from '../payload.js';
import { vscodeActions } from './tools.js';

/** Its own line about a command ends the output, within this many characters. */
const ENDING_CHARS = 200;

/**
 * Claude Code dates no payload. Copilot CLI does, but it gives a tool call no id, and names a transcript only at the
 * end of a turn, always as `events.jsonl`.
 */
function isFromVsCode({ payload, env }: HookRequest): boolean {
  const { timestamp, hookEventName, hook_event_name: event, tool_use_id: callId } = fieldsOf(payload);
  if (typeof timestamp !== 'string' || !(hookEventName ?? event)) return false;
  const transcript = textAt(payload, 'transcript_path') ?? '';
  if (hookEventName || /copilot-chat/i.test(transcript)) return true;
  return (
    !(env.COPILOT_CLI ?? env.COPILOT_PROJECT_DIR) && !transcript.endsWith('events.jsonl') && !!(transcript || callId)
  );
}

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'tool_name'), payload.tool_input, vscodeActions, textAt(payload, 'tool_use_id'));
}

function outcomeOf({ tool_name: tool, tool_response: response }: Fields): ToolOutcome {
  const output = plainText(response);
  if (tool !== 'run_in_terminal') return { ok: true, output };
  // Only a failure is stated, and only by a shell that reports to the editor.
  return { ok: /exited with code -?[1-9]\d*\s*$/.test(output.slice(-ENDING_CHARS)) ? false : undefined, output };
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  const envelope = {
    event: required(textAt(payload, 'hook_event_name', 'hookEventName'), '"hook_event_name"'),
    session: textAt(payload, 'session_id', 'sessionId') ?? '',
    agent: textAt(payload, 'agent_id'),
    cwd: folderOf(request, textAt(payload, 'cwd')),
    model: textAt(payload, 'model'),
  };
  switch (envelope.event) {
    case 'SessionStart':
      return { ...envelope, phase: 'start', source: 'startup' };
    case 'SubagentStart':
      return { ...envelope, phase: 'start', source: 'subagent' };
    case 'UserPromptSubmit':
      return { ...envelope, ...promptOf(textAt(payload, 'prompt')) };
    case 'PreToolUse':
      return { ...envelope, phase: 'before', ...toolOf(payload) };
    case 'PostToolUse':
      return { ...envelope, phase: 'after', ...toolOf(payload), ...outcomeOf(payload) };
    case 'SubagentStop':
      return { ...envelope, phase: 'stop' };
    case 'Stop':
      return { ...envelope, phase: 'stop', transcript: textAt(payload, 'transcript_path') };
    default:
      return undefined;
  }
}

/** The editor writes the file out before it starts a hook. */
function lastReply(transcriptTail: string): string {
  for (const line of transcriptTail.split('\n').reverse()) {
    const { type, data } = fieldsOf(unpacked(line));
    if (type === 'user.message') break;
    if (type === 'assistant.message') return textAt(data, 'content') ?? '';
  }
  return '';
}

/** The end of a turn is answered inside `hookSpecificOutput`. For a subagent's, its documentation has the fields at the top. */
function encode(answer: HookAnswer, call: HookCall | undefined): object | undefined {
  const usual = claudeStyleAnswer(answer, call);
  if (call?.phase !== 'stop') return usual;
  return compact({ ...usual, hookSpecificOutput: hookSpecific(call.event, stopFields(answer)) });
}

export const vscodeGuest: Guest = {
  sent: isFromVsCode,
  adapter: {
    name: 'vscode',
    questionTools: ['vscode_askQuestions'],
    decode: (request) => inPowerShellOnWindows(decode(request)),
    canAsk: () => true,
    canTell: (call) => call.phase !== 'stop',
    lastReply,
    encode,
  },
};
