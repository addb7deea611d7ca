import { missingParsers } from '../enforce/check/parsers.js';
import { whenTold } from '../engine/told.js';
import type { Problem } from '../errors.js';
import { countFires } from '../measure/log/count.js';
import type { Config } from '../project/config.js';
import { statOf } from '../project/files.js';
import { loadAllScars } from '../project/layers.js';
import { packFolder, packOf } from '../project/packs.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { displayPath, displayProblems, type ScarFileOption } from '../project/scars.js';
import { type Confidence, isNote, type Level, type Origin, type Scar, type Severity } from '../scar/types.js';
import type { InstalledPack } from './packs/record.js';

export interface ListedScar {
  id: string;
  title: string;
  level: Level;
  severity: Severity;
  confidence: Confidence;
  kind: 'check' | 'note';
  /** For a reminder: its span. */
  once?: Scar['once'];
  /** For a note or a reminder: when the agent hears of it, in words. It begins with "never" when that is so. */
  told?: string;
  origin: Origin;
  /** The pack that it came with. */
  pack?: string;
  file: string;
  fires: number;
}

export interface ListResult {
  scars: ListedScar[];
  packs: InstalledPack[];
  problems: Problem[];
}

export async function listScars(options: ProjectOptions & ScarFileOption = {}): Promise<ListResult> {
  const project = openProject(options);
  const { scars, config, problems } = await loadAllScars(project, options);
  const { fires, problems: unread } = countFires(project);
  const { packs, problems: damaged } = await installedPacks(project);
  return {
    scars: scars.map((scar) => toListed(project, scar, fires, config)),
    packs,
    problems: displayProblems(project, [...problems, ...damaged, ...missingParsers(project, scars, config), ...unread]),
  };
}

/** The libraries that read a pack's record are slow to load, and most projects have no pack. */
async function installedPacks(project: Project): Promise<Pick<ListResult, 'packs' | 'problems'>> {
  return statOf(packFolder(project))
    ? (await import('./packs/record.js')).listPacks(project)
    : { packs: [], problems: [] };
}

export function toListed(
  project: Project,
  scar: Scar,
  fires: ReadonlyMap<string, number>,
  { noteTokens }: Config,
): ListedScar {
  const { id, title, level, severity, confidence, origin } = scar;
  const kind = isNote(scar) ? 'note' : 'check';
  return {
    id,
    title,
    level,
    severity,
    confidence,
    kind,
    once: scar.once,
    told: whenTold(scar, noteTokens),
    origin,
    pack: packOf(project, scar.file),
    file: displayPath(project, scar.file),
    fires: fires.get(id) ?? 0,
  };
}
