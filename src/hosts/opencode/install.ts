import { userHome } from '../../project/home.js';
import { join, resolve } from '../../syntax/paths.js';
import type { HostInstall } from '../install.js';

export const opencodeInstall: HostInstall = {
  name: 'opencode',
  title: 'OpenCode',
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
  program: 'opencode',
  home: (env) => join(resolve(userHome(env), env.XDG_CONFIG_HOME || '.config'), 'opencode'),
  wiring: {
    kind: 'plugin',
    source: 'opencode-plugin.js',
    shared: '.opencode/plugins/scars.js',
    user: 'plugins/scars.js',
  },
  skills: ['.agents/skills', '.claude/skills', '.opencode/skills'],
  instructions: ['AGENTS.md'],
  advice:
    'Restart it to load the plugin. `opencode run` ends before an agent can be sent back, so keep `scars check` in CI.',
};
