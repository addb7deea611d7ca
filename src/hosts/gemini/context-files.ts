import { parse } from 'jsonc-parser';
import { tryReadInside } from '../../project/links.js';
import { join } from '../../syntax/paths.js';
import type { HostInstructions } from '../host.js';
import { fieldsOf, markdownNames } from '../payload.js';

/** The instruction files that `context.fileName` names, for Gemini and its forks. `folder` holds the project's settings. */
export function renamedContextFiles(folder: string): NonNullable<HostInstructions['configured']> {
  return (project, home) => {
    const names = [join(project.root, folder), home]
      .map((each) => fieldsOf(parse(tryReadInside(project, join(each, 'settings.json')) ?? '')))
      .map(({ context }) => fieldsOf(context).fileName)
      .find(Boolean);
    return names ? [markdownNames(names)] : undefined;
  };
}
