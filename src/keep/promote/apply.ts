import fs from 'node:fs';
import { assertInside } from '../../project/links.js';
import { packOf } from '../../project/packs.js';
import type { Project } from '../../project/project.js';
import { updateScarFile } from '../../project/scar-files.js';
import { addEvidence, setKey } from '../../scar/edit.js';
import type { Scar } from '../../scar/types.js';
import { dirname, join } from '../../syntax/paths.js';
import { setLocalLevel } from '../levels.js';
import type { PendingMove } from './move.js';

/** Folders that begin with a dot hold no scars. */
export const RETIRED_FOLDER = '.retired';

export function applyMove(project: Project, move: PendingMove): void {
  const { scar } = move;
  if (packOf(project, scar.file)) {
    setLocalLevel(project, scar, move.kind === 'level' ? move.to : 'off');
    return;
  }
  if (move.kind === 'level' || move.kind === 'confidence') {
    updateScarFile(project, scar, (text) => setKey(text, move.kind, move.to));
    return;
  }
  if (move.kind === 'merge') {
    const known = new Set(move.into.evidence.map((each) => JSON.stringify(each)));
    updateScarFile(project, move.into, (text) =>
      addEvidence(
        text,
        scar.evidence.filter((each) => !known.has(JSON.stringify(each))),
      ),
    );
  }
  retire(project, scar);
}

/** The file is moved whole, and never over an earlier one, so that nothing is lost even outside git. */
function retire(project: Project, scar: Scar): void {
  const folder = join(scar.origin === 'personal' ? project.home : project.scarsDir, RETIRED_FOLDER);
  let target = join(folder, `${scar.id}.md`);
  for (let count = 2; fs.existsSync(target); count++) target = join(folder, `${scar.id}-${count}.md`);
  assertInside(project, target);
  fs.mkdirSync(dirname(target), { recursive: true });
  fs.renameSync(scar.file, target);
}
