import { type Environment, userHome } from '../../project/home.js';
import { join } from '../../syntax/paths.js';
import type { Host } from '../host.js';

export const continueDev = {
  name: 'continue',
  title: 'Continue',
  program: undefined,
  signs: ['.continue'],
  home: (env: Environment) => join(userHome(env), '.continue'),
  worktrees: [],
  skills: ['.continue/skills', '.claude/skills'],
  instructions: {
    usual: 'AGENTS.md',
    groups: [['AGENTS.md'], ['AGENT.md'], ['CLAUDE.md']],
    others: [],
    ruleFolders: [],
    personal: [],
  },
  wiring: { kind: 'rules', source: 'continue-rule.md', shared: '.continue/rules/scars.md', user: 'rules/scars.md' },
  advice: 'It runs no hooks, so its rule is only advice. `scars init --git` holds its commits to the scars.',
  transcripts: undefined,
  model: undefined,
} as const satisfies Host;
