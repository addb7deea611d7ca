// Spares `propose`, and the next `try`, the search for a draft that is as it was, in files that are as they were.
import { judgesFiles } from '../../engine/kinds.js';
import { stampOf } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import type { Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import type { TriedDrafts } from '../proof/files.js';
import type { TriedToday } from '../proof/today.js';
import { looksBeyondFile } from './files.js';
import { digestOf, type LearnCache } from './tables.js';

/** As `search`, which is asked only about the drafts that have no answer yet. */
export async function cachedToday(
  project: Project,
  cache: LearnCache,
  { scars, ...settings }: TriedDrafts,
  coveredBy: (scar: Scar) => readonly string[],
  search: (scars: Scar[]) => Promise<TriedToday>,
): Promise<TriedToday> {
  const table = cache.table<TriedToday['each'][number]>('today');
  // Stamps are taken before the search, so a file that changes meanwhile is searched again.
  const stamped = remembered((path: string) => `${path}\0${stampOf(join(project.root, path))}`);
  const states = new Map<readonly string[], string>();
  const keys = scars.map((scar) => {
    if (!judgesFiles(scar) || looksBeyondFile(scar)) return undefined;
    const paths = coveredBy(scar);
    if (!states.has(paths)) states.set(paths, digestOf(paths.map((path) => stamped(path)).join('\0')));
    return digestOf(JSON.stringify([scar.id, scar.version, scar.triggers, states.get(paths), settings]));
  });
  const known = keys.map((key) => (key === undefined ? undefined : table.get(key)));
  const { each: fresh, problems } = await search(scars.filter((_, index) => !known[index]));
  const each = keys.flatMap((key, index) => {
    const today = known[index] ?? fresh.shift();
    if (key && today && !known[index] && problems.length === 0) table.set(key, today);
    return today ?? [];
  });
  return { each, problems };
}
