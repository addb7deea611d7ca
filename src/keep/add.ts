import { openProject, type ProjectOptions } from '../project/project.js';
import { createScarFile, takenIds } from '../project/scar-files.js';
import { displayPath } from '../project/scars.js';
import { resolveStarter, starterText } from '../project/starters.js';

export interface AddResult {
  added: { id: string; file: string }[];
  /** Those that were there already, and were left as they are. */
  present: string[];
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
