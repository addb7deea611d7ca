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

export interface TriedFile {
  path: string;
  lines: number;
  /** The drafts that judged it, by their places in the list. */
  drafts: number[];
  /** Of those that have a match or a near line in it. */
  sightings: FileSighting[];
}

export interface FileSighting {
  draft: number;
  path: string;
  /** How many lines lie within a match. */
  matchedLines: number;
  matches: number;
  samples: Instance[];
  near: NearLine[];
}

/** More than is shown, so that a secret across the cut is still recognised. */
const KEPT_CHARS = 2000;
const SLOW_MS = 2000;
const NO_LINES: ReadonlySet<number> = new Set();

export type TriedDrafts = { config: Config; scars: Scar[]; samples: number };
export type Tried = { files: TriedFile[]; problems: Problem[] };

export const tryingFiles: BatchTask<TriedDrafts, string, Tried> = {
  name: 'try files',
  worker: 'try',
  prepare(project, { config, scars, samples: most }) {
    const [sought, { world }] = [scars.map(soughtBy), standingFiles(project, config, [])];
    let quick = scars;
    return (paths) => {
      const { files, problems }: Tried = { files: [], problems: [] };
      for (const change of standingFiles(project, config, paths).changes(() => true, problems)) {
        const [path, text] = [change.path, change.after ?? ''];
        const event = { ...change, indirect: isGenerated(change, world) };
        const [judgement, ms] = timed(() => judge(quick, event, world));
        problems.push(...judgement.problems);
        for (const scar of ms > SLOW_MS ? judgement.covered : []) {
          if (timed(() => judge([scar], event, world))[1] <= SLOW_MS) continue;
          quick = quick.filter((each) => each !== scar);
          problems.push({ file: scar.file, message: tooSlowOn(path) });
        }
        const drafts = judgement.covered.map((scar) => scars.indexOf(scar));
        const sightings: FileSighting[] = [];
        for (const draft of drafts) {
          const own = judgement.findings.filter(({ scar }) => scar === scars[draft]);
          const matched = own.length > 0 ? new Set(own.flatMap(linesOf)) : NO_LINES;
          const near = nearLines(sought[draft] ?? [], text, matched).slice(0, most);
          if (own.length + near.length === 0) continue;
          const samples = own.slice(0, most).map(toInstance);
          sightings.push({ draft, path, matchedLines: matched.size, matches: own.length, samples, near });
        }
        files.push({ path, lines: countLines(text), drafts, sightings });
      }
      return [{ files, problems }];
    };
  },
};

function timed<Result>(work: () => Result): [Result, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}

function tooSlowOn(path: string): string {
  return (
    `It takes seconds on ${path}, which would hold up each edit there, so it was not tried on every file. ` +
    'Look for a search with `stopBy: end` inside another, or a `found` that many hits ask.'
  );
}

function toInstance({ path = '', line = 1, code, context = code }: Finding): Instance {
  return { path, line, code: context.slice(0, KEPT_CHARS) };
}

function linesOf({ line = 0, endLine = line }: Finding): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}
