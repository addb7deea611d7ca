import type { HostHook } from '../host.js';
import { copilotAdapter } from './protocol.js';

export const copilotHook: HostHook = {
  adapter: copilotAdapter,
  folders: [],
  settingsFiles: ['.github/hooks/*', '.copilot/hooks/*'],
  offSwitches: () => [/"disableAllHooks"\s*:\s*true/],
  offCommands: [],
};
