import fs from 'node:fs';
import { ancestors, basename, dirname, join, resolve, toPosix } from '../syntax/paths.js';
import { fingerprint } from '../syntax/text.js';
import { lookForParsersIn } from '../syntax/tree/native.js';
import { realPath, statOf } from './files.js';
import { type Environment, parsersFolder, scarsHome } from './home.js';

export const SCARS_FOLDER = '.scars';
/** The recorded misses of scar-code-review. */
export const MISSES_FILE = 'review_scars.jsonl';

/** Taken by every function of the library. */
export interface ProjectOptions {
  /** Any folder in the project. Default: the current one. */
  cwd?: string;
  /** Default: `process.env`. */
  env?: Environment;
}

export interface Repository {
  /** The top of the working tree. */
  top: string;
  /** This worktree's own git folder. */
  dir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
}

/** Where things are. All paths are absolute. */
export interface Project {
  root: string;
  cwd: string;
  env: Environment;
  git: Repository | undefined;
  /** The team's scars. It may not exist yet. */
  scarsDir: string;
  /** Logs, session state and caches. Never committed, and a clone cannot plant it. */
  stateDir: string;
  /** `$SCARS_HOME`. */
  home: string;
  /** False when neither `.scars/` nor git was found, and `root` is only the starting folder. */
  marked: boolean;
}

/** Finds the project by walking up to the nearest `.scars/` or the top of the repository. It writes nothing. */
export function openProject({ cwd = '.', env = process.env }: ProjectOptions = {}): Project {
  const start = realPath(resolve(toPosix(process.cwd()), cwd));
  const home = scarsHome(env);
  lookForParsersIn(parsersFolder(home));
  let root: string | undefined;
  let git: Repository | undefined;
  for (const folder of ancestors(start)) {
    if (!root && ownsScars(folder, home)) root = folder;
    git = repositoryAt(folder);
    if (git) break;
  }
  const found = root ?? git?.top ?? start;
  return {
    root: found,
    cwd: start,
    env,
    git,
    scarsDir: (!root && git && mainCheckoutScars(git)) || join(found, SCARS_FOLDER),
    stateDir: git ? join(git.commonDir, 'scars') : join(home, 'state', fingerprint(found)),
    home,
    marked: root !== undefined || git !== undefined,
  };
}

/** Whether a folder has scars of its own. `home` holds the personal ones, whatever it is called. */
export function ownsScars(folder: string, home: string): boolean {
  const scarsDir = join(folder, SCARS_FOLDER);
  return scarsDir !== home && isFolder(scarsDir);
}

/** The nearest project above this one, in the same repository, that has scars. */
export function outerProject({ root, cwd, env, git, marked }: Project): Project | undefined {
  if (!marked || root === git?.top || dirname(root) === root) return undefined;
  const outer = openProject({ cwd: dirname(root), env });
  const hasScars = outer.marked && (isFolder(outer.scarsDir) || statOf(join(outer.root, MISSES_FILE)));
  return hasScars ? { ...outer, cwd } : undefined;
}

export function findRepository(folder: string): Repository | undefined {
  for (const candidate of ancestors(folder)) {
    const repository = repositoryAt(candidate);
    if (repository) return repository;
  }
  return undefined;
}

/** The branch that is checked out, or null when HEAD is detached. Undefined when the file cannot tell. */
export function branchOf(repository: Repository): string | null | undefined {
  const head = firstLine(join(repository.dir, 'HEAD'));
  // With the reftable backend, HEAD holds only a placeholder.
  if (head === undefined || head === 'ref: refs/heads/.invalid') return undefined;
  return /^ref: refs\/heads\/(.+)$/.exec(head)?.[1] ?? null;
}

// Reads git's own files, because starting git costs the hook 12 ms.
function repositoryAt(top: string): Repository | undefined {
  const marker = join(top, '.git');
  const stats = statOf(marker);
  if (!stats) return undefined;
  const pointer = stats.isFile() ? /^gitdir: (.+)$/.exec(firstLine(marker) ?? '')?.[1] : marker;
  if (!pointer) return undefined;
  const dir = resolve(top, pointer);
  if (!statOf(join(dir, 'HEAD'))) return undefined;
  return { top, dir, commonDir: resolve(dir, firstLine(join(dir, 'commondir'))) };
}

/** A worktree whose branch has no `.scars/` yet would otherwise be silently unguarded. */
function mainCheckoutScars(git: Repository): string | undefined {
  if (git.dir === git.commonDir || basename(git.commonDir) !== '.git') return undefined;
  const scarsDir = join(dirname(git.commonDir), SCARS_FOLDER);
  return isFolder(scarsDir) ? scarsDir : undefined;
}

function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

function firstLine(file: string): string | undefined {
  return statOf(file)?.isFile() ? fs.readFileSync(file, 'utf8').split('\n', 1)[0]?.trim() : undefined;
}
