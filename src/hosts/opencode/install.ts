import type { PluginWiring } from '../install.js';

const PROBE = `
const source = require('node:fs').readFileSync(0).toString('base64');
import('data:text/javascript;base64,' + source)
  .then(({ Scars }) => Scars({ client: {}, directory: process.cwd() }))
  .then((hooks) => hooks['tool.execute.before']({ tool: 'bash', sessionID: 'probe' }, { args: { command: 'true' } }))
  .catch((error) => console.log(error.message));`;

export const opencodeWiring: PluginWiring = {
  kind: 'plugin',
  source: 'opencode-plugin.js',
  shared: '.opencode/plugins/scars.js',
  user: 'plugins/scars.js',
  probe: PROBE,
};
