// https://code.claude.com/docs/en/hooks
import type { HookCall, HookRequest, HostAdapter, ToolCall, ToolOutcome } from '../adapter.js';
import { claudeStyleAnswer } from '../answers.js';
import { copilotGuest } from '../copilot/protocol.js';
import { cursorGuest } from '../cursor/protocol.js';
import { withGuests } from '../guests.js';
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
import { vscodeGuest } from '../vscode/protocol.js';
import { claudeCodeActions } from './tools.js';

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

export const claudeCodeAdapter: HostAdapter = withGuests(
  {
    name: 'claude-code',
    questionTools: ['AskUserQuestion'],
    decode,
    canAsk: () => true,
    canTell: (call) => call.phase !== 'stop',
    encode: claudeStyleAnswer,
  },
  [cursorGuest, vscodeGuest, copilotGuest],
);
