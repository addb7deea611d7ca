// How the code stands towards each scar today.

import { judgeChanges } from '../../enforce/check/judge-changes.js';
import type { ReportedFinding } from '../../enforce/check/result.js';
import { selectChanges } from '../../enforce/check/select.js';
import { countAllows } from '../../engine/allow.js';
import { coversPath, isScarData } from '../../engine/coverage.js';
import { readsContent } from '../../engine/kinds.js';
import { identityOf } from '../../engine/novelty.js';
import type { World } from '../../engine/world.js';
import type { ProjectFacts } from '../../measure/facts.js';
import type { ReplayHit } from '../../prove/rewind/types.js';
import type { Scar } from '../../scar/types.js';

/** Quotes are cut at different lengths, so only their starts are compared. */
const COMPARED_CHARS = 60;

export interface ProjectToday {
  /** The project's files. */
  files: string[];
  world: World;
  /** Whether the code of a past hit is still there. */
  holds(scar: Scar, hit: ReplayHit): boolean;
  /** How many `scars-allow` comments name the scar. */
  exceptions(scar: Scar): number;
}

export async function readToday({ project, catalog, replays }: ProjectFacts): Promise<ProjectToday> {
  const set = selectChanges(project, catalog.config, { all: true });
  const { world } = set;
  const withHits = catalog.scars.filter((scar) => readsContent(scar) && replays.get(scar.id)?.hits.length);
  const keyOf = (scar: string, code: ReportedFinding['code']): string =>
    `${scar} ${identityOf(code).slice(0, COMPARED_CHARS)}`;
  const present = new Set((await judgeChanges(withHits, set)).findings.map(({ scar, code }) => keyOf(scar, code)));
  const excepted = [...(world.search?.(['scars-allow']) ?? [])].filter((path) => !isScarData(path));
  return {
    files: set.paths,
    world,
    holds: (scar, { code }) => !readsContent(scar) || present.has(keyOf(scar.id, code)),
    exceptions: (scar) =>
      excepted
        .filter((path) => coversPath(scar, path))
        .reduce((sum, path) => sum + countAllows(world.read?.(path), scar.id), 0),
  };
}
