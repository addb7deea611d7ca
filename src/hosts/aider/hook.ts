import type { HostHook } from '../host.js';

export const aiderHook: HostHook = {
  adapter: undefined,
  folders: [],
  settingsFiles: ['.aider.conf.yml'],
  offSwitches: () => [],
  offCommands: [],
};
