import type { HostHook } from '../host.js';
import { opencodeAdapter } from './protocol.js';

export const opencodeHook: HostHook = {
  adapter: opencodeAdapter,
  folders: ['.opencode'],
  settingsFiles: ['.opencode/plugin*/*', 'opencode/plugin*/*'],
  offSwitches: () => [],
  offCommands: [],
};
