// https://pi.dev/docs/latest/extensions
// Pi runs extensions and not commands. Ours sends each event as { event, session, cwd, model, reply },
// and acts on the answer { deny, ask, sendBack, context, notice }.
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall } from '../adapter.js';
import { compact, paragraphs } from '../answers.js';
import {
  type Fields,
  fieldsOf,
  folderOf,
  payloadOf,
  plainText,
  promptOf,
  required,
  startOf,
  textAt,
  toolCall,
} from '../payload.js';
import { piActions } from './tools.js';

const ANSWER_KEYS = { deny: 'deny', ask: 'ask', 'send-back': 'sendBack' };

function toolOf(event: Fields): ToolCall {
  return toolCall(textAt(event, 'toolName'), event.input, piActions, textAt(event, 'toolCallId'));
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  const event = fieldsOf(payload.event);
  const envelope = {
    event: required(textAt(event, 'type') ?? request.event, '"event.type"'),
    session: textAt(payload, 'session') ?? '',
    cwd: folderOf(request, textAt(payload, 'cwd')),
    model: textAt(payload, 'model'),
  };
  switch (envelope.event) {
    case 'session_start':
      return { ...envelope, ...startOf(event.reason === 'reload' ? 'resume' : event.reason) };
    case 'session_compact':
      return { ...envelope, ...startOf('compact') };
    case 'input': {
      const prompt = promptOf(textAt(event, 'text'));
      return { ...envelope, ...prompt, typed: prompt.typed && event.source !== 'extension' };
    }
    case 'tool_call':
      return { ...envelope, phase: 'before', ...toolOf(event) };
    case 'tool_result':
      return { ...envelope, phase: 'after', ...toolOf(event), ok: !event.isError, output: plainText(event.content) };
    case 'agent_before_settle':
      return { ...envelope, phase: 'stop', reply: textAt(payload, 'reply') };
    default:
      return undefined;
  }
}

function encode({ decision, context, notice }: HookAnswer, call: HookCall | undefined): object | undefined {
  if (decision) return compact({ [ANSWER_KEYS[decision.kind]]: paragraphs(decision.reason, context), notice });
  return compact({ context: call?.phase === 'stop' ? undefined : context, notice });
}

export const piAdapter: HostAdapter = {
  name: 'pi',
  decode,
  // With nobody to ask, the extension refuses.
  canAsk: () => true,
  // The extension holds context back until the next tool result or prompt.
  canTell: (call) => call.phase !== 'stop',
  encode,
};
