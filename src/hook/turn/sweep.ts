// Finds what the turn has changed on disk, however it was written.

import type { ChangeEvent, FileText } from '../../engine/events.js';
import { combine, emptyJudgement, type Judgement, judge } from '../../engine/judge.js';
import { pairRenames } from '../../engine/renames.js';
import { judgeOwn } from '../../engine/violation.js';
import { messageOf } from '../../errors.js';
import { blobName, readBlobs } from '../../project/git/objects.js';
import { readStatus } from '../../project/git/status.js';
import type { Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { GIT_TIMEOUT_MS, type Guard, type HookRun } from '../run.js';
import { arrivalsSince } from './arrivals.js';
import { type Baseline, isWatched, readBaseline, readBaselineTexts, stampOf } from './baseline.js';

/** More cannot be judged in the ten seconds that hosts give a hook. */
const MOST_JUDGED_FILES = 2000;
const UNCHECKED = 'Changes made by commands were not checked';

interface Sweep {
  /** Every file of the uncommitted work and of the turn's own commits. */
  changed: string[];
  /** Those that the turn wrote, with their stamps. */
  written: Map<string, string>;
  /** Judges the turn's net change to `paths` (by default, to all that it wrote). */
  judge(scars: readonly Scar[], paths?: readonly string[]): Judgement;
}

/** Undefined when git cannot say. Without a baseline, only the agent's direct edits are seen. */
export function sweep(run: HookRun, guard: Guard): Sweep | undefined {
  const baseline = readBaseline(run, guard);
  try {
    return baseline ? sweepRepository(run, guard, baseline) : sweepDirectEdits(run, guard);
  } catch (error) {
    run.problems.push({ file: UNCHECKED, message: messageOf(error) });
    return undefined;
  }
}

function sweepDirectEdits(run: HookRun, guard: Guard): Sweep {
  const { root } = guard.project;
  const originals = new Map(
    run.session.turn
      .all('original')
      .filter((entry) => entry.root === root)
      .reverse()
      .map(({ path, text }) => [path, text]),
  );
  const touched = touchedIn(run, guard);
  const world = { ...guard.world, changed: () => guard.world.changed?.() ?? [...touched] };
  return {
    changed: [...touched],
    written: new Map([...originals.keys()].map((path) => [path, stampOf(join(root, path))])),
    judge(scars, paths = [...originals.keys()]) {
      const changes = paths.map(
        (path): ChangeEvent => ({ kind: 'change', path, before: originals.get(path), after: world.read?.(path) }),
      );
      return combine(pairRenames(changes.filter(isRealChange)).map((change) => judge(scars, change, world)));
    },
  };
}

function sweepRepository(run: HookRun, guard: Guard, baseline: Baseline): Sweep {
  const { project } = guard;
  const status = readStatus(project, GIT_TIMEOUT_MS);
  const sources = run.session.turn
    .all('source')
    .flatMap(({ root, revision }) => (root === project.root ? revision : []));
  const { committed, foreign } = arrivalsSince(project, baseline, status.head, [...new Set(sources)]);
  const changed = [...new Set([...status.paths, ...committed])];
  const stamped = (path: string): [string, string] => [path, stampOf(join(project.root, path))];
  const written = new Map(changed.map(stamped).filter(([path, stamp]) => baseline.stamps[path] !== stamp));
  const world = { ...guard.world, changed: () => changed };
  const wasDirty = (path: string): boolean => Object.hasOwn(baseline.stamps, path);

  const textsAt = (revision: string, paths: readonly string[]): FileText[] =>
    readBlobs(
      project,
      paths.map((path) => blobName(revision, path)),
    );
  const originalsOf = (paths: readonly string[]): Map<string, FileText> => {
    const copied = paths.some(wasDirty) ? readBaselineTexts(run, guard) : new Map<string, FileText>();
    const isNew = (path: string): boolean =>
      baseline.head === undefined || (status.head === baseline.head && status.added.has(path));
    const tracked = paths.filter((path) => !wasDirty(path) && !isNew(path));
    const texts = new Map(textsAt(baseline.head ?? '', tracked).map((text, index) => [tracked[index], text]));
    return new Map(
      paths.map((path) => [path, wasDirty(path) ? copied.get(path) : isNew(path) ? null : texts.get(path)]),
    );
  };

  const changesTo = (paths: readonly string[]): ChangeEvent[] => {
    const watched = paths.filter((path) => isWatched(guard, path));
    if (watched.length === 0) return [];
    if (watched.length > MOST_JUDGED_FILES)
      throw new Error(`They touch more files than the limit of ${MOST_JUDGED_FILES}. Run \`scars check\`.`);
    // A new file may be an old one that moved. An untracked one leaves no trace in git's status.
    const mayHaveMoved = watched.some((path) => status.added.has(path) || committed.includes(path));
    const gone = mayHaveMoved
      ? [...written.keys(), ...Object.keys(baseline.stamps)].filter(
          (path) => stamped(path)[1] === '' && baseline.stamps[path] !== '',
        )
      : [];
    const originals = originalsOf([...new Set([...watched, ...gone.slice(0, MOST_JUDGED_FILES)])]);
    const touched = touchedIn(run, guard);
    const changes = [...originals].map(
      ([path, before]): ChangeEvent => ({
        kind: 'change',
        path,
        before,
        after: world.read?.(path),
        indirect: !touched.has(path),
      }),
    );
    const wanted = new Set(watched);
    return pairRenames(changes.filter(isRealChange)).filter(({ path }) => wanted.has(path));
  };

  return {
    changed,
    written,
    judge(scars, paths = [...written.keys()]) {
      try {
        return combine(
          scars.length === 0
            ? []
            : changesTo(paths).map((change) =>
                judgeOwn(scars, change, world, () =>
                  readBlobs(
                    project,
                    foreign().map((revision) => blobName(revision, change.path)),
                  ),
                ),
              ),
        );
      } catch (error) {
        return {
          ...emptyJudgement(),
          problems: [{ file: UNCHECKED, message: messageOf(error) }],
        };
      }
    },
  };
}

function touchedIn({ session }: HookRun, { project }: Guard): Set<string> {
  return new Set(session.turn.all('touched').flatMap(({ root, path }) => (root === project.root ? path : [])));
}

function isRealChange({ before, after }: ChangeEvent): boolean {
  return before !== after;
}
