// The state of a checkout when the turn began. Only what git does not already hold is copied, into scars' own folder.

import fs from 'node:fs';
import { coversPath } from '../../engine/coverage.js';
import type { FileText } from '../../engine/events.js';
import { needs, readsContent } from '../../engine/kinds.js';
import { messageOf, type Problem } from '../../errors.js';
import { DEFAULT_CONFIG } from '../../project/config.js';
import { readState, writeState } from '../../project/files.js';
import { tryGit } from '../../project/git/run.js';
import { readStatus } from '../../project/git/status.js';
import { pathIn, projectsHolding } from '../../project/layers.js';
import { isLink, tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { join, within } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import { isInstalled } from '../../syntax/vendored.js';
import { GIT_TIMEOUT_MS, type Guard, type HookRun } from '../run.js';
import { countMoves } from './arrivals.js';

/** Past these, a file's earlier text is unknown, and so nothing in it is held against the agent. */
export const MOST_COPIED_FILES = 1000;
const MOST_COPIED_CHARS = 16_000_000;
const MOST_STASHES = 10;

/** Paths are relative to the top of the checkout. */
export interface Baseline {
  /** When it was taken, by the clock of the file system. */
  at: number;
  head?: string;
  /** The length of HEAD's reflog. */
  moves?: number;
  /** The newest stashes: what comes out of them is the user's work. */
  stashes?: string[];
  /** The files that were uncommitted already. */
  stamps: Record<string, string>;
  /** Those of them for whose text there was no room. */
  uncopied?: string[];
}

/** Whether a scar needs to know of changes that no tool call shows. */
function watchesTree(scar: Scar): boolean {
  return needs(scar, 'baseline') || scar.when === 'stop';
}

export function isWatched({ scars }: Guard, path: string): boolean {
  return scars.some((scar) => (readsContent(scar) || scar.when === 'stop') && coversPath(scar, path));
}

/** Changes when the file does; empty when there is no file. */
export function stampOf(file: string): string {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}

/** The project at the top of a project's checkout. All the packages of a monorepo share its baseline. */
export function topOf(run: HookRun, project: Project): Project {
  return project.git && project.git.top !== project.root ? run.projectAt(project.git.top) : project;
}

/** Takes the baseline, unless this turn has tried to. */
export function enterProject(run: HookRun, { project, scars }: Guard): void {
  const marker = fileOf(run, project.root, 'entered');
  if (scars.length === 0 || fs.existsSync(marker)) return;
  const strengths = Object.fromEntries(
    scars.map((scar) => [scar.id, [scar.level, scar.version] as [Scar['level'], string]]),
  );
  if (!run.session.turn.add({ t: 'root', root: project.root }, { t: 'scars', root: project.root, strengths })) return;
  try {
    writeState(marker, '');
    const isDue = project.git && scars.some(watchesTree) && !hasBaseline(run, project);
    if (isDue && missedBaselines(run, project).length === 0) takeBaseline(run, topOf(run, project));
  } catch (error) {
    run.session.turn.add({ t: 'no-baseline', top: project.git?.top ?? project.root, why: messageOf(error) });
    run.problems.push(...missedBaselines(run, project));
  }
}

/** Why this turn has no baseline of a checkout, where it tried to take one. */
export function missedBaselines({ session }: HookRun, { root, git }: Project): Problem[] {
  return session.turn
    .all('no-baseline')
    .filter(({ top }) => top === (git?.top ?? root))
    .map(({ why }) => ({ file: 'Changes made by commands are not checked', message: why }));
}

export function hasBaseline(run: HookRun, { git }: Project): boolean {
  return git !== undefined && fs.existsSync(fileOf(run, git.top, 'baseline'));
}

export function readBaseline(run: HookRun, { git }: Project): Baseline | undefined {
  const baseline = git && readState<Baseline>(fileOf(run, git.top, 'baseline'));
  return baseline?.stamps && baseline.at ? baseline : undefined;
}

/** The texts of the files in `stamps`. */
export function readBaselineTexts(run: HookRun, top: Project): Map<string, FileText> {
  return new Map(Object.entries(readState<Record<string, string | null>>(fileOf(run, top.root, 'texts')) ?? {}));
}

function takeBaseline(run: HookRun, top: Project): void {
  const at = run.session.now();
  const status = readStatus(top, GIT_TIMEOUT_MS);
  const paths = status.paths.filter((path) => !isInstalled(path));
  const stamps = Object.fromEntries(paths.map((path) => [path, stampOf(join(top.root, path))]));
  // What the scars of a package watch is not known until they are loaded.
  const unloaded = projectsHolding(top, DEFAULT_CONFIG, paths).filter(
    ({ root }) => !run.guards.some(({ project }) => project.root === root),
  );
  const isWanted = (path: string): boolean =>
    run.guards.some((guard) => isWatched(guard, pathIn(guard.project, top, path))) ||
    unloaded.some(({ root }) => within(root, join(top.root, path)));
  const texts: [string, FileText][] = [];
  const uncopied: string[] = [];
  let room = MOST_COPIED_CHARS;
  for (const path of paths.filter(isWanted)) {
    if (room <= 0 || texts.length >= MOST_COPIED_FILES) uncopied.push(path);
    else if (!isLink(join(top.root, path))) {
      const text = tryReadInside(top, join(top.root, path));
      if (text !== undefined) texts.push([path, text]);
      room -= text?.length ?? 0;
    }
  }
  const listStashes = ['rev-list', '--walk-reflogs', `-${MOST_STASHES}`, '--ignore-missing', 'refs/stash', '--'];
  const stashes = tryGit(top, listStashes, { timeoutMs: GIT_TIMEOUT_MS })?.match(/^\w+/gm) ?? [];
  const baseline: Baseline = { at, head: status.head, moves: countMoves(top), stashes, stamps, uncopied };
  if (texts.length > 0) writeState(fileOf(run, top.root, 'texts'), JSON.stringify(Object.fromEntries(texts)));
  writeState(fileOf(run, top.root, 'baseline'), JSON.stringify(baseline));
}

function fileOf({ session }: HookRun, root: string, kind: string): string {
  return join(session.turnFolder, `${kind}-${fingerprint(root)}`);
}
