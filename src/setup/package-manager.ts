// How a project installs its dependencies, so that a teammate who lacks scars can be told the command.
import fs from 'node:fs';
import { type Fields, fieldsOf, unpacked } from '../hosts/payload.js';
import { tryReadInside } from '../project/links.js';
import type { Project } from '../project/project.js';
import { ancestors, join, within } from '../syntax/paths.js';

const LOCKFILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};

export type PackageManager = keyof typeof LOCKFILES;
export const PACKAGE_MANAGERS = Object.keys(LOCKFILES) as PackageManager[];

/** From the project's root up to the top of its repository. */
function foldersOf({ root, git }: Project): string[] {
  return [...ancestors(root)].filter((folder) => within(git?.top ?? root, folder) !== undefined);
}

function manifestIn(project: Project, folder: string): Fields {
  return fieldsOf(unpacked(tryReadInside(project, join(folder, 'package.json'))?.trim()));
}

export function packageManagerOf(project: Project): PackageManager {
  for (const folder of foldersOf(project)) {
    const declared = String(manifestIn(project, folder).packageManager).split('@')[0];
    const found =
      PACKAGE_MANAGERS.find((name) => name === declared) ??
      PACKAGE_MANAGERS.find((name) => LOCKFILES[name].some((file) => fs.existsSync(join(folder, file))));
    if (found) return found;
  }
  return 'npm';
}

/** The nearest folder whose package.json asks for scars. */
export function dependentFolder(project: Project): string | undefined {
  return foldersOf(project).find((folder) => {
    const { dependencies, devDependencies } = manifestIn(project, folder);
    return 'scars' in { ...fieldsOf(dependencies), ...fieldsOf(devDependencies) };
  });
}
