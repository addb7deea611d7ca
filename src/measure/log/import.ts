import { appendRecords, readState, writeState } from '../../project/files.js';
import { type FireRecord, fireLogFile } from '../../project/fire-log.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { readFires } from './read.js';
import { openLog } from './rollup.js';
import { sealIfLarge } from './segments.js';

/** Fires are appended so many at a time, so that a long log is sealed into segments of the usual size. */
const BATCH = 2000;

/** Those of another tool's fires that the log has never held. */
export function newFires(project: Project, fires: readonly FireRecord[]): FireRecord[] {
  // The log forgets the ids of fires that it has rolled up, so they are also kept apart.
  const known = new Set(readState<string[]>(importedFile(project)));
  for (const { event_id: id } of readFires(openLog(project).fires, new Map(), { skipped: 0 })) known.add(id);
  const fresh: FireRecord[] = [];
  for (const fire of fires) {
    if (!known.has(fire.event_id)) fresh.push(fire);
    known.add(fire.event_id);
  }
  return fresh;
}

/** Returns how many were new. */
export function importFires(project: Project, fires: readonly FireRecord[]): number {
  const fresh = newFires(project, fires);
  for (let at = 0; at < fresh.length; at += BATCH) {
    appendRecords(fireLogFile(project), fresh.slice(at, at + BATCH));
    sealIfLarge(fireLogFile(project));
  }
  const ids = new Set([...(readState<string[]>(importedFile(project)) ?? []), ...fires.map(({ event_id: id }) => id)]);
  if (fires.length > 0) writeState(importedFile(project), JSON.stringify([...ids]));
  return fresh.length;
}

function importedFile(project: Project): string {
  return join(project.stateDir, 'imported-fires.json');
}
