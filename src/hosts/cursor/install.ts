import { relayed } from '../answers.js';
import { HOOK_TIMEOUT_SECONDS, type HooksWiring } from '../install.js';

export const cursorWiring: HooksWiring = {
  kind: 'hooks',
  shared: '.cursor/hooks.json',
  user: 'hooks.json',
  events: [
    { name: 'sessionStart', phase: 'start' },
    { name: 'beforeSubmitPrompt', phase: 'prompt' },
    { name: 'preToolUse', phase: 'before' },
    { name: 'postToolUse', phase: 'after' },
    { name: 'postToolUseFailure', phase: 'after' },
    { name: 'stop', phase: 'stop' },
  ],
  grouped: false,
  handler: ({ either }) => ({ command: either, timeout: HOOK_TIMEOUT_SECONDS }),
  version: 1,
  anyShell: true,
  pipesPayload: true,
  notice: (message) => ({ additional_context: relayed(message) }),
  blocksOnNotice: true,
  probe: (cwd, command) => ({
    conversation_id: 'probe',
    cwd,
    hook_event_name: 'preToolUse',
    tool_name: 'Shell',
    tool_input: { command },
  }),
};
