import fs from 'node:fs';
import type { Problem } from '../../errors.js';
import { packageFile } from '../../package.js';
import type { Project } from '../../project/project.js';
import type { Catalog } from '../../project/scars.js';
import type { Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { suggest } from '../../syntax/suggest.js';

/** The built-in checks that are switched on, and that no scar of the same id replaces. */
export function loadChecklist(project: Project, { scars, config }: Catalog): { scars: Scar[]; problems: Problem[] } {
  // The build compiles checklist/, so that a review needs neither a parser for it nor a warm cache.
  const checks = JSON.parse(fs.readFileSync(packageFile('dist', 'checklist.json'), 'utf8')) as Scar[];
  const switches = new Map(Object.entries(config.checklist));
  const isOn = ({ id, category = '' }: Scar): boolean =>
    switches.get(id) ?? switches.get(category) ?? switches.get('*') ?? true;
  const names = [...new Set(checks.flatMap(({ id, category }) => [id, category ?? id]))];
  // Checks that share their globs share the answer for each file.
  const globs = new Map(checks.map(({ paths }) => [String(paths?.patterns), paths]));
  return {
    scars: checks
      .filter((check) => isOn(check) && !scars.some(({ id }) => id === check.id))
      .map((check) => ({ ...check, file: packageFile(check.file), paths: globs.get(String(check.paths?.patterns)) })),
    problems: [...switches.keys()]
      .filter((name) => name !== '*' && !names.includes(name))
      .map((name) => ({
        file: join(project.scarsDir, 'config.yml'),
        message: `The checklist has no check or dimension "${name}". ${suggest(name, names)}`.trim(),
      })),
  };
}
