import { type Environment, userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { claudeCodeWiring } from './install.js';
import { claudeCodeModel } from './model.js';
import { claudeCodeTranscripts } from './transcript.js';

export const claudeCode = {
  name: 'claude-code',
  title: 'Claude Code',
  program: 'claude',
  signs: ['.claude', 'CLAUDE.md'],
  home: (env: Environment) =>
    env.CLAUDE_CONFIG_DIR ? resolve(userHome(env), env.CLAUDE_CONFIG_DIR) : join(userHome(env), '.claude'),
  worktrees: ['.claude/worktrees'],
  skills: ['.claude/skills'],
  instructions: {
    usual: 'CLAUDE.md',
    groups: [
      ['CLAUDE.md', '.claude/CLAUDE.md'],
      ['AGENTS.md', '.claude/AGENTS.md'],
    ],
    others: [],
    ruleFolders: [{ folder: '.claude/rules', endings: ['.md', '.mdc'] }],
    personal: ['CLAUDE.md'],
  },
  wiring: claudeCodeWiring,
  advice: "Start it in the project's root: from a subfolder it does not read the project's .claude/settings.json.",
  transcripts: claudeCodeTranscripts,
  model: claudeCodeModel,
} as const satisfies Host;
