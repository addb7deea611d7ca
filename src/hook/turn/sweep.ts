// Finds what has changed on disk since the turn began, whoever changed it.

import type { ChangeEvent, FileText } from '../../engine/events.js';
import { pairRenames } from '../../engine/renames.js';
import { messageOf, ScarsError } from '../../errors.js';
import { blobName, readBlobs } from '../../project/git/objects.js';
import { readStatus } from '../../project/git/status.js';
import { pathIn, projectsHolding } from '../../project/layers.js';
import { isLink } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import { join, within } from '../../syntax/paths.js';
import { isInstalled } from '../../syntax/vendored.js';
import { GIT_TIMEOUT_MS, type Guard, type HookRun } from '../run.js';
import { type Arrivals, arrivalsSince } from './arrivals.js';
import {
  type Baseline,
  hasBaseline,
  isWatched,
  MOST_COPIED_FILES,
  missedBaselines,
  readBaseline,
  readBaselineTexts,
  stampOf,
  topOf,
} from './baseline.js';

/** More cannot be judged in the ten seconds that hosts give a hook. */
const MOST_JUDGED_FILES = 2000;
export const UNCHECKED = 'Changes made by commands were not checked';

/** Its paths are relative to `top`. */
export interface Sweep {
  top: Project;
  /** Those of the checkout that the call knows of, and of each package in which something was written. */
  guards: Guard[];
  /** Both are missing where git cannot say, and only the agent's direct edits are seen. */
  baseline?: Baseline;
  arrivals?: Arrivals;
  /** Every file of the uncommitted work and of the turn's own commits. */
  changed: string[];
  /** Those that were written in this turn, with their stamps. */
  written: Map<string, string>;
  /** The turn's net change to those of `paths` that a scar watches. It throws a `ScarsError` when they are too many. */
  changesTo(paths: readonly string[]): ChangeEvent[];
}

/** One for each checkout that these projects lie in. Where git fails, that is reported and the checkout is left out. */
export async function sweepAll(run: HookRun, projects: readonly Project[]): Promise<Sweep[]> {
  const tops = projects.map((project) => (hasBaseline(run, project) ? topOf(run, project) : project));
  const sweeps: Sweep[] = [];
  for (const top of new Map(tops.map((each) => [each.root, each])).values()) {
    const baseline = readBaseline(run, top);
    if (!baseline) run.problems.push(...missedBaselines(run, top));
    if (!baseline && hasBaseline(run, top))
      run.problems.push({ file: UNCHECKED, message: "The record of the turn's start is damaged." });
    try {
      sweeps.push(await (baseline ? sweepRepository(run, top, baseline) : sweepDirectEdits(run, top)));
    } catch (error) {
      run.problems.push({ file: UNCHECKED, message: messageOf(error) });
    }
  }
  return sweeps;
}

/** The texts that files had when the turn began. `isNew` spares git the question. */
export function originalsOf(
  run: HookRun,
  top: Project,
  { head, stamps }: Baseline,
  paths: readonly string[],
  isNew: (path: string) => boolean = () => false,
): Map<string, FileText> {
  const wasDirty = (path: string): boolean => Object.hasOwn(stamps, path);
  const copied = paths.some(wasDirty) ? readBaselineTexts(run, top) : new Map<string, FileText>();
  const tracked = head === undefined ? [] : paths.filter((path) => !wasDirty(path) && !isNew(path));
  const blobs = readBlobs(
    top,
    tracked.map((path) => blobName(head ?? '', path)),
  );
  const texts = new Map(blobs.map((text, index) => [tracked[index], text]));
  return new Map(
    paths.map((path) => [path, wasDirty(path) ? copied.get(path) : texts.has(path) ? texts.get(path) : null]),
  );
}

/** The files that the agent changed itself, by a tool or visibly in a command. */
export function touchedIn({ session }: HookRun, top: Project): Set<string> {
  return new Set(
    session.turn.all('touched', 'touched').flatMap(({ root, path }) => within(top.root, join(root, path)) ?? []),
  );
}

async function sweepDirectEdits(run: HookRun, top: Project): Promise<Sweep> {
  const guard = await run.guardOf(top);
  const originals = new Map(
    run.session.turn
      .all('original')
      .filter(({ root }) => root === top.root)
      .reverse()
      .map(({ path, text }) => [path, text]),
  );
  const changeTo = (path: string): ChangeEvent => ({
    kind: 'change',
    path,
    before: originals.get(path),
    after: guard.world.read?.(path),
  });
  return {
    top,
    guards: [guard],
    changed: [...touchedIn(run, top)],
    written: new Map([...originals.keys()].map((path) => [path, stampOf(join(top.root, path))])),
    changesTo: (paths) => pairRenames(paths.map(changeTo).filter(isRealChange)),
  };
}

async function sweepRepository(run: HookRun, top: Project, baseline: Baseline): Promise<Sweep> {
  const status = readStatus(top, GIT_TIMEOUT_MS);
  const sources = run.session.turn.all('source').flatMap(({ root, revision }) => (root === top.root ? revision : []));
  const arrivals = arrivalsSince(top, baseline, status.head, [...new Set(sources)]);
  const touched = touchedIn(run, top);
  const changed = [...new Set([...status.paths, ...arrivals.committed(touched)])].filter((path) => !isInstalled(path));
  const stamp = (path: string): string => stampOf(join(top.root, path));
  const written = new Map(
    changed.map((path) => [path, stamp(path)] as const).filter(([path, now]) => baseline.stamps[path] !== now),
  );
  const outermost = await run.guardOf(top);
  for (const inner of projectsHolding(top, outermost.config, written.keys())) await run.guardOf(inner);
  const guards = run.guards.filter(({ project }) => project.git?.top === top.root);

  const isNew = (path: string): boolean => status.head === baseline.head && status.added.has(path);
  // An untracked file that is moved leaves no trace in git's status.
  const gone = remembered(() =>
    [...new Set([...written.keys(), ...Object.keys(baseline.stamps)])].filter(
      (path) => baseline.stamps[path] !== '' && stamp(path) === '',
    ),
  );
  const changesTo = remembered((paths: readonly string[]): ChangeEvent[] => {
    // What a link leads to is judged under its own name.
    const watched = paths.filter(
      (path) =>
        guards.some((guard) => isWatched(guard, pathIn(guard.project, top, path))) && !isLink(join(top.root, path)),
    );
    if (watched.length === 0) return [];
    if (watched.filter((path) => written.get(path) !== '').length > MOST_JUDGED_FILES)
      throw new ScarsError(`They touch more files than the limit of ${MOST_JUDGED_FILES}. Run \`scars check\`.`);
    const mayHaveMoved = status.head !== baseline.head || watched.some((path) => status.added.has(path));
    const originals = originalsOf(
      run,
      top,
      baseline,
      [...new Set([...watched, ...(mayHaveMoved ? gone().slice(0, MOST_JUDGED_FILES) : [])])],
      isNew,
    );
    const changes = [...originals].map(
      ([path, before]): ChangeEvent => ({
        kind: 'change',
        path,
        before,
        after: outermost.world.read?.(path),
        indirect: !touched.has(path),
      }),
    );
    const wanted = new Set(watched);
    if (baseline.uncopied?.some((path) => wanted.has(path) && written.get(path) !== '')) {
      const message = `More than ${MOST_COPIED_FILES} files or 16 MB were uncommitted when the turn began. Commit or ignore some.`;
      run.problems.push({ file: 'Changes to some uncommitted files were not checked', message });
    }
    return pairRenames(changes.filter(isRealChange)).filter(({ path }) => wanted.has(path));
  });
  return { top, guards, baseline, arrivals, changed, written, changesTo };
}

function isRealChange({ before, after }: ChangeEvent): boolean {
  return before !== after;
}
