import fs from 'node:fs';
import { tryGit } from '../project/git/run.js';
import type { Project } from '../project/project.js';
import type { Scar } from '../scar/types.js';
import { basename, within } from '../syntax/paths.js';

/** When each scar came to be, by its id: the commit that added its file, or else the file's own age. */
export function scarDates(project: Project, scars: readonly Scar[], timeoutMs?: number): Map<string, number> {
  const args = [
    'log',
    '--diff-filter=A',
    '--no-renames',
    '--format=%x00%at',
    '--name-only',
    '--',
    '.scars',
    'review_scars.jsonl',
  ];
  const log = project.git ? tryGit(project, args, { timeoutMs }) : undefined;
  const added = new Map<string, number>();
  // Newest first, so the first adding of a name is the one that stays, even after a move between subfolders.
  for (const entry of log?.split('\0') ?? []) {
    const [seconds, ...files] = entry.split('\n');
    for (const file of files) added.set(basename(file), Number(seconds) * 1000);
  }
  return new Map(
    scars.map(({ id, file }) => {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      const committed = within(project.home, file) === undefined ? added.get(basename(file)) : undefined;
      return [id, Math.min(committed ?? Infinity, stats?.birthtimeMs || Infinity, stats?.mtimeMs ?? Date.now())];
    }),
  );
}
