import { type Environment, userHome } from '../../project/home.js';
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { join, resolve } from '../../syntax/paths.js';
import { readToml } from '../../syntax/toml.js';
import type { Host } from '../host.js';
import { markdownNames } from '../payload.js';
import { codexWiring } from './install.js';
import { codexModel } from './model.js';
import { codexTranscripts } from './transcript.js';

const GROUPS = [['AGENTS.override.md'], ['AGENTS.md']];

function withFallbacks(project: Project, home: string): string[][] | undefined {
  const names = [join(project.root, '.codex'), home]
    .map((folder) => readToml(tryReadInside(project, join(folder, 'config.toml')) ?? '').project_doc_fallback_filenames)
    .find(Boolean);
  return names ? [...GROUPS, ...markdownNames(names).map((name) => [name])] : undefined;
}

export const codex = {
  name: 'codex',
  title: 'Codex',
  program: 'codex',
  signs: ['.codex'],
  home: (env: Environment) => (env.CODEX_HOME ? resolve(userHome(env), env.CODEX_HOME) : join(userHome(env), '.codex')),
  worktrees: [],
  skills: ['.agents/skills', '.codex/skills'],
  instructions: {
    usual: 'AGENTS.md',
    groups: GROUPS,
    configured: withFallbacks,
    choosesInEachFolder: true,
    others: [],
    ruleFolders: [],
    personal: ['AGENTS.override.md', 'AGENTS.md'],
  },
  wiring: codexWiring,
  advice:
    'Start `codex` here once, trust the folder, and approve the hooks under "Hooks need review". ' +
    'Until then `codex exec` skips them without a word.',
  transcripts: codexTranscripts,
  model: codexModel,
} as const satisfies Host;
