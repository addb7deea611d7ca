import { type Environment, userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { copilotWiring } from './install.js';
import { copilotTranscripts } from './transcript.js';

export const copilot = {
  name: 'copilot',
  title: 'Copilot CLI',
  program: 'copilot',
  signs: ['.github/hooks', '.github/copilot', '.github/copilot-instructions.md'],
  home: (env: Environment) =>
    env.COPILOT_HOME ? resolve(userHome(env), env.COPILOT_HOME) : join(userHome(env), '.copilot'),
  worktrees: [],
  skills: ['.agents/skills', '.claude/skills', '.github/skills'],
  instructions: {
    usual: 'AGENTS.md',
    groups: [['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md']],
    others: [],
    ruleFolders: [{ folder: '.github/instructions', endings: ['.instructions.md'] }],
    personal: ['copilot-instructions.md'],
  },
  wiring: copilotWiring,
  advice:
    "Trust the project's root when it asks, or pass --trust-folder with -p from there. Until then it runs no project hook.",
  transcripts: copilotTranscripts,
  model: undefined,
} as const satisfies Host;
