import { relayed } from '../answers.js';
import { HOOK_TIMEOUT_SECONDS, type HooksWiring } from '../install.js';

export const qwenWiring: HooksWiring = {
  kind: 'hooks',
  shared: '.qwen/settings.json',
  user: 'settings.json',
  events: [
    { name: 'SessionStart', phase: 'start' },
    { name: 'SubagentStart', phase: 'start' },
    { name: 'UserPromptSubmit', phase: 'prompt' },
    { name: 'PreToolUse', phase: 'before' },
    { name: 'PostToolUse', phase: 'after' },
    { name: 'PostToolUseFailure', phase: 'after' },
    { name: 'Stop', phase: 'stop' },
    { name: 'SubagentStop', phase: 'stop' },
  ],
  tolerates: ['comments'],
  grouped: true,
  // On Windows it would otherwise take cmd.exe.
  handler: ({ posix }) => ({
    name: 'scars',
    type: 'command',
    command: posix,
    shell: 'bash',
    timeout: HOOK_TIMEOUT_SECONDS,
  }),
  // It shows a system message only at the end of a turn.
  notice: (message, hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: relayed(message) } }),
  probe: (cwd, command) => ({
    session_id: 'probe',
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'run_shell_command',
    tool_input: { command },
  }),
  switchedOff: (settings) => (settings.disableAllHooks === true ? '"disableAllHooks": true' : undefined),
};
