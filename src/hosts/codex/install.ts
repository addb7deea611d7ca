import { userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import { hookSpecific, relayed } from '../answers.js';
import { HOOK_TIMEOUT_SECONDS, type HostInstall, onThisPlatform } from '../install.js';
import type { Fields } from '../payload.js';

function fault(settings: Fields): string | undefined {
  const stray = Object.keys(settings).find((key) => key !== 'hooks' && key !== 'description');
  return stray && `only "hooks" and "description" may stand at the top, and it has "${stray}"`;
}

export const codexInstall: HostInstall = {
  name: 'codex',
  title: 'Codex',
  signs: ['.codex'],
  program: 'codex',
  home: (env) => (env.CODEX_HOME ? resolve(userHome(env), env.CODEX_HOME) : join(userHome(env), '.codex')),
  wiring: {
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
    handler: (command) => ({ type: 'command', command: onThisPlatform(command), timeout: HOOK_TIMEOUT_SECONDS }),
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
    approval: {
      file: 'config.toml',
      covers: (record, settingsFile) => record.replace(/\\+/g, '/').includes(`${settingsFile}:pre_tool_use:`),
    },
    fault,
  },
  skills: ['.agents/skills', '.codex/skills'],
  instructions: ['AGENTS.md'],
  advice:
    'Start `codex` here once, trust the folder, and approve the hooks under "Hooks need review". Until then `codex exec` skips them without a word.',
};
