import { type Environment, userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { renamedContextFiles } from './context-files.js';
import { geminiWiring } from './install.js';
import { geminiTranscripts } from './transcript.js';

export const gemini = {
  name: 'gemini',
  title: 'Gemini CLI',
  program: 'gemini',
  signs: ['.gemini', 'GEMINI.md'],
  home: (env: Environment) => join(resolve(userHome(env), env.GEMINI_CLI_HOME), '.gemini'),
  worktrees: [],
  skills: ['.agents/skills', '.gemini/skills'],
  instructions: {
    usual: 'GEMINI.md',
    groups: [['GEMINI.md']],
    configured: renamedContextFiles('.gemini'),
    others: [],
    ruleFolders: [],
    personal: ['GEMINI.md'],
  },
  wiring: geminiWiring,
  advice:
    "Trust the folder when it asks, and start it in the project's root: from a subfolder it runs none of the project's hooks.",
  transcripts: geminiTranscripts,
  model: undefined,
} as const satisfies Host;
