// Which changes `check` and `review` judge, and against which facts.
import fs from 'node:fs';
import type { ChangeEvent, FileText } from '../../engine/events.js';
import { pairRenames } from '../../engine/renames.js';
import type { World } from '../../engine/world.js';
import { messageOf, type Problem, ScarsError } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import type { Config } from '../../project/config.js';
import { realPath } from '../../project/files.js';
import { type RawChange, readDiff } from '../../project/git/changes.js';
import { blobName, convertedPaths, oversizedBlobs, readBlobs, readCheckedOut } from '../../project/git/objects.js';
import { findCommit, isShallow, requireCommit, SHALLOW_ADVICE, tryGit } from '../../project/git/run.js';
import { readStatus, revisionsUnderWay } from '../../project/git/status.js';
import { isLink } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles, readProjectFile } from '../../project/tree.js';
import { INDEX, revisionWorld } from '../../project/worlds/revision.js';
import { remembered } from '../../project/worlds/search.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import { basename, dirname, join, resolve, within } from '../../syntax/paths.js';

/** With none of these, the working tree is compared with HEAD, untracked files included. */
export interface Selection {
  /** Files or folders. Alone, they are judged whole; with `staged` or `since`, they narrow the change. */
  paths?: readonly string[];
  staged?: boolean;
  /** Compares the working tree with its merge base with this revision. */
  since?: string;
  /** With `since`: compares HEAD, and not the working tree, in which a build may have left files. */
  committed?: boolean;
  /** Every file, whole. */
  all?: boolean;
}

export interface SelectedChanges extends ChangeSource {
  /** Every file in it, relative to the root. */
  paths: string[];
  /** The files are judged whole, so `changes` can be asked for one file at a time. */
  standing: boolean;
  /** The commit that `since` compares with. */
  base?: string;
  /** Of the commits since `base`, only those that touch the project's folder are its to judge. */
  ownCommitsOnly?: boolean;
  /** The same facts, for a project inside this one. */
  worldOf(project: Project, config: Config, changed: readonly string[]): World;
}

export interface ChangeSource {
  world: World;
  /** Reads the files for which `wanted` holds. One that cannot be read is added to `problems`. */
  changes(wanted: (path: string) => boolean, problems: Problem[]): Iterable<ChangeEvent>;
  /** A file's other pasts: on the far side of a merge in progress, or as a checkout filter writes it. */
  otherTexts(path: string): FileText[];
}

/** With `inner`, only that project's files are chosen. It throws a `ScarsError` on an unknown path or revision. */
export function selectChanges(
  project: Project,
  config: Config,
  { paths = [], staged, since, committed, all }: Selection,
  inner: Project = project,
): SelectedChanges {
  if ([staged, since !== undefined, all].filter(Boolean).length > 1)
    throw new ScarsError('--staged, --since and --all exclude each other.', 'Give one of them.');
  if (committed && since === undefined)
    throw new ScarsError('--committed needs a revision to compare with.', 'Add --since, as in --since origin/main.');
  const isWhole = !staged && since === undefined && (all || paths.length > 0);
  const named = paths.map((path) => localPath(inner, path, isWhole));
  const chosen = (named.length > 0 || inner.root === project.root ? named : ['']).map(
    (path) => within(project.root, resolve(inner.root, path || '.')) ?? path,
  );
  if (isWhole) return wholeFiles(project, config, chosen);
  if (!project.git)
    throw new ScarsError(
      `${project.root} is not in a git repository, so it has no change to judge.`,
      'Name files, or use --all.',
    );
  const isChosen = (path: string): boolean =>
    chosen.length === 0 || chosen.some((folder) => within(`/${folder}`, `/${path}`) !== undefined);
  const set = staged || committed ? storedChanges(project, config, since) : treeChanges(project, config, since);
  const underWay = remembered(() => revisionsUnderWay(project));
  return {
    ...set,
    standing: false,
    paths: set.paths.filter(isChosen),
    changes: (wanted, problems) => [...set.changes(wanted, problems)].filter(({ path }) => isChosen(path)),
    otherTexts: (path) => [
      ...set.otherTexts(path),
      ...readBlobs(
        project,
        underWay().map((revision) => blobName(revision, path)),
      ),
    ],
  };
}

type Changes = Omit<SelectedChanges, 'standing'>;

function localPath(project: Project, written: string, mustExist: boolean): string {
  const given = resolve(project.cwd, written);
  if (mustExist && !fs.existsSync(given))
    throw new ScarsError(`${written} does not exist.`, `Paths are taken from ${project.cwd}.`);
  const path =
    within(project.root, join(realPath(dirname(given)), basename(given))) ?? within(project.root, realPath(given));
  if (path === undefined)
    throw new ScarsError(`${written} lies outside the project at ${project.root}.`, 'Run scars from its own project.');
  return path;
}

function wholeFiles(project: Project, config: Config, chosen: readonly string[]): SelectedChanges {
  const folders = chosen.filter((path) => fs.statSync(join(project.root, path)).isDirectory());
  const listed = chosen.length === 0 || folders.length > 0 ? listProjectFiles(project, folders) : [];
  const paths = [...new Set([...chosen.filter((path) => !folders.includes(path)), ...listed])];
  return { ...standingFiles(project, config, paths), paths, standing: true, worldOf: standingWorld };
}

function standingWorld(project: Project, config: Config): World {
  return { ...workingTree(project, config), changed: undefined };
}

/** Files as they stand, each read only when its turn comes. */
export function standingFiles(project: Project, config: Config, paths: Iterable<string>): ChangeSource {
  return {
    world: standingWorld(project, config),
    *changes(wanted, problems) {
      for (const path of paths) {
        const after = wanted(path) && readOrReport(project, path, problems);
        if (typeof after === 'string') yield { kind: 'change', path, before: null, after, standing: true };
      }
    },
    otherTexts: () => [],
  };
}

/** From git's objects alone: the commits since a revision, or else what is staged. */
function storedChanges(project: Project, config: Config, since: string | undefined): Changes {
  const base = since === undefined ? undefined : mergeBase(project, since);
  const diff = readDiff(project, base ? [base, 'HEAD'] : ['--cached']);
  const paths = diff.flatMap(({ path, from }) => [path, from ?? []].flat());
  const worldOf: Changes['worldOf'] = (place, settings, changed) => ({
    ...revisionWorld(place, settings, base ? 'HEAD' : INDEX, changed),
    branch: workingTree(place, settings).branch,
  });
  return {
    paths,
    base,
    worldOf,
    world: worldOf(project, config, paths),
    otherTexts: () => [],
    changes(wanted, problems) {
      const entries = diff.filter(({ path, from }) => wanted(path) || (from !== undefined && wanted(from)));
      const texts = blobTexts(
        project,
        entries.flatMap(({ beforeBlob, afterBlob }) => [beforeBlob, afterBlob]),
      );
      const unread = entries.flatMap(({ afterBlob }) => (afterBlob && texts(afterBlob) === undefined ? afterBlob : []));
      const oversized = new Set<string | undefined>(oversizedBlobs(project, unread));
      for (const { path } of entries.filter(({ afterBlob }) => oversized.has(afterBlob)))
        problems.push({
          file: join(project.root, path),
          message: `Not checked: it is larger than the limit of ${describeSize(LIMITS.fileBytes)}.`,
        });
      return entries.map(({ path, from, beforeBlob, afterBlob }) => ({
        kind: 'change',
        path,
        from,
        before: texts(beforeBlob),
        after: texts(afterBlob),
      }));
    },
  };
}

function treeChanges(project: Project, config: Config, since: string | undefined): Changes {
  const { head, paths: uncommitted, added } = readStatus(project);
  const base = since === undefined ? head : mergeBase(project, since);
  // The index is not refreshed, so `git diff` also lists files of which only the times have changed.
  const committed = base && base !== head ? readDiff(project, [base, 'HEAD']) : [];
  const differing = new Set([...uncommitted, ...committed.flatMap(({ path, from }) => [path, from ?? []].flat())]);
  const diff = base ? readDiff(project, [base]).filter(({ path }) => differing.has(path)) : [];
  const listed = new Set(diff.map(({ path }) => path));
  const untracked = uncommitted.filter(
    (path) => added.has(path) && !listed.has(path) && !isLink(join(project.root, path)),
  );
  const entries: RawChange[] = [
    ...diff,
    ...untracked.map((path) => ({ path, beforeBlob: undefined, afterBlob: undefined })),
  ];
  const paths = entries.flatMap(({ path, from }) => [path, from ?? []].flat());
  const worldOf: Changes['worldOf'] = (place, settings, changed) => ({
    ...workingTree(place, settings),
    changed: () => changed,
  });
  const converted = remembered(() => convertedPaths(project, paths));
  const formerName = (path: string): string => diff.find((entry) => entry.path === path)?.from ?? path;
  return {
    paths,
    base: since === undefined ? undefined : base,
    worldOf,
    world: worldOf(project, config, paths),
    otherTexts: (path) => (base && converted().has(path) ? [readCheckedOut(project, base, formerName(path))] : []),
    changes(wanted, problems) {
      // A deleted file may be where a wanted one came from.
      const isGone = ({ beforeBlob, afterBlob }: RawChange): boolean =>
        untracked.length > 0 && beforeBlob !== undefined && afterBlob === undefined;
      const chosen = entries.filter(
        (entry) => wanted(entry.path) || (entry.from !== undefined && wanted(entry.from)) || isGone(entry),
      );
      const texts = blobTexts(
        project,
        chosen.map(({ beforeBlob }) => beforeBlob),
      );
      const changes = chosen.map(
        ({ path, from, beforeBlob }): ChangeEvent => ({
          kind: 'change',
          path,
          from,
          before: texts(beforeBlob),
          after: readOrReport(project, path, problems),
        }),
      );
      return pairRenames(changes.filter(({ before, after, from }) => before !== after || after === undefined || from));
    },
  };
}

function mergeBase(project: Project, since: string): string {
  const other = requireCommit(project, since);
  const base = findCommit(project, 'HEAD') && tryGit(project, ['merge-base', other, 'HEAD'])?.trim();
  if (base) return base;
  throw new ScarsError(
    `HEAD and "${since}" have no commit in common.`,
    isShallow(project) ? SHALLOW_ADVICE : 'Name a branch that this one started from.',
  );
}

/** Reads the blobs at once, and then answers for each. No blob is no file; a blob that the clone lacks is unknown. */
function blobTexts(project: Project, ids: readonly (string | undefined)[]): (id: string | undefined) => FileText {
  const names = [...new Set(ids)].filter((id) => id !== undefined);
  const texts = new Map(readBlobs(project, names).map((text, index) => [names[index], text ?? undefined]));
  return (id) => (id === undefined ? null : texts.get(id));
}

function readOrReport(project: Project, path: string, problems: Problem[]): FileText {
  try {
    return readProjectFile(project, path);
  } catch (error) {
    problems.push({ file: join(project.root, path), message: `Not checked: ${messageOf(error)}` });
    return undefined;
  }
}
