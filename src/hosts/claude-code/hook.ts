import type { HostHook } from '../host.js';
import { claudeCodeAdapter } from './protocol.js';

export const claudeCodeHook: HostHook = {
  adapter: claudeCodeAdapter,
  folders: ['.claude'],
  settingsFiles: [/\.claude\/settings[\w.]*\.json/],
  offSwitches: [/"disableAllHooks"\s*:\s*true/, /"scars@[^"]*"\s*:\s*false/],
  offCommands: [/^claude plugins? (?:disable|uninstall|remove) scars(?:@|$)/],
};
