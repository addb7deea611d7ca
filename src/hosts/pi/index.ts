import { type Environment, userHome } from '../../project/home.js';
import { resolve } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { piWiring } from './install.js';
import { piTranscripts } from './transcript.js';

export const pi = {
  name: 'pi',
  title: 'Pi',
  program: 'pi',
  signs: ['.pi'],
  home: (env: Environment) => resolve(userHome(env), env.PI_CODING_AGENT_DIR?.replace(/^~/, '.') || '.pi/agent'),
  worktrees: [],
  skills: ['.agents/skills', '.pi/skills'],
  instructions: {
    usual: 'AGENTS.md',
    groups: [['AGENTS.override.md'], ['AGENTS.md'], ['CLAUDE.md']],
    choosesInEachFolder: true,
    others: [],
    ruleFolders: [],
    personal: ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md', 'AGENTS.md'],
  },
  wiring: piWiring,
  advice:
    "Start it in the project's root and trust the project, or pass --approve with -p. Until then it loads no extension of the project's.",
  transcripts: piTranscripts,
  model: undefined,
} as const satisfies Host;
