// The packages that `pnpm --filter`, `npm --workspace` and `yarn workspace` choose, by a name or by a folder.
import { ancestors, basename, resolve, within } from '../../syntax/paths.js';
import { callOf, optionValues } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { World } from '../world.js';

/** No pattern, exclusion or range of commits. pnpm's `web...` takes in more, but `web` too. */
const ONE_PACKAGE = /^(?:\.\.\.)?\{?([\w@./-]+?)\}?(?:\.\.\.)?$/;

/** Their absolute folders. One that cannot be found is left out. */
export function chosenPackages(invocation: Invocation, world: World): string[] {
  const { cwd } = invocation;
  const selectors = optionValues(callOf(invocation), 'filter', 'workspace');
  // An exclusion may take back what another selector chose.
  if (cwd === undefined || selectors.some(({ known, value }) => !known || value.startsWith('!'))) return [];
  return selectors.flatMap(({ value }) => {
    const name = ONE_PACKAGE.exec(value)?.[1];
    if (name === undefined) return [];
    const isFolder = name.startsWith('.') || value.includes('{');
    const named = isFolder ? undefined : packageNamed(name, cwd, world);
    const folder = resolve(cwd, name);
    return named ?? ((isFolder || invocation.program === 'npm') && manifestIn(folder, world) ? folder : []);
  });
}

/** A search of a whole monorepo is too slow for the hook, so only the folders that its name suggests are tried. */
function packageNamed(name: string, cwd: string, world: World): string | undefined {
  const isIt = (folder: string): boolean => {
    const own = manifestIn(folder, world)?.name;
    // pnpm lets the scope be left out.
    return typeof own === 'string' && (own === name || basename(own) === name);
  };
  for (const top of ancestors(cwd)) {
    if (within(world.root, top) === undefined) break;
    const found = memberPatterns(top, world)
      .map((pattern) =>
        resolve(
          top,
          pattern.replace(/\*+(?:\/\*+)?/, () => basename(name)),
        ),
      )
      .find(isIt);
    if (found) return found;
  }
  return undefined;
}

function memberPatterns(top: string, world: World): string[] {
  const { workspaces } = manifestIn(top, world) ?? {};
  const listed = Array.isArray(workspaces) ? workspaces : (workspaces as { packages?: unknown } | undefined)?.packages;
  // The hook does not load a YAML parser. Every word that may be a folder is tried, and a package's name confirms it.
  const packages = /^packages:.*(?:\n(?!\w).*)*/m.exec(textIn(top, 'pnpm-workspace.yaml', world))?.[0];
  const words = packages?.replace(/#.*/g, '').match(/[\w.][\w.*/-]*/g) ?? [];
  return [listed, words].flat().filter((pattern) => typeof pattern === 'string');
}

function manifestIn(folder: string, world: World): { name?: unknown; workspaces?: unknown } | undefined {
  try {
    return { ...JSON.parse(textIn(folder, 'package.json', world)) };
  } catch {
    return undefined;
  }
}

function textIn(folder: string, file: string, world: World): string {
  const path = resolve(folder, file);
  return world.read?.(within(world.root, path) ?? path) ?? '';
}
