import { ScarsError } from '../errors.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { findFires } from './log/index.js';
import { addLabels } from './log/labels.js';
import type { Fire } from './log/read.js';

/** The search ends after so many fires whose ids begin as given. */
const MOST_MATCHES = 100;

export interface LabelOptions extends ProjectOptions {
  /** A fire's `event_id`, or enough of its start to tell it from the others. */
  fire: string;
  /** True for a real mistake, false for a false alarm. */
  correct: boolean;
}

/** Records the user's word on a fire, and returns the fire as it now reads. A later label replaces an earlier one. */
export async function label(options: LabelOptions): Promise<Fire> {
  const project = openProject(options);
  const isMeant = ({ event_id: id }: Fire): boolean => options.fire !== '' && id.startsWith(options.fire);
  const { fires } = findFires(project, isMeant, MOST_MATCHES);
  const exact = fires.find(({ event_id: id }) => id === options.fire);
  const [fire, other] = exact ? [exact] : fires;
  if (!fire) throw new ScarsError(`No fire has the id "${options.fire}".`, '`scars log` lists them.');
  if (other) throw new ScarsError(`More than one fire begins with "${options.fire}".`, 'Give more of its id.');
  addLabels(project, [{ event_id: fire.event_id, by: 'user', correct: options.correct }]);
  return findFires(project, ({ event_id: id }) => id === fire.event_id, 1).fires[0] ?? fire;
}
