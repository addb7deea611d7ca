// Putting a pack's files into the project, and taking them out. What somebody wrote here is set aside, never deleted.
import fs from 'node:fs';
import { statOf } from '../../project/files.js';
import { assertInside, tryReadInside } from '../../project/links.js';
import { packFolder } from '../../project/packs.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { updateUserFile } from '../../project/user-files.js';
import { idOf } from '../../scar/parse.js';
import { dirname, join } from '../../syntax/paths.js';
import { forgetLevels } from '../levels.js';
import { RETIRED_FOLDER } from '../promote/apply.js';
import { isScarPath } from './contents.js';
import type { PackPlan } from './plan.js';
import { digestOf, type PackRecord, recordFile, writeRecord } from './record.js';

export interface RemovedPack {
  name: string;
  scars: string[];
  /** Where its edited files now lie. */
  set_aside: string[];
}

/** The record is written last, so that running it again finishes what was cut short. Returns the files set aside. */
export function writePack(project: Project, { name, files, record }: PackPlan): string[] {
  const taken = files.filter(({ kept }) => !kept);
  const staying = new Set(Object.keys(record.files).filter(isScarPath).map(idOf));
  forgetLevels(
    project,
    taken.flatMap(({ path }) => (isScarPath(path) && !staying.has(idOf(path)) ? idOf(path) : [])),
  );
  const aside = taken.flatMap(({ path, isEdited, local }) =>
    isEdited && local !== null ? setAside(project, name, path) : [],
  );
  // The user may have saved a file while reading the proofs.
  for (const { file, local, offered } of taken)
    updateUserFile(project, file, (text) => (text === local || text === null ? offered : text));
  writeRecord(project, name, record);
  removeEmptyFolders(packFolder(project, name));
  return aside;
}

export function erasePack(project: Project, name: string, record: PackRecord): RemovedPack {
  const folder = packFolder(project, name);
  const paths = filesUnder(folder).filter((path) => join(folder, path) !== recordFile(project, name));
  const scars = [...new Set([...paths, ...Object.keys(record.files)].filter(isScarPath).map(idOf))].sort();
  forgetLevels(project, scars);
  const isEdited = (path: string): boolean =>
    digestOf(tryReadInside(project, join(folder, path)) ?? '') !== record.files[path];
  const aside = paths.filter(isEdited).map((path) => setAside(project, name, path));
  fs.rmSync(folder, { recursive: true });
  removeEmptyFolders(packFolder(project));
  return { name, scars, set_aside: aside };
}

function setAside(project: Project, name: string, path: string): string {
  const placeIn = (folder: string): string => join(project.scarsDir, RETIRED_FOLDER, folder, path);
  let target = placeIn(name);
  for (let count = 2; statOf(target); count++) target = placeIn(`${name}-${count}`);
  assertInside(project, target);
  fs.mkdirSync(dirname(target), { recursive: true });
  fs.renameSync(join(packFolder(project, name), path), target);
  return displayPath(project, target);
}

/** A link counts as a file. */
function filesUnder(folder: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)).map((path) => `${entry.name}/${path}`) : entry.name,
    );
}

function removeEmptyFolders(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}
