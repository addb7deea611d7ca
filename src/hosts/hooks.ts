// The hook's own table of hosts. With `hosts.ts` it would load every installer and transcript reader on every call.
import { aiderHook } from './aider/hook.js';
import { claudeCodeHook } from './claude-code/hook.js';
import { codexHook } from './codex/hook.js';
import { continueHook } from './continue/hook.js';
import { copilotHook } from './copilot/hook.js';
import { cursorHook } from './cursor/hook.js';
import { geminiHook } from './gemini/hook.js';
import type { HostHook } from './host.js';
import type { HostName } from './hosts.js';
import { opencodeHook } from './opencode/hook.js';
import { piHook } from './pi/hook.js';
import { qwenHook } from './qwen/hook.js';

export const HOST_HOOKS: readonly HostHook[] = Object.values({
  'claude-code': claudeCodeHook,
  codex: codexHook,
  gemini: geminiHook,
  copilot: copilotHook,
  opencode: opencodeHook,
  qwen: qwenHook,
  pi: piHook,
  cursor: cursorHook,
  aider: aiderHook,
  continue: continueHook,
} satisfies Record<HostName, HostHook>);

/** `path` is relative to a project's root. */
export function isInAgentFolder(path: string): boolean {
  return HOST_HOOKS.some(({ folders }) => folders.some((folder) => path.startsWith(`${folder}/`)));
}
