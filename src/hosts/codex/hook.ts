import type { HostHook } from '../host.js';
import { codexAdapter } from './protocol.js';

export const codexHook: HostHook = {
  adapter: codexAdapter,
  folders: ['.codex'],
  settingsFiles: ['.codex/hooks.json', '.codex/config.toml'],
  offSwitches: () => [/"hooks":false/],
  offCommands: [],
};
