// What loading needs to know of packs. Adding and updating them is in keep/packs.
import type { Problem } from '../errors.js';
import type { Scar } from '../scar/types.js';
import type { Config } from './config.js';
import type { Project } from './project.js';

export const PACKS_FOLDER = 'packs';
export const PACK_RECORD = 'pack.json';

/** Without a name, the folder of them all. */
export function packFolder({ scarsDir }: Project, name?: string): string {
  return `${scarsDir}/${PACKS_FOLDER}${name === undefined ? '' : `/${name}`}`;
}

/** The name of the pack that holds a file. */
export function packOf(project: Project, file: string): string | undefined {
  const folder = `${packFolder(project)}/`;
  const end = file.startsWith(folder) ? file.indexOf('/', folder.length) : -1;
  return end === -1 ? undefined : file.slice(folder.length, end);
}

/** A pack's scar at the level that this project gives it. Any other scar is returned as it is. */
export function withLocalLevel(project: Project, scar: Scar, levels: Config['levels']): Scar {
  const id = levels && scar.id.toLowerCase();
  const level = id && Object.hasOwn(levels, id) ? levels[id] : undefined;
  return level && packOf(project, scar.file) ? { ...scar, level, packLevel: scar.level } : scar;
}

/** A misspelt id would leave its scar at the pack's level, with nobody the wiser. A broken scar is reported already. */
export function strayLevels(
  file: string,
  levels: Config['levels'],
  scars: readonly Scar[],
  problems: readonly Problem[],
): Problem[] {
  const reached = new Set(scars.filter(({ packLevel }) => packLevel).map(({ id }) => id.toLowerCase()));
  const isBroken = (id: string): boolean =>
    problems.some((problem) => problem.file.toLowerCase().endsWith(`/${id}.md`));
  return Object.keys(levels ?? {})
    .filter((id) => !reached.has(id) && !isBroken(id))
    .map((id) => ({
      file,
      message: `\`levels\` names "${id}", which is no scar of a pack. Any other scar's level is in its own file.`,
    }));
}
