// https://docs.github.com/en/copilot/reference/hooks-configuration
// Copilot has two dialects: its own, and Claude Code's envelope for an event whose name is capitalised.
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { compact, hookSpecific, paragraphs, relayed, stopFields } from '../answers.js';
import { type Guest, withGuests } from '../guests.js';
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
import { vscodeGuest } from '../vscode/protocol.js';
import { copilotActions } from './tools.js';

/** Copilot's own line about a command ends its output, within this many characters. */
const ENDING_CHARS = 400;

/** It takes two of three signs, because Claude Code has Copilot's variables too when it is started from Copilot's shell. */
function isFromCopilot({ payload, env }: HookRequest): boolean {
  const fields = fieldsOf(payload);
  const signs = [env.COPILOT_CLI ?? env.COPILOT_PROJECT_DIR, fields.timestamp, !fields.transcript_path];
  return signs.filter(Boolean).length >= 2;
}

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'toolName', 'tool_name'), payload.toolArgs ?? payload.tool_input, copilotActions);
}

function outcomeOf(payload: Fields, { actions }: ToolCall): ToolOutcome {
  const result = payload.toolResult ?? payload.tool_result;
  const output = textAt(result, 'textResultForLlm', 'text_result_for_llm') ?? '';
  if ((textAt(result, 'resultType', 'result_type') ?? 'success') !== 'success') return { ok: false, output };
  if (actions[0]?.kind !== 'command') return { ok: true, output };
  // A command that fails is a success too: only the end of its text says how it went.
  const ending = output.slice(-ENDING_CHARS);
  const code = /exit code (-?\d+)>\s*$/.exec(ending)?.[1];
  if (code !== undefined) return { ok: code === '0', output };
  return { ok: undefined, output, background: /<[^<>]*(?:still running|background)[^<>]*>\s*$/.test(ending) };
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  // Its SubagentStart names no event. The subagent's first prompt stands in for it.
  if (payload.agentName && !payload.hook_event_name && !request.event) return undefined;
  const agent = textAt(payload, 'agent_id', 'agentId');
  const envelope = {
    event: required(
      textAt(payload, 'hook_event_name') ?? request.event,
      'event name, and none follows the host on the command line',
    ),
    // A subagent has a session of its own.
    session: textAt(payload, 'parent_agent_id', 'parentAgentId', 'sessionId', 'session_id') ?? '',
    agent,
    cwd: folderOf(request, textAt(payload, 'cwd')),
  };
  switch (envelope.event.toLowerCase()) {
    case 'sessionstart':
      return { ...envelope, ...startOf(payload.source) };
    case 'userpromptsubmitted':
    case 'userpromptsubmit':
      if (agent) return { ...envelope, phase: 'start', source: 'subagent' };
      return { ...envelope, ...promptOf(textAt(payload, 'prompt')) };
    case 'pretooluse':
      return { ...envelope, phase: 'before', ...toolOf(payload) };
    case 'posttooluse': {
      const tool = toolOf(payload);
      return { ...envelope, phase: 'after', ...tool, ...outcomeOf(payload, tool) };
    }
    case 'posttoolusefailure':
      return { ...envelope, phase: 'after', ...toolOf(payload), ok: false, output: textAt(payload, 'error') ?? '' };
    case 'agentstop':
    case 'stop':
      // A subagent's end comes twice, and only the second call has its reply.
      if (agent) return undefined;
      return { ...envelope, phase: 'stop', transcript: textAt(payload, 'transcriptPath', 'transcript_path') };
    case 'subagentstop':
      return { ...envelope, phase: 'stop', reply: textAt(payload, 'last_assistant_message', 'response') };
    default:
      return undefined;
  }
}

// The file is written about 100 ms behind. It has caught up once it shows that this very hook has started.
function lastReply(transcriptTail: string): string | undefined {
  let isCurrent = false;
  for (const line of transcriptTail.split('\n').reverse()) {
    const { type, data } = fieldsOf(unpacked(line));
    const isStopHook = textAt(data, 'hookType') === 'agentStop';
    if (type === 'hook.start' && isStopHook) isCurrent = true;
    if (type === 'hook.end' && isStopHook && !isCurrent) return undefined;
    if (type === 'assistant.message' || type === 'user.message') {
      if (!isCurrent) return undefined;
      return type === 'assistant.message' ? (textAt(data, 'content') ?? '') : '';
    }
  }
  return undefined;
}

/** A progress line is the only thing that Copilot shows the user. */
export function shownToUser(message: string): object {
  return { type: 'progress', message };
}

function agentFields(answer: HookAnswer, call: HookCall): object | undefined {
  if (call.phase === 'stop') return compact(stopFields(answer));
  const decision = call.phase === 'before' ? answer.decision : undefined;
  const fields = {
    permissionDecision: decision?.kind,
    permissionDecisionReason: decision?.reason,
    additionalContext: answer.context,
  };
  return compact(call.event === 'PreToolUse' ? { hookSpecificOutput: hookSpecific(call.event, fields) } : fields);
}

function encode(answer: HookAnswer, call: HookCall | undefined): object | undefined {
  const { notice, context } = answer;
  if (!call || !agentFields(answer, call)) return notice ? shownToUser(notice) : undefined;
  // One object cannot be both a progress line and an answer.
  return agentFields({ ...answer, context: paragraphs(context, relayed(notice)) }, call);
}

const ownAdapter: HostAdapter = {
  name: 'copilot',
  questionTools: ['ask_user'],
  decode,
  canAsk: () => true,
  canTell: (call) => call.phase !== 'stop',
  lastReply,
  encode,
};

export const copilotAdapter = withGuests(ownAdapter, [vscodeGuest]);
export const copilotGuest: Guest = { adapter: ownAdapter, sent: isFromCopilot };
