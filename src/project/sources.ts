// The files that a project's scars and settings come from.

import fs from 'node:fs';
import { type Problem, ScarsError } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { Origin } from '../scar/types.js';
import { join, resolve } from '../syntax/paths.js';
import { isMissing, statOf } from './files.js';
import { isLink, leadsOut } from './links.js';
import { MISSES_FILE, type Project } from './project.js';

export interface SourceFile {
  file: string;
  kind: 'scar' | 'config' | 'attributes' | 'misses';
  origin: Origin;
  /** Changes whenever the file does. */
  stamp: string;
}

const NOT_SCARS = ['gaps.md', 'readme.md'];
export const MOST_DEPTH = 8;

/** Gives what `list` would. That calls `onFolder` just before it reads each folder. */
export type ListKeeper = (
  folder: string,
  origin: Origin,
  list: (onFolder?: (folder: string) => void) => SourceList,
) => SourceList;

let keeper: ListKeeper = (_folder, _origin, list) => list();

/** For the resident, which can know that a folder has not changed. */
export function keepListsWith(kept: ListKeeper): void {
  keeper = kept;
}

/** What a file in a folder of scars is, by its name. */
export function sourceKindOf(file: string): SourceFile['kind'] | undefined {
  const name = file.slice(file.lastIndexOf('/') + 1).toLowerCase();
  if (name === 'config.yml' || name === 'config.yaml') return 'config';
  return name.endsWith('.md') && name[0] !== '.' && !NOT_SCARS.includes(name) ? 'scar' : undefined;
}

export function configFile({ scarsDir }: Project): string {
  const otherSpelling = join(scarsDir, 'config.yaml');
  return statOf(otherSpelling) ? otherSpelling : join(scarsDir, 'config.yml');
}

/** The recorded misses of scar-code-review. `named` is as the user typed it. */
export function missesFile(project: Project, named?: string): string {
  return named === undefined ? join(project.root, MISSES_FILE) : resolve(project.cwd, named);
}

/** `scarFile` takes the place of review_scars.jsonl. It throws a `ScarsError` when there is no such file. */
export function listSources(project: Project, scarFile?: string): { sources: SourceFile[]; problems: Problem[] } {
  const others = new SourceList(project);
  const listOf = (folder: string, origin: Origin): SourceList =>
    keeper(folder, origin, (onFolder) => new SourceList(project).walk(folder, origin, onFolder));
  const lists = [
    ...(others.refuses(project.scarsDir) ? [] : [listOf(project.scarsDir, 'project')]),
    listOf(project.home, 'personal'),
    others,
  ];
  const misses = missesFile(project, scarFile);
  if (scarFile !== undefined && !statOf(misses)?.isFile())
    throw new ScarsError(`${scarFile} does not exist, or is not a file.`, '`scars record-miss --scar-file` makes one.');
  if (scarFile !== undefined || !(isLink(misses) && others.refuses(misses))) others.add(misses, 'misses', 'project');
  // Git does not follow a link of this name either.
  const attributes = join(project.root, '.gitattributes');
  if (!isLink(attributes)) others.add(attributes, 'attributes', 'project');
  const sources = ([] as SourceFile[]).concat(...lists.map((list) => list.sources));
  const problems = lists.flatMap((list) => list.problems);
  if (sources.length > LIMITS.scars) {
    problems.push({
      file: project.scarsDir,
      message: `There are more scars than the limit of ${LIMITS.scars}, so none is enforced. Retire some.`,
    });
    return { sources: [], problems };
  }
  return { sources: sources.sort((a, b) => (a.file < b.file ? -1 : 1)), problems };
}

export class SourceList {
  readonly sources: SourceFile[] = [];
  readonly problems: Problem[] = [];
  /** Some file has a second name, by which it can change without a trace in these folders. */
  hasLinks = false;
  /** The devices that the files lie on. */
  readonly devices = new Set<number>();

  constructor(private readonly project: Project) {}

  add(file: string, kind: SourceFile['kind'], origin: Origin): void {
    const stats = statOf(file);
    if (!stats && isLink(file))
      this.problems.push({ file, message: 'This link leads nowhere. Mend it, or remove it.' });
    if (!stats?.isFile()) return;
    this.sources.push({ file, kind, origin, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` });
    this.hasLinks ||= stats.nlink > 1;
    this.devices.add(stats.dev);
  }

  refuses(file: string): boolean {
    if (!leadsOut(this.project, file)) return false;
    const advice = 'Copy the scars in, or keep them as personal ones.';
    this.problems.push({ file, message: `This link leads out of the project and is not followed. ${advice}` });
    return true;
  }

  walk(folder: string, origin: Origin, onFolder?: (folder: string) => void, depth = 0): this {
    try {
      onFolder?.(folder);
      for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
        const file = `${folder}/${entry.name}`;
        const isLinked = entry.isSymbolicLink();
        this.hasLinks ||= isLinked;
        if (isLinked && origin === 'project' && this.refuses(file)) continue;
        const kind = sourceKindOf(entry.name);
        if (kind === 'scar' || (kind === 'config' && depth === 0 && origin === 'project')) this.add(file, kind, origin);
        else if (
          (entry.isDirectory() || (isLinked && depth === 0)) &&
          depth < MOST_DEPTH &&
          !isOtherFolder(entry.name, origin, depth)
        )
          this.walk(file, origin, onFolder, depth + 1);
      }
    } catch (error) {
      if (!isMissing(error))
        this.problems.push({
          file: folder,
          message: 'The folder cannot be read, so its scars are not enforced. Check its permissions.',
        });
    }
    return this;
  }
}

function isOtherFolder(name: string, origin: Origin, depth: number): boolean {
  return (
    name.startsWith('.') ||
    name === 'node_modules' ||
    (origin === 'personal' && depth === 0 && (name === 'state' || name === 'cache'))
  );
}
