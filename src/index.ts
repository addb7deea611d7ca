// Everything exported here is a promise to keep: see docs/library.md.

export type { Action, Replacement } from './engine/actions.js';
export { type Problem, ScarsError } from './errors.js';
export {
  type HookAnswer,
  type HookCall,
  type HookCallAt,
  type HookRequest,
  type HostAdapter,
  MESSAGE_MARK,
  type ToolCall,
  type ToolOutcome,
} from './hosts/adapter.js';
export { ADAPTERS } from './hosts/adapters.js';
export { type AdapterSample, type AdapterSpec, checkAdapter, type HostReaction } from './hosts/conformance.js';
export type { ProjectOptions } from './project/project.js';
export { type RetroOptions, retro } from './retro/index.js';
export type { RetroPattern, RetroReport } from './retro/types.js';
export type { FileChange } from './setup/draft.js';
export { type InitOptions, init, type SetupResult } from './setup/init.js';
export { type UninstallOptions, uninstall } from './setup/uninstall.js';
