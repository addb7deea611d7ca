import { toPosix } from '../../syntax/paths.js';
import { readToml, tomlValue } from '../../syntax/toml.js';
import { hookSpecific, relayed } from '../answers.js';
import { HOOK_TIMEOUT_SECONDS, type HooksWiring } from '../install.js';
import { type Fields, fieldsOf } from '../payload.js';

function fault(settings: Fields): string | undefined {
  const stray = Object.keys(settings).find((key) => key !== 'hooks' && key !== 'description');
  return stray && `only "hooks" and "description" may stand at the top, and it has "${stray}"`;
}

/** An approval is kept under `FILE:EVENT:GROUP:HANDLER`. */
function isApproved(config: string, settingsFile: string): boolean {
  const approved = Object.keys(fieldsOf(tomlValue(readToml(config), 'hooks', 'state')));
  return approved.some((key) => toPosix(key).startsWith(`${settingsFile}:pre_tool_use:`));
}

export const codexWiring: HooksWiring = {
  kind: 'hooks',
  shared: '.codex/hooks.json',
  user: 'hooks.json',
  events: [
    { name: 'SessionStart', phase: 'start' },
    { name: 'SubagentStart', phase: 'start' },
    { name: 'UserPromptSubmit', phase: 'prompt' },
    { name: 'PreToolUse', phase: 'before' },
    { name: 'PostToolUse', phase: 'after' },
    { name: 'Stop', phase: 'stop' },
    { name: 'SubagentStop', phase: 'stop' },
  ],
  tolerates: [],
  grouped: true,
  handler: ({ posix, powershell }) => ({
    type: 'command',
    command: posix,
    commandWindows: powershell,
    timeout: HOOK_TIMEOUT_SECONDS,
  }),
  anyShell: true,
  // `codex exec` shows no system message.
  notice: (systemMessage, event) => ({
    systemMessage,
    hookSpecificOutput: hookSpecific(event, { additionalContext: relayed(systemMessage) }),
  }),
  probe: (cwd, command) => ({
    session_id: 'probe',
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
  }),
  approval: { file: 'config.toml', covers: isApproved },
  fault,
};
