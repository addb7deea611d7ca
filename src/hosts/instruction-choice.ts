// Which instruction file a new line goes in. Several hosts read one file only while another is missing, so making a
// file can switch the user's instructions off. A line therefore goes where the host reads already.
import fs from 'node:fs';
import { realPath, statOf } from '../project/files.js';
import { tryReadInside } from '../project/links.js';
import type { Project } from '../project/project.js';
import { ancestors, basename, join, within } from '../syntax/paths.js';
import type { Host } from './host.js';
import { HOSTS } from './hosts.js';

/** Files that are about to be made (true) or removed (false). */
export type PlannedFiles = ReadonlyMap<string, boolean>;

/** A file this short that names another only sends the agent there, as in "See AGENTS.md". */
const POINTER_CHARS = 300;
const NOTHING_PLANNED: PlannedFiles = new Map();

export function groupsOf(project: Project, host: Host): readonly (readonly string[])[] {
  return host.instructions.configured?.(project, host.home(project.env)) ?? host.instructions.groups;
}

/** What the host reads in every conversation, from the project's root up to the top of its repository. */
function filesReadBy(project: Project, host: Host, planned: PlannedFiles): string[] {
  const folders = [...ancestors(project.root)].filter(
    (folder) => within(project.git?.top ?? project.root, folder) !== undefined,
  );
  const groups = groupsOf(project, host);
  const exists = (file: string): boolean => planned.get(file) ?? statOf(file)?.isFile() === true;
  const firstGroupIn = (places: string[]): string[] =>
    groups
      .map((group) => places.flatMap((place) => group.map((name) => join(place, name))).filter(exists))
      .find((files) => files.length > 0) ?? [];
  return host.instructions.choosesInEachFolder
    ? folders.flatMap((folder) => firstGroupIn([folder]))
    : firstGroupIn(folders);
}

/** The project's own files that reach the host. One that another imports, or only points at, comes first. */
export function filesReaching(project: Project, host: Host, planned = NOTHING_PLANNED): string[] {
  const read = filesReadBy(project, host, planned).filter((file) => within(project.root, file));
  const shared = HOSTS.map(({ instructions }) => join(project.root, instructions.usual)).filter((file) =>
    fs.existsSync(file),
  );
  const pointedAt = read.flatMap((file) => {
    const text = tryReadInside(project, file) ?? '';
    const isPointedAt = (name: string): boolean =>
      text.length <= POINTER_CHARS
        ? text.includes(name)
        : text.split(/\s+/).some((word) => word === `@${name}` || word === `@./${name}`);
    return shared.filter((other) => other !== file && isPointedAt(basename(other)));
  });
  return [...new Set([...pointedAt, ...read])];
}

function hostsInUse({ root, env }: Project): Host[] {
  return HOSTS.filter(
    (host) => fs.existsSync(host.home(env)) || host.signs.some((sign) => fs.existsSync(join(root, sign))),
  );
}

/** What a host in use, or one of `hosts`, would read if `file` did not exist, and does not read while it does. */
export function hiddenBy(
  project: Project,
  file: string,
  hosts: readonly Host[],
  planned = NOTHING_PLANNED,
): { host: Host; hidden: string }[] {
  return [...new Set([...hosts, ...hostsInUse(project)])].flatMap((host) => {
    const readWhen = (exists: boolean): string[] => filesReadBy(project, host, new Map(planned).set(file, exists));
    const stillRead = readWhen(true).map(realPath);
    const lost = readWhen(false).filter((other) => !planned.get(other) && !stillRead.includes(realPath(other)));
    return lost.map((hidden) => ({ host, hidden }));
  });
}

/** A file that the host would read once it is made, and that hides nothing from any of `hosts`. */
export function fileToMake(
  project: Project,
  host: Host,
  hosts: readonly Host[],
  planned = NOTHING_PLANNED,
): string | undefined {
  const names = groupsOf(project, host).flat();
  // A name before the usual one is for overriding it, and would hide the usual file on the day that it is written.
  return names
    .slice(Math.max(names.indexOf(host.instructions.usual), 0))
    .map((name) => join(project.root, name))
    .filter((file) => filesReadBy(project, host, new Map(planned).set(file, true)).includes(file))
    .find((file) => hiddenBy(project, file, hosts, planned).length === 0);
}
