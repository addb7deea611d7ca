// https://developers.openai.com/codex/hooks
import { inPowerShellOnWindows } from '../actions.js';
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall } from '../adapter.js';
import { compact, hookSpecific, paragraphs, stopFields } from '../answers.js';
import { envelopeOf, type Fields, payloadOf, plainText, promptOf, startOf, textAt, toolCall } from '../payload.js';
import { codexActions } from './tools.js';

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'tool_name'), payload.tool_input, codexActions, textAt(payload, 'tool_use_id'));
}

function decode(request: HookRequest): HookCall | undefined {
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
    case 'PostToolUse': {
      // A command comes back without its exit code. A patch that does not apply does not come back at all.
      const ok = payload.tool_name === 'apply_patch' ? true : undefined;
      return { ...envelope, phase: 'after', ...toolOf(payload), ok, output: plainText(payload.tool_response) };
    }
    case 'SubagentStop':
    case 'Stop':
      return { ...envelope, phase: 'stop', reply: textAt(payload, 'last_assistant_message') };
    default:
      return undefined;
  }
}

// One key that Codex does not know voids the whole answer, and the tool runs.
function encode(answer: HookAnswer, call: HookCall | undefined): object | undefined {
  const systemMessage = answer.notice;
  if (!call) return compact({ systemMessage });
  if (call.phase === 'stop') return compact({ ...stopFields(answer), systemMessage });
  if (call.phase === 'prompt' && answer.decision)
    return compact({ decision: 'block', reason: answer.decision.reason, systemMessage });
  const reason = answer.decision?.reason;
  const hookSpecificOutput = hookSpecific(call.event, {
    permissionDecision: reason && 'deny',
    permissionDecisionReason: reason,
    // In code mode a denial is an exception in the model's script, which may swallow it. Context always arrives.
    additionalContext: paragraphs(reason, answer.context),
  });
  return compact({ hookSpecificOutput, systemMessage });
}

export const codexAdapter: HostAdapter = {
  name: 'codex',
  questionTools: ['request_user_input'],
  decode: (request) => inPowerShellOnWindows(decode(request)),
  canAsk: () => false,
  canTell: (call) => call.phase !== 'stop',
  encode,
};
