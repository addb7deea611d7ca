// https://geminicli.com/docs/hooks/reference
import { inPowerShellOnWindows } from '../actions.js';
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { compact, hookSpecific, paragraphs, stopFields } from '../answers.js';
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
import { geminiActions } from './tools.js';

/** Gemini's own lines about a command end its output, within this many characters. */
const ENDING_CHARS = 300;

function toolOf(payload: Fields): ToolCall {
  return toolCall(textAt(payload, 'tool_name'), payload.tool_input, geminiActions);
}

function outcomeOf(payload: Fields): ToolOutcome {
  const response = fieldsOf(payload.tool_response);
  const output = plainText(response.llmContent);
  if (response.error) return { ok: false, output };
  if (payload.tool_name !== 'run_shell_command') return { ok: true, output };
  if (fieldsOf(payload.tool_input).is_background === true) return { ok: undefined, output, background: true };
  // A failed command is no error: only the last lines of its text say how it ended.
  const failed =
    /^(?:Exit Code: [1-9-]|Signal: (?!\(none\)))/m.test(output.slice(-ENDING_CHARS)) ||
    /^(?:<\w+>\s*)?Command was (?:automatically )?cancelled/.test(output);
  return { ok: !failed, output };
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  const envelope = envelopeOf(request);
  switch (envelope.event) {
    case 'SessionStart':
      return { ...envelope, ...startOf(payload.source) };
    case 'BeforeAgent':
      return { ...envelope, ...promptOf(textAt(payload, 'prompt')) };
    case 'BeforeTool':
      return { ...envelope, phase: 'before', ...toolOf(payload) };
    case 'AfterTool':
      return { ...envelope, phase: 'after', ...toolOf(payload), ...outcomeOf(payload) };
    case 'AfterAgent':
      return { ...envelope, phase: 'stop', reply: textAt(payload, 'prompt_response') };
    default:
      return undefined;
  }
}

function encode(answer: HookAnswer, call: HookCall | undefined): object | undefined {
  const { decision, context, notice: systemMessage } = answer;
  if (!call) return compact({ systemMessage });
  if (call.phase === 'stop') return compact({ ...stopFields(answer), systemMessage });
  if (decision) return compact({ decision: 'deny', reason: paragraphs(decision.reason, context), systemMessage });
  return compact({ hookSpecificOutput: hookSpecific(call.event, { additionalContext: context }), systemMessage });
}

export const geminiAdapter: HostAdapter = {
  name: 'gemini',
  questionTools: ['ask_user'],
  decode: (request) => inPowerShellOnWindows(decode(request)),
  // Under `gemini -p` an ask ends the whole run without a word, and a hook cannot tell that it is under `-p`.
  canAsk: () => false,
  // Context at the start of a session is put in front of the prompt, where it stops a /command from expanding.
  canTell: (call) => call.phase === 'prompt' || call.phase === 'after',
  encode,
};
