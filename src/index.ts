// Everything exported here is a promise to keep: see docs/library.md.
export { type Problem, ScarsError } from './errors.js';
export type { ProjectOptions } from './project/project.js';
export { type RetroOptions, retro } from './retro/index.js';
export type { RetroPattern, RetroReport } from './retro/types.js';
export type { FileChange } from './setup/draft.js';
export { type InitOptions, init, type SetupResult } from './setup/init.js';
export { type UninstallOptions, uninstall } from './setup/uninstall.js';
