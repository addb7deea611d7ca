import type { LintWiring } from '../install.js';

const LANGUAGES: Record<string, string> = {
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

export const aiderWiring: LintWiring = {
  kind: 'lint',
  shared: '.aider.conf.yml',
  key: 'lint-cmd',
  languages: LANGUAGES,
};
