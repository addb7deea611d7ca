// What drafts make of each file as it stands. Threads share the files, so only counts and samples come back.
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

export interface FileSighting {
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

export type TriedDrafts = { config: Config; scars: Scar[]; samples: number };
export type Tried = { sightings: FileSighting[]; problems: Problem[] };

export const tryingFiles: BatchTask<TriedDrafts, string, Tried> = {
  name: 'try files',
  worker: 'try',
  prepare(project, { config, scars, samples: most }) {
    const [sought, { world }] = [scars.map(soughtBy), standingFiles(project, config, [])];
    return (paths) => {
      const { sightings, problems }: Tried = { sightings: [], problems: [] };
      for (const change of standingFiles(project, config, paths).changes(() => true, problems)) {
        const [path, text, lines] = [change.path, change.after ?? '', countLines(change.after ?? '')];
        const judgement = judge(scars, { ...change, indirect: isGenerated(change, world) }, world);
        problems.push(...judgement.problems);
        for (const scar of judgement.covered) {
          const [draft, own] = [scars.indexOf(scar), judgement.findings.filter((finding) => finding.scar === scar)];
          const matched = new Set(own.flatMap(linesOf));
          const near = nearLines(sought[draft] ?? [], text, matched).slice(0, most);
          const samples = own.slice(0, most).map(toInstance);
          sightings.push({ draft, path, lines, matchedLines: matched.size, matches: own.length, samples, near });
        }
      }
      return [{ sightings, problems }];
    };
  },
};

function toInstance({ path = '', line = 1, code, context = code }: Finding): Instance {
  return { path, line, code: context.slice(0, KEPT_CHARS) };
}

function linesOf({ line = 0, endLine = line }: Finding): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}
