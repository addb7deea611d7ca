import type { HostHook } from '../host.js';
import { piAdapter } from './protocol.js';

export const piHook: HostHook = {
  adapter: piAdapter,
  folders: ['.pi'],
  settingsFiles: ['.pi/extensions/*', '.pi/agent/extensions/*', '.pi/settings.json', '.pi/agent/settings.json'],
  // An entry of `extensions` that begins with either mark leaves a file out.
  offSwitches: () => [/"extensions"\s*:\s*\[[^\]]*"[-!][^"]*(?:scars[^"/]*|\*(?:\.js)?)"/],
  offCommands: [],
};
