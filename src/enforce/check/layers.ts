// One selection of changes, as each `.scars/` that covers some of it sees it.
import { changeIn, type Layer, layersAround, layersInside, pathIn, withoutTwins } from '../../project/layers.js';
import type { Project } from '../../project/project.js';
import type { ScarFileOption } from '../../project/scars.js';
import { isAbsolute, within } from '../../syntax/paths.js';
import type { Judged } from './judge-changes.js';
import { type CheckResult, notesCovering } from './result.js';
import { type SelectedChanges, type Selection, selectChanges } from './select.js';

export interface Part extends Layer {
  set: SelectedChanges;
}

/** The project's own part is first. The selection is made once, at the top, so that a file keeps its past when it changes package. */
export async function selectByLayer(
  project: Project,
  selection: Selection,
  options: ScarFileOption,
): Promise<[Part, ...Part[]]> {
  const [own, ...above] = await layersAround(project, options);
  const top = above.at(-1) ?? own;
  const set = selectChanges(top.project, top.config, selection, project);
  const partOf = (layer: Layer): Part => ({ ...layer, set: layer === top ? set : narrowed(set, top.project, layer) });
  const first = partOf(own);
  const inside = (await layersInside(own, first.set.paths)).map(partOf);
  return [
    first,
    ...above.map(partOf),
    ...inside.map((part) => ({ ...part, set: { ...part.set, ownCommitsOnly: true } })),
  ];
}

/** Judges each part, and gives the findings with the project's own paths. */
export async function judgeByLayer<Each extends Layer>(
  project: Project,
  parts: readonly Each[],
  judge: (part: Each) => Judged | Promise<Judged>,
): Promise<Judged> {
  const found: { root: string; finding: Judged['findings'][number] }[] = [];
  const problems: Judged['problems'] = [];
  for (const part of parts) {
    const judged = await judge(part);
    problems.push(...judged.problems);
    for (const finding of judged.findings) {
      const path = finding.path && pathIn(project, part.project, finding.path);
      found.push({ root: part.project.root, finding: { ...finding, path } });
    }
  }
  const kept = withoutTwins(found, ({ root, finding: { scar, path, line, commit, level } }) => ({
    root,
    place: [scar, path, line, commit].join('\0'),
    level,
  }));
  return { findings: kept.map(({ finding }) => finding), problems };
}

export function notesByLayer(parts: readonly Part[]): CheckResult['notes'] {
  const notes = parts.flatMap(({ scars, set }) => notesCovering(scars, set.paths));
  return [...new Map(notes.map((note) => [`${note.scar}\0${note.message}`, note])).values()];
}

function narrowed(set: SelectedChanges, top: Project, { project, config }: Layer): SelectedChanges {
  const local = (path: string): string => pathIn(project, top, path);
  const inside = (paths: readonly string[]): string[] => paths.map(local).filter((path) => !isAbsolute(path));
  return {
    ...set,
    paths: inside(set.paths),
    world: set.worldOf(project, config, inside(set.world.changed?.() ?? [])),
    *changes(wanted, problems) {
      for (const change of set.changes((path) => inside([path]).some(wanted), problems)) {
        const event = changeIn(project, top, change);
        if (event) yield event;
      }
    },
    otherTexts: (path) => set.otherTexts(`${within(top.root, project.root)}/${path}`),
  };
}
