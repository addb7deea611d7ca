import type { HostHook } from '../host.js';
import { geminiAdapter } from './protocol.js';

export const geminiHook: HostHook = {
  adapter: geminiAdapter,
  folders: ['.gemini'],
  settingsFiles: ['.gemini/settings.json'],
  offSwitches: () => [/"hooksConfig"\s*:\s*\{[^}]*(?:"enabled"\s*:\s*false|"disabled")/],
  offCommands: [],
};
