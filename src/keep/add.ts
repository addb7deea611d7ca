import { openProject, type ProjectOptions } from '../project/project.js';
import { createScarFile, takenIds } from '../project/scar-files.js';
import { displayPath } from '../project/scars.js';
import { isStarter, resolveStarter, starterText } from '../project/starters.js';
import { languageNamed } from '../syntax/languages/index.js';
import { isPackSource } from './packs/source.js';

export interface AddResult {
  added: { id: string; file: string }[];
  /** Those that were there already, and were left as they are. */
  present: string[];
}

/** What each word given to `scars add` is. A folder that is called as a starter or a language is, needs its `./`. */
export function sortAdditions(
  names: readonly string[],
  options: ProjectOptions = {},
): Record<'starters' | 'languages' | 'packs', string[]> {
  const project = openProject(options);
  const others = names.filter((name) => !isStarter(name.toLowerCase()));
  const languages = others.filter(languageNamed);
  const packs = others.filter((name) => !languageNamed(name) && isPackSource(project, name));
  const rest = names.filter((name) => !languages.includes(name) && !packs.includes(name));
  return { starters: rest.flatMap((name) => resolveStarter(project, name.toLowerCase())), languages, packs };
}

/** Copies starters into the project, where they are the team's to edit. */
export async function addStarters(
  options: ProjectOptions & { ids: readonly string[]; personal?: boolean },
): Promise<AddResult> {
  const project = openProject(options);
  const ids = [...new Set(options.ids.flatMap((id) => resolveStarter(project, id.toLowerCase())))];
  const taken = takenIds(project);
  const add = (id: string): AddResult['added'][number] => ({
    id,
    file: displayPath(project, createScarFile(project, id, starterText(id), options)),
  });
  return { added: ids.filter((id) => !taken.has(id)).map(add), present: ids.filter((id) => taken.has(id)) };
}
