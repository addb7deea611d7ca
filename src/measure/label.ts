import { ScarsError } from '../errors.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { findFires } from './log/index.js';
import { addLabels } from './log/labels.js';
import type { Fire } from './log/read.js';

export interface LabelOptions extends ProjectOptions {
  /** A fire's `event_id`, or enough of its start to tell it from the others. */
  fire: string;
  /** True for a real mistake, false for a false alarm. */
  correct: boolean;
}

/** Records the user's word on a fire, and returns the fire as it now reads. A later label replaces an earlier one. */
export async function label(options: LabelOptions): Promise<Fire> {
  const project = openProject(options);
  const { fires } = findFires(project, ({ event_id: id }) => options.fire !== '' && id.startsWith(options.fire), 100);
  const [fire, other] = fires.some(({ event_id: id }) => id === options.fire)
    ? fires.filter(({ event_id: id }) => id === options.fire).slice(0, 1)
    : fires;
  if (!fire) throw new ScarsError(`No fire has the id "${options.fire}".`, '`scars log` lists them.');
  if (other) throw new ScarsError(`More than one fire begins with "${options.fire}".`, 'Give more of its id.');
  addLabels(project, [{ event_id: fire.event_id, by: 'user', correct: options.correct }]);
  return findFires(project, ({ event_id: id }) => id === fire.event_id, 1).fires[0] ?? fire;
}
