// Everything exported here is a promise to keep: see docs/library.md.
export { type Problem, ScarsError } from './errors.js';
export type { ProjectOptions } from './project/project.js';
