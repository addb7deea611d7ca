import type { HostHook } from '../host.js';

export const continueHook: HostHook = {
  adapter: undefined,
  folders: [],
  settingsFiles: [],
  offSwitches: () => [],
  offCommands: [],
};
