import type { World } from '../engine/world.js';
import { type Globs, matchesGlobs } from '../syntax/globs.js';

/** `.scars/config.yml`, with what `.gitattributes` adds. */
export interface Config {
  /** Files whose content no scar judges. */
  ignore?: Globs;
  generated?: Globs;
  /** The most that notes may add to one tool call. */
  noteTokens: number;
  /** Switches for the built-in checklist, by id or `*`. A check that is not named is on. */
  checklist: Record<string, boolean>;
  /** The project's own commands for each kind of run. */
  commands?: World['commands'];
  /** GitHub accounts whose comments teach nothing. */
  ignoredUsers: string[];
}

export const DEFAULT_CONFIG: Config = { noteTokens: 300, checklist: {}, ignoredUsers: [] };

export function isExempt({ ignore, generated }: Config, path: string): boolean {
  return [ignore, generated].some((globs) => globs !== undefined && matchesGlobs(globs, path));
}
