import { aider } from './aider/index.js';
import { claudeCode } from './claude-code/index.js';
import { codex } from './codex/index.js';
import { continueDev } from './continue/index.js';
import { copilot } from './copilot/index.js';
import { cursor } from './cursor/index.js';
import { gemini } from './gemini/index.js';
import type { Host } from './host.js';
import { opencode } from './opencode/index.js';
import { pi } from './pi/index.js';
import { qwen } from './qwen/index.js';

/** A host that is added here must be added to `hooks.ts` too, and the compiler says so. */
const TABLE = [claudeCode, codex, gemini, copilot, opencode, qwen, pi, cursor, aider, continueDev] as const;

/** The names of the hosts that have these facts. */
export type HostNameWith<Facts> = Extract<(typeof TABLE)[number], Facts>['name'];
export type HostName = HostNameWith<unknown>;

export const HOSTS: readonly Host[] = TABLE;

export function hostNamed(name: HostName): Host {
  return HOSTS.find((host) => host.name === name) as Host;
}
