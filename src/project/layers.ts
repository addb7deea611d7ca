// A `.scars/` inside a repository adds to those above it, for its own folder. Each is a project, with paths of its own.
import type { ChangeEvent } from '../engine/events.js';
import { distinctProblems, ScarsError } from '../errors.js';
import { isAtLeast, type Level, type Scar } from '../scar/types.js';
import { dirname, isAbsolute, join, within } from '../syntax/paths.js';
import { isVendored } from '../syntax/vendored.js';
import { type Config, isExempt } from './config.js';
import { splitFields, tryGit } from './git/run.js';
import { openProject, outerProject, ownsScars, type Project, SCARS_FOLDER } from './project.js';
import { type Catalog, loadScars, type ScarFileOption } from './scars.js';
import { scarsLeftOut } from './sparse.js';
import { listProjectFiles } from './tree.js';

export interface Layer extends Catalog {
  project: Project;
}

/** The project, then each one that it lies in. */
export function projectsAround(project: Project): Project[] {
  const outer = outerProject(project);
  return outer ? [project, ...projectsAround(outer)] : [project];
}

/** The projects inside this one that hold any of `paths`. One in a vendored or ignored folder is somebody else's. */
export function projectsHolding(project: Project, config: Config, paths: Iterable<string>): Project[] {
  const folders = new Set<string>();
  for (const path of paths)
    for (let folder = dirname(path); folder !== '.' && !folders.has(folder); folder = dirname(folder))
      folders.add(folder);
  return [...folders]
    .filter((folder) => ownsScars(join(project.root, folder), project.home))
    .filter((folder) => !isVendored(`${folder}/`) && !isExempt(config, `${folder}/${SCARS_FOLDER}/`))
    .sort()
    .map((folder) => ({ ...openProject({ cwd: join(project.root, folder), env: project.env }), cwd: project.cwd }));
}

/** The projects inside this one whose scars git tracks. It reads only git's index. */
export function trackedProjects(project: Project, config: Config, timeoutMs: number): Project[] {
  const args = ['ls-files', '-z', '--cached', '--ignored', `--exclude=**/*/${SCARS_FOLDER}/**`];
  return project.git ? projectsHolding(project, config, splitFields(tryGit(project, args, { timeoutMs }) ?? '')) : [];
}

/** The project's layer, then those above it. */
export async function layersAround(project: Project, options: ScarFileOption = {}): Promise<[Layer, ...Layer[]]> {
  const own = await loadLayer(project, options);
  own.problems.push(...scarsLeftOut(project));
  return [
    own,
    ...(await Promise.all(
      projectsAround(project)
        .slice(1)
        .map((outer) => loadLayer(outer)),
    )),
  ];
}

/** The layers inside one that hold any of `paths`, or any file at all. */
export function layersInside({ project, config }: Layer, paths: Iterable<string> = filesOf(project)): Promise<Layer[]> {
  return Promise.all(projectsHolding(project, config, paths).map((inner) => loadLayer(inner)));
}

/** Every layer that judges some file of the project, its own first. */
export async function loadLayers(project: Project, options: ScarFileOption = {}): Promise<[Layer, ...Layer[]]> {
  const [own, ...above] = await layersAround(project, options);
  return [own, ...above, ...(await layersInside(own))];
}

/** Several layers as one list, for whatever does not judge with them. The config is the first one's. */
export function mergeLayers(layers: readonly [Layer, ...Layer[]]): Catalog {
  // Where the top of the repository has no scars, it and each package load the personal ones.
  const all = layers.flatMap(({ scars }) => scars);
  const byFile = new Map(all.map((scar) => [`${scar.file}\0${scar.id}`, scar]));
  return {
    scars: [...byFile.values()],
    config: layers[0].config,
    problems: distinctProblems(layers.flatMap(({ problems }) => problems)),
  };
}

/** The layer that a scar or a draft belongs to: the one that loaded it, or whose `.scars/` holds it, or else the first. */
export function layerOf(layers: readonly [Layer, ...Layer[]], { file }: Pick<Scar, 'file'>): Layer {
  const holds = ({ project, scars }: Layer): boolean =>
    within(project.scarsDir, file) !== undefined || scars.some((scar) => scar.file === file);
  return layers.find(holds) ?? layers[0];
}

/** The scars of every layer, to list or to name. */
export async function loadAllScars(project: Project, options: ScarFileOption = {}): Promise<Catalog> {
  return mergeLayers(await loadLayers(project, options));
}

/** The user's own scars belong to the outermost layer, so that they are judged once. */
export async function loadLayer(project: Project, options: ScarFileOption = {}): Promise<Layer> {
  return { project, ...(await loadScars(project, { ...options, personal: outerProject(project) === undefined })) };
}

/** A path of one project as another names it: absolute, if it lies outside that one. */
export function pathIn(project: Project, from: Project, path: string): string {
  if (project.root === from.root) return path;
  const file = isAbsolute(path) ? path : join(from.root, path);
  return within(project.root, file) ?? file;
}

/** A change as a project inside `from` sees it, if it does. */
export function changeIn(project: Project, from: Project, change: ChangeEvent): ChangeEvent | undefined {
  if (project.root === from.root) return change;
  const [path, origin] = [pathIn(project, from, change.path), change.from && pathIn(project, from, change.from)];
  if (!isAbsolute(path)) return { ...change, path, from: origin };
  // A file that is moved out of a package is deleted from it.
  return origin && !isAbsolute(origin) ? { ...change, path: origin, from: undefined, after: null } : undefined;
}

interface Placed {
  root: string;
  /** The scar's id and where it fired. */
  place: string;
  level: Level;
}

/** Where scars of one id in two layers find the same thing, only the stricter speaks, or else the outer. */
export function withoutTwins<Item>(items: readonly Item[], placeOf: (item: Item) => Placed): Item[] {
  const placed = items.map(placeOf);
  const strictest = new Map<string, Placed>();
  for (const each of placed) {
    const twin = strictest.get(each.place);
    const isAbove = twin?.level === each.level && each.root.length < twin.root.length;
    if (!twin || isAbove || !isAtLeast(twin.level, each.level)) strictest.set(each.place, each);
  }
  return items.filter((_, index) => strictest.get(placed[index]?.place ?? '')?.root === placed[index]?.root);
}

function filesOf(project: Project): string[] {
  try {
    // An unmarked folder may be the user's whole home.
    return project.marked ? listProjectFiles(project) : [];
  } catch (error) {
    // Where git refuses the repository, `doctor` says so.
    if (error instanceof ScarsError) return [];
    throw error;
  }
}
