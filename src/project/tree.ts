// The working tree's files.

import fs from 'node:fs';
import type { FileText } from '../engine/events.js';
import { join, within } from '../syntax/paths.js';
import { listTracked } from './git/status.js';
import { readInside } from './links.js';
import type { Project } from './project.js';

/** Outside git there is no ignore file to say which folders are not the project's own. */
const FOREIGN_FOLDERS = /^(?:\.git|node_modules|\.?venv|__pycache__|target|dist|build|vendor)$/;

/** As `readText`, by a path under the root. A link that leads out of the project is unknown. */
export function readProjectFile(project: Project, path: string, maxBytes?: number): FileText {
  const file = join(project.root, path);
  return within(project.root, file) === undefined ? undefined : readInside(project, file, maxBytes);
}

/** Relative to the root. `folders` narrows the list. */
export function listProjectFiles(project: Project, folders: readonly string[] = []): string[] {
  if (project.git)
    return listTracked(
      project,
      folders.map((folder) => folder || '.'),
    );
  return (folders.length > 0 ? folders : ['']).flatMap((folder) =>
    (filesBelow(join(project.root, folder), { skipped: FOREIGN_FOLDERS }) ?? []).flatMap(
      (file) => within(project.root, file) ?? [],
    ),
  );
}

interface Bounds {
  most?: number;
  /** 1 is the folder's own files; 0 asks only whether it is a folder. */
  depth?: number;
  skipped?: RegExp;
}

/** Absolute paths, the nearest first. Undefined when `folder` is no readable folder. */
export function filesBelow(
  folder: string,
  { most = Infinity, depth = Infinity, skipped = /^\.git$/ }: Bounds,
): string[] | undefined {
  const files: string[] = [];
  const folders = [{ path: folder, level: 1 }];
  for (const { path, level } of folders) {
    if (files.length >= most || folders.length > most * 4) break;
    try {
      for (const entry of fs.readdirSync(path, { withFileTypes: true })) {
        if (level > depth) break;
        if (!entry.isDirectory()) files.push(join(path, entry.name));
        else if (level < depth && !skipped.test(entry.name))
          folders.push({ path: join(path, entry.name), level: level + 1 });
      }
    } catch {
      if (path === folder) return undefined;
    }
  }
  return files.slice(0, most);
}
