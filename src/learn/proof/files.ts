// What drafts make of each file as it stands. Threads share the files, so only counts and samples come back.
import { wantedBy } from '../../enforce/check/judge-changes.js';
import { standingFiles } from '../../enforce/check/select.js';
import { isGenerated } from '../../engine/coverage.js';
import { type Finding, judge } from '../../engine/judge.js';
import type { Problem } from '../../errors.js';
import type { Config } from '../../project/config.js';
import type { BatchTask } from '../../project/threads.js';
import type { Scar } from '../../scar/types.js';
import { countLines } from '../../syntax/text.js';
import type { Instance } from '../draft.js';
import { type NearLine, nearLines, soughtBy } from './near.js';

export interface Sighting {
  /** The draft's place in the list. */
  draft: number;
  path: string;
  /** How many lines the file has, and how many of them lie within a match. */
  lines: number;
  matchedLines: number;
  matches: number;
  samples: Instance[];
  near: NearLine[];
}

/** More than is shown, so that a secret across the cut is still recognised. */
const KEPT_CHARS = 2000;

export const tryingFiles: BatchTask<
  { config: Config; scars: Scar[]; samples: number },
  string,
  { sightings: Sighting[]; problems: Problem[] }
> = {
  name: 'try files',
  worker: 'try',
  prepare(project, { config, scars, samples }) {
    const [wanted, sought] = [wantedBy(scars), scars.map(soughtBy)];
    const { world } = standingFiles(project, config, []);
    const tryFile = (path: string): { sightings: Sighting[]; problems: Problem[] } => {
      const unread: Problem[] = [];
      const [change] = standingFiles(project, config, [path]).changes(wanted, unread);
      if (!change) return { sightings: [], problems: unread };
      const [text, indirect] = [change.after ?? '', isGenerated(change, world)];
      const { findings, covered, problems } = judge(scars, { ...change, indirect }, world);
      const lines = countLines(text);
      const sightings = covered.map((scar): Sighting => {
        const [draft, own] = [scars.indexOf(scar), findings.filter((finding) => finding.scar === scar)];
        const matched = new Set(own.flatMap(linesOf));
        return {
          ...{ draft, path, lines, matchedLines: matched.size, matches: own.length },
          samples: own
            .slice(0, samples)
            .map(({ line = 1, code, context = code }) => ({ path, line, code: context.slice(0, KEPT_CHARS) })),
          near: nearLines(sought[draft] ?? [], text, matched).slice(0, samples),
        };
      });
      return { sightings, problems };
    };
    return (paths) => paths.map(tryFile);
  },
};

function linesOf({ line = 0, endLine = line }: Finding): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}
