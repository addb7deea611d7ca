// Changes to `.scars/config.yml` that leave the rest of it as it was.
import { describeProblem, ScarsError } from '../errors.js';
import { parseConfig } from './config-schema.js';
import type { Project } from './project.js';
import { displayPath } from './scars.js';
import { configFile } from './sources.js';
import { updateUserFile } from './user-files.js';

/** `change` gets text that ends in a line feed, or none. A file that has a fault, or would get one, is left untouched. */
export function updateConfig(project: Project, change: (yaml: string) => string): boolean {
  const file = configFile(project);
  const requireSound = (yaml: string, advice: string): string => {
    const [fault] = parseConfig(yaml, displayPath(project, file)).problems;
    if (fault) throw new ScarsError(describeProblem(fault), advice);
    return yaml;
  };
  return updateUserFile(project, file, (text) => {
    const before = requireSound((text ?? '').replace(/([^\n])$/, '$1\n'), 'Mend it first.');
    const after = change(before);
    if (after === before) return text;
    return after === '' ? null : requireSound(after, 'Its layout cannot be changed safely. Make the change by hand.');
  });
}
