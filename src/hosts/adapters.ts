import type { HostAdapter } from './adapter.js';
import { claudeCode } from './claude-code/protocol.js';
import { codex } from './codex/protocol.js';
import { copilot } from './copilot/protocol.js';
import { cursor } from './cursor/protocol.js';
import { gemini } from './gemini/protocol.js';
import { opencode } from './opencode/protocol.js';

/** The hosts that `scars hook` answers, by name. */
export const ADAPTERS: Readonly<Record<string, HostAdapter>> = {
  'claude-code': claudeCode,
  codex,
  gemini,
  copilot,
  opencode,
  cursor,
};
