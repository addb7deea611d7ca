// How a hook finds scars. A committed file may use only a way that means the same on every machine.

import fs from 'node:fs';
import { createRequire } from 'node:module';
import { packageFile } from '../package.js';
import { realPath, tryReadText } from '../project/files.js';
import { tryGit } from '../project/git/run.js';
import type { Environment } from '../project/home.js';
import { findProgram } from '../project/programs.js';
import type { Project } from '../project/project.js';
import { ancestors, dirname, join, toPosix, within } from '../syntax/paths.js';
import { dependentFolder, type PackageManager, packageManagerOf } from './package-manager.js';

export type Launcher =
  /**
   * The nearest node_modules/scars, or else the main checkout's, since a new worktree has none. `below` is the project's
   * folder within its repository. Commands from version 0.1 lack it, and look in no other checkout.
   */
  | { kind: 'project'; below?: string; manager?: PackageManager }
  /** As `project`, through the nearest .pnp.cjs of Yarn's Plug'n'Play. `workspace` leads from it to the package that has scars. */
  | { kind: 'pnp'; below: string; workspace: string }
  /** `scars` on PATH. */
  | { kind: 'path' }
  /** Through the launcher file in git's own folder, or else on PATH. */
  | { kind: 'recorded' }
  | { kind: 'absolute'; node: string; script: string };

export const PROJECT_PACKAGE = 'node_modules/scars';
export const PNP_FILE = '.pnp.cjs';
export const SCRIPT = 'dist/scars.cjs';
/** Under git's common folder. */
export const LAUNCHER_FILE = 'scars/launcher.cjs';

export function projectLauncher(project: Project): Extract<Launcher, { kind: 'project' }> {
  return { kind: 'project', below: placeInRepository(project), manager: packageManagerOf(project) };
}

function placeInRepository({ root, git }: Project): string {
  return (git && within(git.top, root)) ?? '';
}

export function nearestPnpFile(project: Project): string | undefined {
  const folders = [project, installedCheckout(project)].flatMap(({ root }) => [...ancestors(root)]);
  return folders.map((folder) => join(folder, PNP_FILE)).find((file) => fs.existsSync(file));
}

/** The nearest .pnp.cjs, if scars is installed through it. */
export function pnpFile(project: Project): string | undefined {
  return !nearestScript(project) && dependentFolder(project) ? nearestPnpFile(project) : undefined;
}

/** Yarn writes .pnp.cjs beside the lockfile, which is there before anything is installed. */
export function pnpLauncher(project: Project): Launcher {
  const folder = dependentFolder(project) ?? project.root;
  const top = [...ancestors(folder)].find((above) => fs.existsSync(join(above, 'yarn.lock'))) ?? folder;
  return { kind: 'pnp', below: placeInRepository(project), workspace: within(top, folder) ?? '' };
}

/** For `doctor`. Yarn's file is the repository's code if it came with the clone, unless it has started this process too. */
export function mayStartPnpFile(project: Project): boolean {
  const file = nearestPnpFile(project);
  if (!file) return true;
  if (process.versions.pnp && realPath(createRequire(import.meta.filename).resolve('pnpapi')) === realPath(file))
    return true;
  return project.git !== undefined && !isTracked({ ...project, root: dirname(file) }, PNP_FILE);
}

/** The script in the nearest node_modules/scars, whoever put it there. */
export function nearestScript({ root }: Pick<Project, 'root'>): string | undefined {
  return [...ancestors(root)].map((above) => join(above, PROJECT_PACKAGE, SCRIPT)).find((file) => fs.existsSync(file));
}

/** The project as its `project` launcher finds it installed: itself, or else its place in the main checkout. */
export function installedCheckout(project: Project): Project {
  if (!project.git || nearestScript(project)) return project;
  return { ...project, root: join(dirname(project.git.commonDir), projectLauncher(project).below ?? '') };
}

/** The project's own install. One that came with the clone is the repository's code, and is never started. */
function projectScript(project: Project): string | undefined {
  const checkout = installedCheckout(project);
  const script = nearestScript(checkout);
  if (!script || isThisPackage(script) || !project.git) return script;
  const modules = script.slice(0, -`/scars/${SCRIPT}`.length);
  return isTracked(checkout, modules) ? undefined : script;
}

/** For `doctor`, which the user has not asked to install anything. Outside git, nothing shows where a copy came from. */
export function mayStartProjectScript(project: Project): boolean {
  const script = nearestScript(installedCheckout(project));
  return !script || isThisPackage(script) || (project.git !== undefined && projectScript(project) !== undefined);
}

function isThisPackage(script: string): boolean {
  return realPath(script) === realPath(packageFile(SCRIPT));
}

export function isTracked(project: Project, file: string): boolean {
  return project.git !== undefined && Boolean(tryGit(project, ['ls-files', '--', file]));
}

/** The name belongs to others too, so a `scars` on PATH counts only if it is this tool or a shim for it. */
function isOnPath(env: Environment): boolean {
  const found = findProgram('scars', env);
  if (!found) return false;
  return realPath(found).endsWith(`/${SCRIPT}`) || /dist[\\/]scars\.cjs/.test(tryReadText(found) ?? '');
}

/** The project's own copy goes by the name that outlasts an upgrade, and not by where its link leads today. */
export function absoluteLauncher(project?: Project): Extract<Launcher, { kind: 'absolute' }> {
  const script = (project && projectScript(project)) ?? packageFile(SCRIPT);
  return { kind: 'absolute', node: toPosix(process.execPath), script };
}

/** Never the project's copy: a hook that runs in every folder must not run what a cloned repository holds. */
export function userLauncher(env: Environment): Launcher {
  return isOnPath(env) ? { kind: 'path' } : absoluteLauncher();
}

/**
 * The launcher for a file that the team shares, given the one that the file has now: what works for the others stays.
 * Undefined when the file has none and this machine has only its own path to offer.
 */
export function sharedLauncher(project: Project, present?: Launcher['kind']): Launcher | undefined {
  if (projectScript(project)) return projectLauncher(project);
  if (pnpFile(project) || (present === 'pnp' && dependentFolder(project))) return pnpLauncher(project);
  if (present === 'project' && dependentFolder(project)) return projectLauncher(project);
  if (present !== 'recorded' && isOnPath(project.env)) return { kind: 'path' };
  return present && present !== 'absolute' && project.git ? { kind: 'recorded' } : undefined;
}

/** For a host with no settings file for one machine. Outside git, nothing is committed. */
export function fallbackLauncher(project: Project): Launcher {
  return project.git ? { kind: 'recorded' } : absoluteLauncher(project);
}

export function launcherFileText(project: Project): string {
  const purpose = 'Where this machine keeps scars, for hooks that may not name a path. `scars init` writes it.';
  const pnp = pnpFile(project);
  if (!pnp) return `// ${purpose}\nrequire(${JSON.stringify(absoluteLauncher(project).script)});\n`;
  const [runtime, manifest] = [pnp, `${dependentFolder(project)}/package.json`].map((file) => JSON.stringify(file));
  return `// ${purpose}\nrequire(${runtime}).setup();\nrequire('node:module').createRequire(${manifest})('scars/${SCRIPT}');\n`;
}
