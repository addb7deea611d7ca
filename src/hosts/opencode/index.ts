import { type Environment, userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { opencodeWiring } from './install.js';
import { opencodeTranscripts } from './transcript.js';

export const opencode = {
  name: 'opencode',
  title: 'OpenCode',
  program: 'opencode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  home: (env: Environment) => join(resolve(userHome(env), env.XDG_CONFIG_HOME || '.config'), 'opencode'),
  worktrees: [],
  skills: ['.agents/skills', '.claude/skills', '.opencode/skills'],
  instructions: {
    usual: 'AGENTS.md',
    groups: [['AGENTS.md'], ['CLAUDE.md'], ['CONTEXT.md']],
    others: [],
    ruleFolders: [],
    personal: ['AGENTS.md'],
  },
  wiring: opencodeWiring,
  advice:
    'Restart it to load the plugin. `opencode run` ends before an agent can be sent back, so keep `scars check` in CI.',
  transcripts: opencodeTranscripts,
  model: undefined,
} as const satisfies Host;
