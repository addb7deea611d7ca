import type { HostHook } from '../host.js';
import { cursorAdapter } from './protocol.js';

export const cursorHook: HostHook = {
  adapter: cursorAdapter,
  folders: ['.cursor'],
  settingsFiles: ['.cursor/hooks.json'],
  offSwitches: () => [],
  offCommands: [],
};
