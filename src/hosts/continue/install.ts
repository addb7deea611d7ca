import { userHome } from '../../project/home.js';
import { join } from '../../syntax/paths.js';
import type { HostInstall } from '../install.js';

export const continueInstall: HostInstall = {
  name: 'continue',
  title: 'Continue',
  signs: ['.continue'],
  home: (env) => join(userHome(env), '.continue'),
  wiring: { kind: 'rules', source: 'continue-rule.md', shared: '.continue/rules/scars.md', user: 'rules/scars.md' },
  skills: ['.continue/skills', '.claude/skills'],
  instructions: ['AGENTS.md', 'CLAUDE.md'],
  advice: 'It runs no hooks, so its rule is only advice. `scars init --git` holds its commits to the scars.',
};
