import { missingParsers } from '../enforce/check/parsers.js';
import { whenTold } from '../engine/told.js';
import type { Problem } from '../errors.js';
import { countFires } from '../measure/log/count.js';
import type { Config } from '../project/config.js';
import { loadAllScars } from '../project/layers.js';
import { packOf } from '../project/packs.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { hasPage, readScarFile, requireScar } from '../project/scar-files.js';
import { displayPath, displayProblems, type ScarFileOption } from '../project/scars.js';
import {
  type Confidence,
  type Evidence,
  isNote,
  type Level,
  type Origin,
  type Scar,
  type Severity,
} from '../scar/types.js';
import { type InstalledPack, listPacks } from './packs/record.js';

interface ListedScar {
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

export interface ShownScar extends ListedScar {
  message: string;
  category: string | null;
  paths: string[];
  evidence: Evidence[];
  /** The whole file; null for a scar that is read from another tool's file. */
  markdown: string | null;
}

export async function listScars(options: ProjectOptions & ScarFileOption = {}): Promise<ListResult> {
  const project = openProject(options);
  const { scars, config, problems } = await loadAllScars(project, options);
  const { fires, problems: unread } = countFires(project);
  const { packs, problems: damaged } = listPacks(project);
  return {
    scars: scars.map((scar) => toListed(project, scar, fires, config)),
    packs,
    problems: displayProblems(project, [...problems, ...damaged, ...missingParsers(project, scars, config), ...unread]),
  };
}

export async function showScar(options: ProjectOptions & { id: string }): Promise<ShownScar> {
  const project = openProject(options);
  const catalog = await loadAllScars(project);
  const scar = requireScar(project, catalog, options.id);
  return {
    ...toListed(project, scar, countFires(project).fires, catalog.config),
    message: scar.message,
    category: scar.category ?? null,
    paths: scar.paths?.patterns ?? [],
    evidence: scar.evidence,
    markdown: hasPage(scar) ? readScarFile(scar).text : null,
  };
}

function toListed(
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
