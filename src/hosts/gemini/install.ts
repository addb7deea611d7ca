import { HOOK_TIMEOUT_SECONDS, type HooksWiring } from '../install.js';
import { type Fields, fieldsOf } from '../payload.js';

function switchedOff({ hooksConfig }: Fields): string | undefined {
  const { enabled, disabled } = fieldsOf(hooksConfig);
  if (enabled === false) return '"enabled": false under "hooksConfig"';
  return Array.isArray(disabled) && disabled.includes('scars') ? '"scars" under "hooksConfig.disabled"' : undefined;
}

export const geminiWiring: HooksWiring = {
  kind: 'hooks',
  shared: '.gemini/settings.json',
  user: 'settings.json',
  events: [
    { name: 'SessionStart', phase: 'start' },
    { name: 'BeforeAgent', phase: 'prompt' },
    { name: 'BeforeTool', phase: 'before' },
    { name: 'AfterTool', phase: 'after' },
    { name: 'AfterAgent', phase: 'stop' },
  ],
  tolerates: ['comments'],
  grouped: true,
  handler: ({ either }) => ({
    name: 'scars',
    type: 'command',
    command: either,
    timeout: HOOK_TIMEOUT_SECONDS * 1000,
  }),
  notice: (systemMessage) => ({ systemMessage }),
  probe: (cwd, command) => ({
    session_id: 'probe',
    cwd,
    hook_event_name: 'BeforeTool',
    tool_name: 'run_shell_command',
    tool_input: { command },
  }),
  switchedOff,
};
