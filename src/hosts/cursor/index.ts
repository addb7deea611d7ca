import { type Environment, userHome } from '../../project/home.js';
import { join } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { cursorWiring } from './install.js';
import { cursorTranscripts } from './transcript.js';

export const cursor = {
  name: 'cursor',
  title: 'Cursor',
  program: 'cursor-agent',
  signs: ['.cursor', '.cursorrules'],
  home: (env: Environment) => join(userHome(env), '.cursor'),
  worktrees: [],
  skills: ['.agents/skills', '.claude/skills', '.cursor/skills'],
  instructions: {
    usual: 'AGENTS.md',
    groups: [['AGENTS.md']],
    others: ['.cursorrules'],
    ruleFolders: [{ folder: '.cursor/rules', endings: ['.md', '.mdc'] }],
    personal: [],
  },
  wiring: cursorWiring,
  advice:
    "Trust the workspace. These hooks follow Cursor's documentation, and have not been tried against the real client.",
  transcripts: cursorTranscripts,
  model: undefined,
} as const satisfies Host;
