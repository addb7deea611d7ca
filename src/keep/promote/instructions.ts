import { staleCitations } from '../../learn/lessons/citations.js';
import { citedFile } from '../../learn/lessons/stale-notice.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import type { Scar } from '../../scar/types.js';

/** Gives the reason when every piece of a scar's evidence is an instruction that is gone. */
export function instructionWatch(project: Project, scars: readonly Scar[]): (scar: Scar) => string | undefined {
  const stale = remembered(() => staleCitations(project, scars));
  return ({ id, evidence }) => {
    const gone = evidence.every(citedFile) && stale().find(({ scar, lesson }) => scar === id && lesson === null);
    return gone ? `The instruction that it enforces is no longer in ${gone.file}.` : undefined;
  };
}
