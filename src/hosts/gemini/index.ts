import { parse } from 'jsonc-parser';
import { type Environment, userHome } from '../../project/home.js';
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { join, resolve } from '../../syntax/paths.js';
import type { Host } from '../host.js';
import { fieldsOf, markdownNames } from '../payload.js';
import { geminiWiring } from './install.js';
import { geminiTranscripts } from './transcript.js';

function renamedFiles(project: Project, home: string): string[][] | undefined {
  const names = [join(project.root, '.gemini'), home]
    .map((folder) => fieldsOf(parse(tryReadInside(project, join(folder, 'settings.json')) ?? '')))
    .map(({ context }) => fieldsOf(context).fileName)
    .find(Boolean);
  return names ? [markdownNames(names)] : undefined;
}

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
    configured: renamedFiles,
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
