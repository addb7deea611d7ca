// https://opencode.ai/docs/plugins
// OpenCode runs plugins and not commands. Ours sends each callback's two arguments as { hook, input, output, cwd },
// and acts on the answer { deny, sendBack, context, notice }.
import type { HookAnswer, HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { compact, paragraphs } from '../answers.js';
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
} from '../payload.js';
import { opencodeActions } from './tools.js';

function toolOf(input: Fields, args: unknown): ToolCall {
  return toolCall(textAt(input, 'tool'), args, opencodeActions, textAt(input, 'callID'));
}

function outcomeOf(input: Fields, result: Fields): ToolOutcome {
  const output = textAt(result, 'output') ?? '';
  if (input.tool !== 'bash') return { ok: true, output };
  const { exit } = fieldsOf(result.metadata);
  return { ok: exit === undefined ? undefined : exit === 0, output };
}

function typedText(parts: unknown): string {
  return Array.isArray(parts) ? plainText(parts.filter((part) => !fieldsOf(part).synthetic)) : '';
}

function decode(request: HookRequest): HookCall | undefined {
  const payload = payloadOf(request);
  const [input, output] = [fieldsOf(payload.input), fieldsOf(payload.output)];
  const own = textAt(input, 'sessionID') ?? textAt(input.properties, 'sessionID') ?? '';
  // A subagent has a session of its own.
  const parent = textAt(payload, 'parent');
  const envelope = {
    event: required(textAt(payload, 'hook') ?? request.event, '"hook"'),
    session: parent ?? own,
    agent: parent && own,
    cwd: folderOf(request, textAt(payload, 'cwd')),
    model: textAt(input.model, 'modelID'),
  };
  switch (envelope.event) {
    case 'chat.message': {
      if (parent) return { ...envelope, phase: 'start', source: 'subagent' };
      const prompt = promptOf(typedText(output.parts));
      return { ...envelope, ...prompt, typed: prompt.typed && prompt.text !== '' };
    }
    case 'event.session.compacted':
      return { ...envelope, phase: 'start', source: 'compact' };
    case 'tool.execute.before':
      return { ...envelope, phase: 'before', ...toolOf(input, output.args) };
    case 'tool.execute.after':
      return { ...envelope, phase: 'after', ...toolOf(input, input.args), ...outcomeOf(input, output) };
    case 'event.session.idle':
      return { ...envelope, phase: 'stop', reply: textAt(payload, 'reply') };
    default:
      return undefined;
  }
}

function encode({ decision, context, notice }: HookAnswer, call: HookCall | undefined): object | undefined {
  if (!decision || call?.phase === 'prompt')
    return compact({ context: call?.phase === 'stop' ? undefined : context, notice });
  return compact({
    [decision.kind === 'send-back' ? 'sendBack' : 'deny']: paragraphs(decision.reason, context),
    notice,
  });
}

export const opencodeAdapter: HostAdapter = {
  name: 'opencode',
  questionTools: ['question'],
  decode,
  canAsk: () => false,
  // The plugin holds context back until the next tool result or prompt.
  canTell: (call) => call.phase !== 'stop',
  encode,
};
