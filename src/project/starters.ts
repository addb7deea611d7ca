import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { packageFile } from '../package.js';
import { idOf, parseScar } from '../scar/parse.js';
import type { Level } from '../scar/types.js';
import { join } from '../syntax/paths.js';
import { suggest } from '../syntax/suggest.js';
import { readText } from './files.js';
import { openProject, type Project, type ProjectOptions } from './project.js';
import { takenIds } from './scar-files.js';

export interface Starter {
  id: string;
  title: string;
  level: Level;
  /** The project has a scar of this id already. */
  added: boolean;
}

/** The checks of `review` that are starters too. `security` stands for them all. */
const SECURITY_CHECKS = [
  'eval',
  'hardcoded-secret',
  'logged-secret',
  'missing-authorization',
  'slow-regex',
  'open-redirect',
  'path-traversal',
  'protection-off',
  'request-forgery',
  'shell-execution',
  'sql-injection',
  'unfiltered-input',
  'unsafe-deserialization',
  'weak-crypto',
  'xss',
];
const SECURITY = 'security';

/** Stands for the one of `BY_LOCKFILE` that fits the project. */
const PACKAGE_MANAGER = 'package-manager';
const BY_LOCKFILE: Record<string, string> = {
  'pnpm-lock.yaml': 'use-pnpm',
  'yarn.lock': 'use-yarn',
  'bun.lock': 'use-bun',
  'bun.lockb': 'use-bun',
  'package-lock.json': 'use-npm',
  'uv.lock': 'use-uv',
  'poetry.lock': 'use-poetry',
};

/** The starters on offer. Of the package managers', only those that the project's lockfiles name. */
export async function listStarters(options: ProjectOptions = {}): Promise<{ starters: Starter[] }> {
  const project = openProject(options);
  const [taken, fitting] = [takenIds(project), fittingPackageManagers(project)];
  const offered = starterIds().filter((id) => fitting.includes(id) || !Object.values(BY_LOCKFILE).includes(id));
  const starters = offered.flatMap((id) => {
    const { scar } = parseScar(starterText(id), starterFile(id));
    return scar ? { id, title: scar.title, level: scar.level, added: taken.has(id) } : [];
  });
  return { starters };
}

export function starterText(id: string): string {
  return readText(starterFile(id)) ?? '';
}

export function starterIds(): string[] {
  const names = fs.readdirSync(packageFile('starters')).filter((name) => name.endsWith('.md'));
  return [...names.map(idOf), ...SECURITY_CHECKS].sort();
}

export function isStarter(id: string): boolean {
  return id === PACKAGE_MANAGER || id === SECURITY || starterIds().includes(id);
}

function starterFile(id: string): string {
  return packageFile(SECURITY_CHECKS.includes(id) ? 'checklist' : 'starters', `${id}.md`);
}

export function resolveStarter(project: Project, id: string): string[] {
  if (starterIds().includes(id)) return [id];
  if (id === SECURITY) return SECURITY_CHECKS;
  if (id !== PACKAGE_MANAGER)
    throw new ScarsError(
      `There is no starter "${id}".`,
      `${suggest(id, [PACKAGE_MANAGER, SECURITY, ...starterIds()])} \`scars add\` lists them. It also takes a language or a pack.`,
    );
  const fitting = fittingPackageManagers(project);
  if (fitting.length > 0) return fitting;
  throw new ScarsError(
    `No single lockfile in ${project.root} names the package manager.`,
    'Name the starter yourself, as in `scars add use-pnpm`.',
  );
}

/** Two JavaScript lockfiles name no package manager: each starter would forbid the other's. */
function fittingPackageManagers(project: Project): string[] {
  const named = [
    ...new Set(
      Object.entries(BY_LOCKFILE).flatMap(([lockfile, id]) => (fs.existsSync(join(project.root, lockfile)) ? id : [])),
    ),
  ];
  const isPython = (id: string): boolean => id === 'use-uv' || id === 'use-poetry';
  return named.filter(
    (id) => starterIds().includes(id) && named.filter((other) => isPython(other) === isPython(id)).length === 1,
  );
}
