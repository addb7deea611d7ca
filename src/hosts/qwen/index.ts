import { type Environment, userHome } from '../../project/home.js';
import { resolve } from '../../syntax/paths.js';
import { renamedContextFiles } from '../gemini/context-files.js';
import type { Host } from '../host.js';
import { qwenWiring } from './install.js';
import { qwenTranscripts } from './transcript.js';

export const qwen = {
  name: 'qwen',
  title: 'Qwen Code',
  program: 'qwen',
  signs: ['.qwen', 'QWEN.md'],
  home: (env: Environment) => resolve(userHome(env), env.QWEN_HOME?.replace(/^~/, '.') || '.qwen'),
  worktrees: ['.qwen/worktrees'],
  skills: ['.agents/skills', '.qwen/skills'],
  instructions: {
    usual: 'QWEN.md',
    groups: [['QWEN.md', 'AGENTS.md']],
    configured: renamedContextFiles('.qwen'),
    others: [],
    ruleFolders: [{ folder: '.qwen/rules', endings: ['.md'] }],
    personal: ['QWEN.md'],
  },
  wiring: qwenWiring,
  advice: "Start it in the project's root, and trust the folder if it asks. On Windows its hooks need Git Bash.",
  transcripts: qwenTranscripts,
  model: undefined,
} as const satisfies Host;
