import { type Environment, userHome } from '../../project/home.js';
import { join } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { aiderWiring } from './install.js';
import { aiderTranscripts } from './transcript.js';

export const aider = {
  name: 'aider',
  title: 'Aider',
  program: undefined,
  signs: ['.aider.conf.yml', '.aider.chat.history.md'],
  home: (env: Environment) => join(userHome(env), '.aider'),
  worktrees: [],
  skills: [],
  instructions: {
    usual: 'CONVENTIONS.md',
    groups: [],
    others: ['CONVENTIONS.md'],
    ruleFolders: [],
    personal: [],
  },
  wiring: aiderWiring,
  advice:
    'It has no hooks, so scars runs as its linter after each edit: answer yes to "Attempt to fix lint errors?". Commands are not checked.',
  transcripts: aiderTranscripts,
  model: undefined,
} as const satisfies Host;
