// https://qwenlm.github.io/qwen-code-docs/en/users/features/hooks
import type { HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { claudeStyleAnswer } from '../answers.js';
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
import { qwenActions } from './tools.js';

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'tool_name'), payload.tool_input, qwenActions, textAt(payload, 'tool_use_id'));
}

function outcomeOf(payload: Fields): ToolOutcome {
  const output = plainText(fieldsOf(payload.tool_response).llmContent);
  if (payload.tool_name !== 'run_shell_command') return { ok: true, output };
  if (fieldsOf(payload.tool_input).is_background === true) return { ok: undefined, output, background: true };
  const code = exitCodeIn(output);
  return { ok: code === undefined ? undefined : code === 0, output };
}

/** The client's own lines follow the command's output, so the last one counts. */
export function exitCodeIn(output: string): number | undefined {
  const code = /^\nExit Code: (-?\d+)/.exec(output.slice(output.lastIndexOf('\nExit Code: ')))?.[1];
  return code === undefined ? undefined : Number(code);
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  const envelope = envelopeOf(request);
  switch (envelope.event) {
    case 'SessionStart':
      return { ...envelope, ...startOf(payload.source) };
    case 'SubagentStart':
      return { ...envelope, phase: 'start', source: 'subagent' };
    case 'UserPromptSubmit': {
      // The event also comes, without any text, each time that the results of tools go to the model.
      const text = textAt(payload, 'prompt')?.trim() ? textAt(payload, 'submitted_prompt', 'prompt') : undefined;
      return text === undefined ? undefined : { ...envelope, ...promptOf(text) };
    }
    case 'PreToolUse':
      return { ...envelope, phase: 'before', ...toolOf(payload) };
    case 'PostToolUse':
      return { ...envelope, phase: 'after', ...toolOf(payload), ...outcomeOf(payload) };
    case 'PostToolUseFailure':
      return { ...envelope, phase: 'after', ...toolOf(payload), ok: false, output: textAt(payload, 'error') ?? '' };
    case 'SubagentStop':
    case 'Stop':
      return { ...envelope, phase: 'stop', reply: textAt(payload, 'last_assistant_message') };
    default:
      return undefined;
  }
}

export const qwenAdapter: HostAdapter = {
  name: 'qwen',
  questionTools: ['ask_user_question'],
  decode,
  canAsk: () => true,
  canTell: (call) => call.phase !== 'stop' && call.phase !== 'before',
  canNotify: (call) => call.phase === 'stop',
  encode: claudeStyleAnswer,
};
