import type { HostHook } from '../host.js';
import { claudeCodeAdapter } from './protocol.js';

export const claudeCodeHook: HostHook = {
  adapter: claudeCodeAdapter,
  folders: ['.claude'],
  settingsFiles: ['.claude/settings*.json'],
  offSwitches: () => [/"disableAllHooks"\s*:\s*true/, /"scars@[^"]*"\s*:\s*false/],
  offCommands: [
    'claude plugin disable scars',
    'claude plugin uninstall scars',
    'claude plugin remove scars',
    'claude plugins disable scars',
    'claude plugins uninstall scars',
    'claude plugins remove scars',
  ],
};
