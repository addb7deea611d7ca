// Finding, reading and writing one scar's file.
import { describeProblem, ScarsError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { idOf, type ParsedScar, parseScar } from '../scar/parse.js';
import type { Scar } from '../scar/types.js';
import { join } from '../syntax/paths.js';
import { suggest } from '../syntax/suggest.js';
import { readText } from './files.js';
import type { Layer } from './layers.js';
import type { Project } from './project.js';
import { type Catalog, displayPath, displayProblems } from './scars.js';
import { listSources } from './sources.js';
import { updateUserFile } from './user-files.js';

const VALID_ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u;

/** It throws a `ScarsError` that names the nearest id, or says why the scar is broken. */
export function requireScar(project: Project, { scars, problems }: Catalog, written: string): Scar {
  const id = idOf(written);
  const scar = scars.find((each) => each.id === id) ?? scars.find((each) => each.id.toLowerCase() === id.toLowerCase());
  if (scar) return scar;
  const [fault] = displayProblems(
    project,
    problems.filter(({ file }) => idOf(file) === id),
  );
  if (fault) throw new ScarsError(`The scar "${id}" is broken.`, describeProblem(fault));
  throw new ScarsError(
    `There is no scar "${id}".`,
    suggest(
      id,
      scars.map((each) => each.id),
    ) || 'Add one with `scars add` or `scars new`.',
  );
}

/** The layer that has the scar which the user named: the first, of several or none. */
export function layerWith(layers: readonly [Layer, ...Layer[]], written: string): Layer {
  const id = idOf(written).toLowerCase();
  return layers.find(({ scars }) => scars.some((scar) => scar.id.toLowerCase() === id)) ?? layers[0];
}

/** Whether a scar has a Markdown file of its own, which can be shown, tested and changed. */
export function hasPage(scar: Scar): boolean {
  return /\.md$/i.test(scar.file);
}

export function readScarFile(scar: Scar): ParsedScar & { text: string } {
  const text = readText(scar.file, LIMITS.scarBytes) ?? '';
  return { ...parseScar(text, scar.file, scar.origin), text };
}

/** The ids of all scar files, broken ones included, in lower case: some file systems do not tell cases apart. */
export function takenIds(project: Project): Set<string> {
  return new Set(
    listSources(project).sources.flatMap(({ kind, file }) => (kind === 'scar' ? idOf(file).toLowerCase() : [])),
  );
}

export function isValidId(id: string): boolean {
  return VALID_ID.test(id) && !/^(?:gaps|readme)$/i.test(id);
}

/** Writes a new scar and returns its file. It never replaces one, and never writes one that would not load. */
export function createScarFile(project: Project, id: string, markdown: string, { personal = false } = {}): string {
  if (!isValidId(id)) {
    throw new ScarsError(`"${id}" cannot be a scar's id.`, 'Use letters, digits and dashes, as in no-console-log.');
  }
  const file = join(personal ? project.home : project.scarsDir, `${id}.md`);
  const { scar, problems } = parseScar(markdown, file);
  if (!scar) throw new ScarsError(`The scar "${id}" was not written.`, problems[0]?.message);
  const origin = personal ? 'personal' : 'project';
  const twin = listSources(project).sources.find(
    (source) => source.origin === origin && idOf(source.file).toLowerCase() === id.toLowerCase(),
  );
  if (twin)
    throw new ScarsError(`${displayPath(project, twin.file)} exists already.`, 'Edit it, or choose another id.');
  updateUserFile(project, file, (existing) => existing ?? markdown);
  return file;
}

/** Changes a scar's file, unless the result would not load. */
export function updateScarFile(project: Project, scar: Scar, change: (text: string) => string): boolean {
  if (!hasPage(scar))
    throw new ScarsError(`"${scar.id}" is kept in ${displayPath(project, scar.file)}.`, 'Change it there.');
  return updateUserFile(project, scar.file, (text) => {
    const changed = change(text ?? '');
    const { scar: result, problems } = parseScar(changed, scar.file);
    if (!result)
      throw new ScarsError(
        `${displayPath(project, scar.file)} is unchanged, because it would no longer load.`,
        problems[0]?.message,
      );
    return changed;
  });
}
