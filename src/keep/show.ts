import { countFires } from '../measure/log/count.js';
import { loadAllScars } from '../project/layers.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { hasPage, readScarFile, requireScar } from '../project/scar-files.js';
import type { Evidence } from '../scar/types.js';
import { type ListedScar, toListed } from './list.js';

export interface ShownScar extends ListedScar {
  message: string;
  category: string | null;
  paths: string[];
  evidence: Evidence[];
  /** The whole file; null for a scar that is read from another tool's file. */
  markdown: string | null;
}

export async function showScar(options: ProjectOptions & { id: string }): Promise<ShownScar> {
  const project = openProject(options);
  const catalog = await loadAllScars(project);
  const scar = requireScar(project, catalog, options.id);
  return {
    ...toListed(project, scar, countFires(project).fires, catalog.config),
    message: scar.message,
    category: scar.category ?? null,
    paths: scar.paths?.patterns ?? [],
    evidence: scar.evidence,
    markdown: hasPage(scar) ? readScarFile(scar).text : null,
  };
}
