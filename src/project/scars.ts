import type { Problem } from '../errors.js';
import { BUILD } from '../package.js';
import { isAtLeast, type Scar } from '../scar/types.js';
import { join, within } from '../syntax/paths.js';
import { fingerprint } from '../syntax/text.js';
import type { Compiled } from './compiler.js';
import { type Config, DEFAULT_CONFIG, isExempt } from './config.js';
import { readState, stampOf, writeState } from './files.js';
import { strayLevels, withLocalLevel } from './packs.js';
import { outerProject, type Project, SCARS_FOLDER } from './project.js';
import { listSources, type SourceFile } from './sources.js';

export interface Catalog {
  /** The project's and the user's, sorted by id. Those that are off are included. */
  scars: Scar[];
  config: Config;
  problems: Problem[];
}

export interface ScarFileOption {
  /** A file of recorded misses, read in place of review_scars.jsonl. */
  scarFile?: string;
}

interface LoadOptions extends ScarFileOption {
  /** Whether the user's own scars are among them. Default: true. */
  personal?: boolean;
}

type Entry = Compiled & Pick<SourceFile, 'file' | 'stamp'>;

interface Cache {
  build: string;
  entries: Entry[];
}

/** An agent seldom works in more projects than this. */
const MOST_IN_MEMORY = 16;
/** Caches that have been read, by their file. */
let inMemory: Map<string, { stamp: string; entries: Map<string, Entry> }> | undefined;
let latest: { entries: Entry[]; catalog: Catalog } | undefined;

/** Compiles only the files that changed since the last call. A broken file becomes a problem, and the rest load. */
export async function loadScars(project: Project, { scarFile, personal = true }: LoadOptions = {}): Promise<Catalog> {
  const { sources: all, problems } = listSources(project, scarFile);
  const sources = personal ? all : all.filter(({ origin }) => origin !== 'personal');
  const entries = sources.some(({ kind }) => kind !== 'attributes') ? await compileAll(project, sources) : [];
  const isSame =
    latest?.entries.length === entries.length && latest.entries.every((entry, at) => entry === entries[at]);
  const catalog = isSame && latest ? latest.catalog : catalogOf(project, entries);
  if (inMemory) latest = { entries, catalog };
  return {
    scars: catalog.scars,
    config: { ...catalog.config, ...(await inherited(project)) },
    problems: [...problems, ...catalog.problems],
  };
}

function catalogOf(project: Project, entries: readonly Entry[]): Catalog {
  const byId = new Map<string, Scar>();
  const leveller = entries.findLast((entry) => entry.config?.levels);
  const levels = leveller?.config?.levels;
  const scars = entries.flatMap((entry) => entry.scars ?? []).map((scar) => withLocalLevel(project, scar, levels));
  const faults = entries.flatMap((entry) => entry.problems);
  if (leveller) faults.push(...strayLevels(leveller.file, levels, scars, faults));
  const problems: Problem[] = [];
  for (const scar of scars) {
    const twin = byId.get(scar.id);
    if (twin?.origin === scar.origin) {
      problems.push({
        file: scar.file,
        message: `${displayPath(project, twin.file)} has the same id, and only the stricter counts. Rename one.`,
      });
    }
    if (!twin || outranks(scar, twin)) byId.set(scar.id, scar);
  }
  return {
    scars: [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    config: Object.assign({ ...DEFAULT_CONFIG }, ...entries.map((entry) => entry.config)),
    problems: [...problems, ...faults],
  };
}

/** Relative to the root where it can be. */
export function displayPath(project: Project, file: string): string {
  return within(project.root, file) || file;
}

export function displayProblems(project: Project, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, file: displayPath(project, problem.file) }));
}

/** What a project above exempts stays exempt, unless that is this whole project, which then stands alone. */
async function inherited(project: Project): Promise<Pick<Config, 'above'>> {
  const outer = outerProject(project);
  if (!outer) return {};
  const folder = within(outer.root, project.root) ?? '';
  const { config } = await loadScars(outer);
  return isExempt(config, `${folder}/${SCARS_FOLDER}/`) ? {} : { above: { folder, config } };
}

function outranks(scar: Scar, twin: Scar): boolean {
  return scar.level === twin.level
    ? scar.origin === 'project' && twin.origin !== 'project'
    : isAtLeast(scar.level, twin.level);
}

/** For the resident. What it keeps is never stale: each entry is still compared with its source's stamp. */
export function keepScarsInMemory(): void {
  inMemory ??= new Map();
}

async function compileAll(project: Project, sources: readonly SourceFile[]): Promise<Entry[]> {
  const file = join(project.stateDir, 'cache', `scars-${fingerprint(`${project.root}\0${project.home}`)}.json`);
  const known = knownEntries(file);
  const entries: Entry[] = [];
  let compiler: typeof import('./compiler.js') | undefined;
  for (const source of sources) {
    const cached = known.get(source.file);
    if (cached?.stamp === source.stamp) entries.push(cached);
    else {
      compiler ??= await import('./compiler.js');
      entries.push({ ...compiler.compileSource(source), file: source.file, stamp: source.stamp });
    }
  }
  try {
    if (compiler) writeState(file, JSON.stringify({ build: BUILD, entries } satisfies Cache));
  } catch {
    // Without its cache the next call is slower, and just as right.
  }
  return entries;
}

function knownEntries(file: string): Map<string, Entry> {
  const stamp = inMemory ? stampOf(file) : '';
  const kept = inMemory?.get(file);
  if (kept?.stamp === stamp) return kept.entries;
  const cache = readState<Cache>(file);
  const entries = new Map<string, Entry>();
  if (cache?.build === BUILD && Array.isArray(cache.entries))
    for (const entry of cache.entries) entries.set(entry?.file, entry);
  if (inMemory?.size === MOST_IN_MEMORY) inMemory.clear();
  inMemory?.set(file, { stamp, entries });
  return entries;
}
