// https://code.claude.com/docs/en/hooks
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { compact, hookSpecific, stopFields } from '../answers.js';
import { copilotAdapter, isFromCopilot } from '../copilot/protocol.js';
import { cursorAdapter, isFromCursor } from '../cursor/protocol.js';
import {
  envelopeOf,
  type Fields,
  fieldsOf,
  payloadOf,
  plainText,
  promptOf,
  startOf,
  textAt,
  toolCall,
} from '../payload.js';
import { claudeCodeActions } from './tools.js';

// Copilot and Cursor run the hooks in Claude Code's settings too, each in a dialect of its own.
const GUESTS = [
  { adapter: cursorAdapter, sent: isFromCursor },
  { adapter: copilotAdapter, sent: isFromCopilot },
];

function guestOf(call: HookCall | undefined): HostAdapter | undefined {
  return GUESTS.find(({ adapter }) => adapter.name === call?.sender)?.adapter;
}

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'tool_name'), payload.tool_input, claudeCodeActions, textAt(payload, 'tool_use_id'));
}

function outcomeOf(payload: Fields): ToolOutcome {
  const response = fieldsOf(payload.tool_response);
  if (response.answers) return { ok: true, output: JSON.stringify({ answers: response.answers }) };
  const output =
    [textAt(response, 'stdout'), textAt(response, 'stderr')].filter(Boolean).join('\n') ||
    plainText(payload.tool_response);
  // A command that runs out of time is moved to the background, and reported as a success.
  if (response.backgroundTaskId || fieldsOf(payload.tool_input).run_in_background === true) {
    return { ok: undefined, output, background: true };
  }
  // So is an exit code that the client can explain, such as that of a grep with no match.
  return { ok: !response.interrupted && !response.returnCodeInterpretation, output };
}

function durationOf({ duration_ms: ms }: Fields): Pick<ToolOutcome, 'ms'> {
  return typeof ms === 'number' ? { ms } : {};
}

/** Of the tasks in the background, all but shells are agents. */
function helpedOf({ background_tasks: tasks }: Fields): { helped?: boolean } {
  if (!Array.isArray(tasks)) return {};
  return { helped: tasks.map(fieldsOf).some(({ type, status }) => type !== 'shell' && status === 'running') };
}

function decode(request: HookRequest): HookCall | undefined {
  const guest = GUESTS.find(({ sent }) => sent(request))?.adapter;
  if (guest) {
    const call = guest.decode(request);
    return call && { ...call, sender: guest.name };
  }
  const payload = payloadOf(request);
  const envelope = envelopeOf(request);
  switch (envelope.event) {
    case 'SessionStart':
      return { ...envelope, ...startOf(payload.source) };
    case 'SubagentStart':
      return { ...envelope, phase: 'start', source: 'subagent' };
    case 'UserPromptSubmit':
      return { ...envelope, ...promptOf(textAt(payload, 'prompt')) };
    case 'PreToolUse':
      return { ...envelope, phase: 'before', ...toolOf(payload) };
    case 'PostToolUse':
      return { ...envelope, phase: 'after', ...toolOf(payload), ...outcomeOf(payload), ...durationOf(payload) };
    case 'PostToolUseFailure':
      return { ...envelope, phase: 'after', ...toolOf(payload), ok: false, output: textAt(payload, 'error') ?? '' };
    case 'SubagentStop':
    case 'Stop':
      // Compaction runs as a subagent without a type, and its summary is nobody's reply.
      if (envelope.event === 'SubagentStop' && payload.agent_type === '') return undefined;
      return { ...envelope, phase: 'stop', ...helpedOf(payload), reply: textAt(payload, 'last_assistant_message') };
    default:
      return undefined;
  }
}

function encode(answer: HookAnswer, call: HookCall | undefined): object | undefined {
  const guest = guestOf(call);
  if (guest) return guest.encode(answer, call);
  const systemMessage = answer.notice;
  if (!call) return compact({ systemMessage });
  if (call.phase === 'stop') return compact({ ...stopFields(answer), systemMessage });
  if (call.phase === 'prompt' && answer.decision)
    return compact({ decision: 'block', reason: answer.decision.reason, systemMessage });
  const hookSpecificOutput = hookSpecific(call.event, {
    permissionDecision: answer.decision?.kind,
    permissionDecisionReason: answer.decision?.reason,
    additionalContext: answer.context,
  });
  return compact({ hookSpecificOutput, systemMessage });
}

export const claudeCodeAdapter: HostAdapter = {
  name: 'claude-code',
  questionTools: ['AskUserQuestion', ...GUESTS.flatMap(({ adapter }) => adapter.questionTools ?? [])],
  decode,
  canAsk: (call) => guestOf(call)?.canAsk(call) ?? true,
  canTell: (call) => guestOf(call)?.canTell(call) ?? call.phase !== 'stop',
  // Of the three senders, only Copilot names a transcript in place of the reply.
  lastReply: copilotAdapter.lastReply,
  encode,
};
