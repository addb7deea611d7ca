import type { HostHook } from '../host.js';
import { qwenAdapter } from './protocol.js';

export const qwenHook: HostHook = {
  adapter: qwenAdapter,
  folders: ['.qwen'],
  settingsFiles: ['.qwen/settings.json'],
  offSwitches: () => [/"disableAllHooks"\s*:\s*true/],
  offCommands: [],
};
