import type { World } from '../engine/world.js';
import type { Level } from '../scar/types.js';
import { type Globs, matchesGlobs } from '../syntax/globs.js';

export const CAPTURE_MODES = ['nudge', 'quiet', 'off'] as const;

/** `.scars/config.yml`, with what `.gitattributes` adds. */
export interface Config {
  /** Files whose content no scar judges. */
  ignore?: Globs;
  generated?: Globs;
  /** For a package with scars of its own: its folder in the project above, and that project's config. */
  above?: { folder: string; config: Config };
  /** The most that notes may add to one tool call. */
  noteTokens: number;
  /** Whether typed corrections become lessons, and whether the agent hears of the few that are rules or repeats. */
  capture: (typeof CAPTURE_MODES)[number];
  /** Switches for the built-in checklist, by id or `*`. A check that is not named is on. */
  checklist: Record<string, boolean>;
  /** The project's own commands for each kind of run. */
  commands?: World['commands'];
  /** GitHub accounts whose comments teach nothing. */
  ignoredUsers: string[];
  /** Those whose parsers every machine needs. */
  languages: string[];
  /** For scars of packs, by id in lower case. */
  levels?: Record<string, Level>;
}

export const DEFAULT_CONFIG: Config = {
  noteTokens: 300,
  capture: 'nudge',
  checklist: {},
  ignoredUsers: [],
  languages: [],
};

export function isExempt({ ignore, generated, above }: Config, path: string): boolean {
  if (above && isExempt(above.config, `${above.folder}/${path}`)) return true;
  return (
    (ignore !== undefined && matchesGlobs(ignore, path)) || (generated !== undefined && matchesGlobs(generated, path))
  );
}
