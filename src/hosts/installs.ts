import { aiderInstall } from './aider/install.js';
import { claudeCodeInstall } from './claude-code/install.js';
import { codexInstall } from './codex/install.js';
import { continueInstall } from './continue/install.js';
import { copilotInstall } from './copilot/install.js';
import { cursorInstall } from './cursor/install.js';
import { geminiInstall } from './gemini/install.js';
import type { HostInstall } from './install.js';
import { opencodeInstall } from './opencode/install.js';

/** The hosts that `scars init` sets up. It stands apart from the adapters, so that the hook never loads it. */
export const INSTALLS: readonly HostInstall[] = [
  claudeCodeInstall,
  codexInstall,
  geminiInstall,
  copilotInstall,
  opencodeInstall,
  cursorInstall,
  aiderInstall,
  continueInstall,
];
