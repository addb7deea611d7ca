// Tries drafts only on the files that have changed since the last run.
import { conditionsOf, judgesFiles } from '../../engine/kinds.js';
import { stampOf } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { inThreads } from '../../project/threads.js';
import type { Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { type Tried, type TriedDrafts, type TriedFile, tryingFiles } from '../proof/files.js';
import { digestOf, type LearnCache } from './tables.js';

/** By path. */
type Seen = Record<string, [stamp: string, file?: TriedFile]>;

/** As `tryingFiles` on all of `paths`. */
export async function cachedSightings(
  project: Project,
  cache: LearnCache | undefined,
  drafts: TriedDrafts,
  paths: string[],
): Promise<Tried> {
  const table = drafts.scars.some(looksBeyondFile) ? undefined : cache?.table<Seen>('sightings');
  if (!table) return triedOn(project, drafts, paths);
  const checks = drafts.scars.map((scar) => judgesFiles(scar) && [scar.id, scar.version, scar.triggers]);
  const key = digestOf(JSON.stringify({ ...drafts, scars: checks }));
  const known = new Map(Object.entries(table.get(key) ?? {}));
  const seen = new Map(paths.map((path): [string, Seen[string]] => [path, [stampOf(join(project.root, path))]]));
  const due = paths.filter((path) => known.get(path)?.[0] !== seen.get(path)?.[0]);
  const { files: fresh, problems } = await triedOn(project, drafts, due);
  for (const [path, entry] of known) if (entry[0] === seen.get(path)?.[0]) seen.set(path, entry);
  for (const file of fresh) seen.get(file.path)?.push(file);
  if (due.length > 0 && problems.length === 0) table.set(key, Object.fromEntries(seen));
  return { files: [...seen.values()].flatMap(([, file]) => file ?? []), problems };
}

async function triedOn(project: Project, drafts: TriedDrafts, paths: string[]): Promise<Tried> {
  const batches = await inThreads(tryingFiles, project, drafts, paths);
  return {
    files: batches.flatMap(({ files }) => files),
    problems: batches.flatMap(({ problems }) => problems),
  };
}

/** Its answer for a file may change while that file does not. */
export function looksBeyondFile(scar: Scar): boolean {
  return judgesFiles(scar) && (conditionsOf(scar).length > 0 || scar.triggers.some(({ kind }) => kind === 'script'));
}
