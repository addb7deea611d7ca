import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { readText } from '../project/files.js';
import type { Project } from '../project/project.js';
import { readProjectFile } from '../project/tree.js';
import type { ScarSource } from '../scar/write.js';
import { isAbsolute, resolve } from '../syntax/paths.js';

/** One note or rule of another tool, as a scar. */
export interface Importable {
  /** Relative to the root, or beginning with `~/`. */
  file: string;
  line?: number;
  /**
   * A fingerprint of its content. The scar keeps it, so that renaming or editing the scar does not bring it in again.
   */
  mark: string;
  /** The marks of its list items. Where each is a scar already, it is not brought in again. */
  partMarks?: string[];
  id?: string;
  /** It is the user's own, for every project. */
  personal?: boolean;
  scar: ScarSource;
  /** How it behaves otherwise than it did in the other tool. */
  differences: string[];
}

export interface Skipped {
  file: string;
  line?: number;
  reason: string;
}

/** A log is read whole, so its size is bounded. */
const LARGEST_LOG = 128 * 2 ** 20;

/** Undefined when there is no such file. An absolute `path` is one of the user's own files. */
export function readSource(project: Project, path: string): string | undefined {
  const most = path.endsWith('.jsonl') ? LARGEST_LOG : undefined;
  const text = isAbsolute(path) ? readText(path) : readProjectFile(project, path, most);
  if (text === undefined) throw new ScarsError('It is not a text file within the project.', 'Save it there as UTF-8.');
  return text ?? undefined;
}

/** Sorted, and relative to the root where `folder` is. */
export function filesIn(project: Project, folder: string, name: RegExp): string[] {
  const path = resolve(project.root, folder);
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  return fs
    .readdirSync(path)
    .filter((each) => name.test(each))
    .sort()
    .map((each) => `${folder}/${each}`);
}
