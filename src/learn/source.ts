import type { Problem } from '../errors.js';
import type { Project, ProjectOptions } from '../project/project.js';
import type { Catalog } from '../project/scars.js';
import type { ReplayWindow } from '../prove/rewind/types.js';
import type { Declined, Draft } from './draft.js';
import type { Past } from './past.js';

/** With no source named, every local one is used. */
export interface SourceOptions extends ProjectOptions, ReplayWindow {
  instructions?: boolean;
  transcripts?: boolean;
  /** Fix and revert commits. */
  history?: boolean;
  /** One fix. */
  commit?: string;
  /** A pull request, by its number or address. */
  pr?: string | number;
  /** This many of the latest pull requests. */
  prs?: number;
  /** Propose what was rejected or removed once more. */
  again?: boolean;
  onProgress?: (status: string) => void;
}

export interface LearnContext {
  project: Project;
  catalog: Catalog;
  options: SourceOptions;
  past: Past;
  /** Somebody is waiting, as at the end of `init`: look at less. */
  quick: boolean;
}

export interface Harvest {
  /** Most valuable first. */
  drafts: Draft[];
  declined: Declined[];
  problems?: Problem[];
}

export interface Learner {
  /** It runs when this option is given. */
  option: keyof SourceOptions;
  /** It also runs when no source is named. */
  byDefault: boolean;
  /** It throws a `ScarsError` when what the user named cannot be read. */
  find(context: LearnContext): Promise<Harvest>;
}
