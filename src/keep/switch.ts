import { loadLayers } from '../project/layers.js';
import { packOf } from '../project/packs.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { layerWith, readScarFile, requireScar, updateScarFile } from '../project/scar-files.js';
import { displayPath, loadScars } from '../project/scars.js';
import { setKey } from '../scar/edit.js';
import type { Level, Scar } from '../scar/types.js';
import { restoreLocalLevel, setLocalLevel } from './levels.js';

export interface SwitchResult {
  id: string;
  file: string;
  /** The level that holds now. After `disable` it is not `off` when a stricter scar of the same id remains. */
  level: Level;
  changed: boolean;
}

/** Sets a scar's level to `off`, and notes the level to go back to: in its file, or for a scar of a pack in the config. */
export async function disableScar(options: ProjectOptions & { id: string }): Promise<SwitchResult> {
  return switchScar(
    options,
    (project, scar) => setLocalLevel(project, scar, 'off'),
    (scar, text) => {
      if (scar.level === 'off') return text;
      return setKey(setKey(text, 'level', 'off'), 'disabled_from', readScarFile(scar).frontMatter?.level);
    },
  );
}

export async function enableScar(options: ProjectOptions & { id: string }): Promise<SwitchResult> {
  return switchScar(options, restoreLocalLevel, (scar, text) => {
    if (scar.level !== 'off') return text;
    return setKey(
      setKey(text, 'level', scar.disabledFrom === 'off' ? undefined : scar.disabledFrom),
      'disabled_from',
      undefined,
    );
  });
}

async function switchScar(
  options: ProjectOptions & { id: string },
  inConfig: (project: Project, scar: Scar) => boolean,
  change: (scar: Scar, text: string) => string,
): Promise<SwitchResult> {
  const project = openProject(options);
  const { project: owner } = layerWith(await loadLayers(project), options.id);
  const scar = requireScar(project, await loadScars(owner), options.id);
  const changed = packOf(owner, scar.file)
    ? inConfig(owner, scar)
    : updateScarFile(owner, scar, (text) => change(scar, text));
  const { level } = requireScar(project, await loadScars(owner), scar.id);
  return { id: scar.id, file: displayPath(project, scar.file), level, changed };
}
