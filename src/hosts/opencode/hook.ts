import type { HostHook } from '../host.js';
import { opencodeAdapter } from './protocol.js';

export const opencodeHook: HostHook = {
  adapter: opencodeAdapter,
  folders: ['.opencode'],
  settingsFiles: [/\.?opencode\/plugins?\/[^/]+/],
  offSwitches: [],
  offCommands: [],
};
