import { messageOf, type Problem } from '../errors.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { type Catalog, loadScars } from '../project/scars.js';
import { listProjectFiles } from '../project/tree.js';
import { remembered } from '../project/worlds/search.js';
import type { ReplayWindow, TranscriptWindow } from '../prove/rewind/types.js';
import { checkWindow } from '../prove/rewind/window.js';
import { LearnCache } from './cache/tables.js';
import type { Declined, Draft } from './draft.js';
import { Past } from './past.js';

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
  /** The open entries of the gap log. Only an agent or a person drafts from these. */
  gaps?: boolean;
  /** Propose what was rejected or removed once more. */
  again?: boolean;
  onProgress?: (status: string) => void;
}

export interface LearnContext {
  project: Project;
  catalog: Catalog;
  options: SourceOptions;
  past: Past;
  /** Relative to the root. */
  files(): string[];
  /** Every command reads it. `learn`, `try` and `propose` save it. */
  cache: LearnCache;
  /** The drafts are an author's, who will try them again or propose them. */
  isAuthoring?: boolean;
  /** Somebody is waiting, as at the end of `init`: look at less. */
  quick: boolean;
}

/** For when somebody is waiting. */
export const QUICK_WINDOW: TranscriptWindow = { commits: 200, transcriptBytes: 64 * 2 ** 20 };

/** `defaults` holds where the options do not say how far back to look. */
export async function openContext(
  options: SourceOptions & { quick?: boolean },
  defaults: TranscriptWindow = options.quick ? QUICK_WINDOW : {},
): Promise<LearnContext> {
  checkWindow(options);
  const { commits = defaults.commits, days, all, quick = false } = options;
  const project = openProject(options);
  const catalog = await loadScars(project);
  const cache = new LearnCache(project);
  const past = new Past(project, catalog.config, cache, { ...defaults, commits, days, all });
  return { project, catalog, options, past, files: remembered(() => listProjectFiles(project)), cache, quick };
}

const SOURCE_OPTIONS = ['instructions', 'commit', 'pr', 'prs', 'history', 'transcripts', 'gaps'] as const;

export function namedSources(options: SourceOptions): (keyof SourceOptions)[] {
  return SOURCE_OPTIONS.filter((option) => options[option] !== undefined && options[option] !== false);
}

export interface Harvest {
  /** Most valuable first. */
  drafts: Draft[];
  declined: Declined[];
  problems?: Problem[];
}

export function joinHarvests(harvests: readonly Partial<Harvest>[]): Required<Harvest> {
  return {
    drafts: harvests.flatMap(({ drafts = [] }) => drafts),
    declined: harvests.flatMap(({ declined = [] }) => declined),
    problems: harvests.flatMap(({ problems = [] }) => problems),
  };
}

export interface Source {
  /** It is read when one of these options is given, and when no source is named. */
  options: readonly (keyof SourceOptions)[];
  onlyIfNamed?: boolean;
}

/** Reads those of `sources` that the options ask for, one after another. */
export async function readSources<Each extends Source, Result>(
  sources: readonly Each[],
  { options }: LearnContext,
  problems: Problem[],
  read: (source: Each) => Promise<Result>,
): Promise<Result[]> {
  const named = namedSources(options);
  const results: Result[] = [];
  for (const source of sources) {
    if (named.length > 0 ? !source.options.some((option) => named.includes(option)) : source.onlyIfNamed) continue;
    try {
      results.push(await read(source));
    } catch (error) {
      if (named.length > 0) throw error;
      // Nobody asked for this source by name, and the others still have something to say.
      problems.push({ file: `--${source.options[0]}`, message: messageOf(error) });
    }
  }
  return results;
}
