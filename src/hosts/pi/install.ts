import type { PluginWiring } from '../install.js';

const PROBE = `
const source = require('node:fs').readFileSync(0).toString('base64');
const handlers = {};
const context = { cwd: process.cwd(), sessionManager: { getSessionId: () => 'probe' } };
import('data:text/javascript;base64,' + source)
  .then((extension) => extension.default({ on: (name, handler) => (handlers[name] = handler) }))
  .then(() => handlers.tool_call({ type: 'tool_call', toolName: 'bash', input: { command: 'true' } }, context))
  .then((answer) => console.log(answer?.reason ?? ''));`;

export const piWiring: PluginWiring = {
  kind: 'plugin',
  source: 'pi-extension.js',
  shared: '.pi/extensions/scars.js',
  user: 'extensions/scars.js',
  probe: PROBE,
};
