// A source's files, whether they lie on disk or in a commit. No link is ever followed.
import fs from 'node:fs';
import type { FileText } from '../../engine/events.js';
import { ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { readText } from '../../project/files.js';
import { SCARS_FOLDER } from '../../project/project.js';
import { join, toPosix } from '../../syntax/paths.js';

export interface SourceTree {
  files: string[];
  /** Each link, with where it leads as that is written. */
  links: Map<string, string>;
  read(paths: readonly string[]): FileText[];
  /** For a git source. */
  commit?: string;
  /** Tags that sort after the one that it is pinned to, latest first. */
  newerTags?: string[];
}

export function folderTree(root: string): SourceTree {
  const tree: SourceTree = {
    files: [],
    links: new Map(),
    read: (paths) => paths.map((path) => readText(join(root, path))),
  };
  let seen = 0;
  const walk = (folder: string): void => {
    for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = `${folder}${entry.name}`;
      if (++seen > LIMITS.packSourceFiles) {
        throw new ScarsError(
          `${root} has more than ${LIMITS.packSourceFiles} files.`,
          'Name the folder that holds its scars.',
        );
      }
      if (entry.name === 'node_modules' || (entry.name.startsWith('.') && path !== SCARS_FOLDER)) continue;
      if (entry.isSymbolicLink()) tree.links.set(path, toPosix(fs.readlinkSync(join(root, path))));
      else if (entry.isDirectory()) walk(`${path}/`);
      else if (entry.isFile()) tree.files.push(path);
    }
  };
  walk('');
  return tree;
}

/** The part of a tree under `folder`. */
export function subtree(tree: SourceTree, folder: string): SourceTree {
  const inside = (path: string): string[] => (path.startsWith(`${folder}/`) ? [path.slice(folder.length + 1)] : []);
  return {
    ...tree,
    files: tree.files.flatMap(inside),
    links: new Map([...tree.links].flatMap(([path, target]) => inside(path).map((own) => [own, target] as const))),
    read: (paths) => tree.read(paths.map((path) => `${folder}/${path}`)),
  };
}
