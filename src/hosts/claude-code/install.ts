import { relayed } from '../answers.js';
import { HOOK_TIMEOUT_SECONDS, type HooksWiring } from '../install.js';
import { type Fields, fieldsOf } from '../payload.js';

function fault({ hooks }: Fields): string | undefined {
  const groups = fieldsOf(hooks).PreToolUse;
  const isValid = (group: unknown): boolean => {
    const handlers = fieldsOf(group).hooks;
    return Array.isArray(handlers) && handlers.every((handler) => fieldsOf(handler).type);
  };
  if (!Array.isArray(groups) || groups.every(isValid)) return undefined;
  return 'an entry under PreToolUse is not of the form { "hooks": [{ "type": "command", "command": "..." }] }';
}

function switchedOff({ disableAllHooks, env }: Fields): string | undefined {
  if (disableAllHooks === true) return '"disableAllHooks": true';
  return fieldsOf(env).SCARS === 'off' ? '"SCARS": "off" under "env"' : undefined;
}

function enablesPlugin({ enabledPlugins }: Fields): boolean | undefined {
  const entry = Object.entries(fieldsOf(enabledPlugins)).find(([name]) => name.startsWith('scars@'));
  return entry && entry[1] === true;
}

export const claudeCodeWiring: HooksWiring = {
  kind: 'hooks',
  shared: '.claude/settings.json',
  local: '.claude/settings.local.json',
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
  tolerates: ['byte order mark'],
  grouped: true,
  // On Windows the client runs hooks in Git Bash, and without it in PowerShell.
  // It quotes a hook's command to the model, unless the hook has a status message.
  handler: ({ either }) => ({
    type: 'command',
    command: either,
    statusMessage: 'scars',
    timeout: HOOK_TIMEOUT_SECONDS,
  }),
  projectVariable: 'CLAUDE_PROJECT_DIR',
  // Copilot runs these hooks too and shows no system message. Only it reads context at the top level.
  notice: (systemMessage, event) => ({
    systemMessage,
    additionalContext: event === 'SessionStart' ? relayed(systemMessage) : undefined,
  }),
  probe: (cwd, command) => ({
    session_id: 'probe',
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
  }),
  fault,
  switchedOff,
  enablesPlugin,
};
