import { userHome } from '../../project/home.js';
import { join } from '../../syntax/paths.js';
import type { HostInstall } from '../install.js';

export const aiderInstall: HostInstall = {
  name: 'aider',
  title: 'Aider',
  signs: ['.aider.conf.yml', '.aider.chat.history.md'],
  home: (env) => join(userHome(env), '.aider'),
  wiring: { kind: 'lint', shared: '.aider.conf.yml' },
  skills: [],
  instructions: [],
  advice:
    'It has no hooks, so scars runs as its linter after each edit: answer yes to "Attempt to fix lint errors?". Commands are not checked.',
};

/** Aider's names for languages, by file extension. It has one lint command for each. */
export const AIDER_LANGUAGES: Record<string, string> = {
  '.c': 'c',
  '.cc': 'cpp',
  '.cpp': 'cpp',
  '.go': 'go',
  '.java': 'java',
  '.js': 'javascript',
  '.jsx': 'javascript',
  '.kt': 'kotlin',
  '.mjs': 'javascript',
  '.php': 'php',
  '.py': 'python',
  '.rb': 'ruby',
  '.rs': 'rust',
  '.scala': 'scala',
  '.sh': 'bash',
  '.swift': 'swift',
  '.ts': 'typescript',
  '.tsx': 'typescript',
};
