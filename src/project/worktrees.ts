// A repository's linked worktrees. Git forgets one that is removed, and the conversations held in it are still the project's.
import fs from 'node:fs';
import { dirname, join, resolve } from '../syntax/paths.js';
import { readState, statOf, tryReadText, writeState } from './files.js';
import type { Project } from './project.js';

/** The latest are kept. Some tools make a worktree for every task. */
const MOST_REMEMBERED = 500;

/** Those that git lists, and those that it listed at an earlier call and whose folders are gone. */
export function worktreesOf({ git, stateDir }: Project): string[] {
  if (!git) return [];
  const folder = join(git.commonDir, 'worktrees');
  const listed = (statOf(folder) ? fs.readdirSync(folder).sort() : []).flatMap((name) => {
    const marker = tryReadText(join(folder, name, 'gitdir'))?.trim();
    return marker ? dirname(resolve(join(folder, name), marker)) : [];
  });
  const file = join(stateDir, 'worktrees.json');
  const stored = readState<unknown>(file);
  const known = Array.isArray(stored) ? stored.filter((each) => typeof each === 'string') : [];
  // A folder that is there and no longer listed has become something else.
  const all = [...known.filter((each) => !listed.includes(each) && !statOf(each)), ...listed];
  try {
    if (all.length !== known.length || all.some((each) => !known.includes(each)))
      writeState(file, JSON.stringify(all.slice(-MOST_REMEMBERED)));
  } catch {
    // It is tried again at the next call.
  }
  return all;
}
