import { HOOK_TIMEOUT_SECONDS, type HooksWiring } from '../install.js';
import { shownToUser } from './protocol.js';

export const copilotWiring: HooksWiring = {
  kind: 'hooks',
  shared: '.github/hooks/scars.json',
  user: 'hooks/scars.json',
  events: [
    { name: 'sessionStart', phase: 'start' },
    { name: 'userPromptSubmitted', phase: 'prompt' },
    { name: 'preToolUse', phase: 'before' },
    { name: 'postToolUse', phase: 'after' },
    { name: 'postToolUseFailure', phase: 'after' },
    { name: 'agentStop', phase: 'stop' },
    { name: 'subagentStop', phase: 'stop' },
  ],
  tolerates: [],
  grouped: false,
  handler: ({ posix, powershell }) => ({
    type: 'command',
    bash: posix,
    powershell,
    timeoutSec: HOOK_TIMEOUT_SECONDS,
  }),
  version: 1,
  namesEvent: true,
  notice: shownToUser,
  probe: (cwd, command) => ({ sessionId: 'probe', cwd, toolName: 'bash', toolArgs: { command } }),
  switchedOff: (settings) => (settings.disableAllHooks === true ? '"disableAllHooks": true' : undefined),
};
