// The state of a project when the turn began. Only what git does not already hold is copied, into scars' own folder.

import fs from 'node:fs';
import { coversPath } from '../../engine/coverage.js';
import type { FileText } from '../../engine/events.js';
import { needs, readsContent } from '../../engine/kinds.js';
import { messageOf } from '../../errors.js';
import { readState, tryReadText, writeState } from '../../project/files.js';
import { readStatus } from '../../project/git/status.js';
import type { Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import { GIT_TIMEOUT_MS, type Guard, type HookRun } from '../run.js';
import { countMoves } from './arrivals.js';

/** Past these, a file's earlier text is unknown, and so nothing in it is held against the agent. */
const MOST_COPIED_FILES = 1000;
const MOST_COPIED_CHARS = 16_000_000;
const MOST_STASHES = 10;

export interface Baseline {
  head?: string;
  /** The length of HEAD's reflog. */
  moves?: number;
  /** The newest stashes: what comes out of them is the user's work. */
  stashes?: string[];
  /** The files that were uncommitted already. */
  stamps: Record<string, string>;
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

/** Takes the baseline, unless this turn has one. */
export function enterProject(run: HookRun, guard: Guard): void {
  const { project, scars } = guard;
  const marker = fileOf(run, guard, 'entered');
  if (scars.length === 0 || fs.existsSync(marker)) return;
  const strengths = Object.fromEntries(
    scars.map((scar) => [scar.id, [scar.level, scar.version] as [Scar['level'], string]]),
  );
  if (!run.session.turn.add({ t: 'root', root: project.root }, { t: 'scars', root: project.root, strengths })) return;
  try {
    writeState(marker, '');
    if (project.git && scars.some(watchesTree)) takeBaseline(run, guard, project.git.commonDir);
  } catch (error) {
    run.problems.push({ file: 'Changes made by commands are not checked in this turn', message: messageOf(error) });
  }
}

export function hasBaseline(run: HookRun, guard: Guard): boolean {
  return fs.existsSync(fileOf(run, guard, 'baseline'));
}

export function readBaseline(run: HookRun, guard: Guard): Baseline | undefined {
  const baseline = readState<Baseline>(fileOf(run, guard, 'baseline'));
  return baseline?.stamps ? baseline : undefined;
}

/** The texts of the files in `stamps`. */
export function readBaselineTexts(run: HookRun, guard: Guard): Map<string, FileText> {
  return new Map(Object.entries(readState<Record<string, string | null>>(fileOf(run, guard, 'texts')) ?? {}));
}

function takeBaseline(run: HookRun, guard: Guard, commonDir: string): void {
  const { root } = guard.project;
  const { head, paths } = readStatus(guard.project, GIT_TIMEOUT_MS);
  const stamps = Object.fromEntries(paths.map((path) => [path, stampOf(join(root, path))]));
  const texts: [string, FileText][] = [];
  let room = MOST_COPIED_CHARS;
  for (const path of paths) {
    if (room <= 0 || texts.length >= MOST_COPIED_FILES) break;
    const text = isWatched(guard, path) ? guard.world.read?.(path) : undefined;
    if (text !== undefined) texts.push([path, text]);
    room -= text?.length ?? 0;
  }
  const stashes = tryReadText(join(commonDir, 'logs/refs/stash'))
    ?.match(/(?<=^\w+ )\w+/gm)
    ?.slice(-MOST_STASHES);
  const baseline: Baseline = { head, moves: countMoves(guard.project), stashes, stamps };
  if (texts.length > 0) writeState(fileOf(run, guard, 'texts'), JSON.stringify(Object.fromEntries(texts)));
  writeState(fileOf(run, guard, 'baseline'), JSON.stringify(baseline));
}

function fileOf({ session }: HookRun, { project }: Guard, kind: string): string {
  return join(session.turnFolder, `${kind}-${fingerprint(project.root)}`);
}
