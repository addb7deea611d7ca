import { userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import { HOOK_TIMEOUT_SECONDS, type HostInstall } from '../install.js';
import { shownToUser } from './protocol.js';

export const copilotInstall: HostInstall = {
  name: 'copilot',
  title: 'Copilot CLI',
  signs: ['.github/hooks', '.github/copilot', '.github/copilot-instructions.md'],
  program: 'copilot',
  home: (env) => (env.COPILOT_HOME ? resolve(userHome(env), env.COPILOT_HOME) : join(userHome(env), '.copilot')),
  wiring: {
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
    // Any exit code but 0 blocks the tool.
    handler: ({ posix, plain }) => ({
      type: 'command',
      bash: posix,
      powershell: `try { ${plain} } catch {}; exit 0`,
      timeoutSec: HOOK_TIMEOUT_SECONDS,
    }),
    version: 1,
    namesEvent: true,
    notice: shownToUser,
    probe: (cwd, command) => ({ sessionId: 'probe', cwd, toolName: 'bash', toolArgs: { command } }),
    switchedOff: (settings) => (settings.disableAllHooks === true ? '"disableAllHooks": true' : undefined),
  },
  skills: ['.agents/skills', '.claude/skills', '.github/skills'],
  instructions: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'],
  advice:
    "Trust the project's root when it asks, or pass --trust-folder with -p from there. Until then it runs no project hook.",
};
