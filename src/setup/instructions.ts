import type { Host } from '../hosts/host.js';
import { HOSTS } from '../hosts/hosts.js';
import { filesReaching, fileToMake, groupsOf, hiddenBy } from '../hosts/instruction-choice.js';
import { tryReadInside } from '../project/links.js';
import type { Project } from '../project/project.js';
import { join } from '../syntax/paths.js';
import { block, removeBlocks, withBlock, withoutBlocks } from './blocks.js';
import type { Setup } from './setup.js';

const WHAT = 'an instruction to log gaps';

const GAP_INSTRUCTION =
  'When a mistake is caught later than it should have been, log that before you fix it: ' +
  '`scars gap SHOULD_HAVE CAUGHT_BY "what happened"`, as in `scars gap test ci "no test for an empty cart"`.';

/** Every file that the line can have been put in, whatever the hosts' settings were then. */
function possibleFiles(project: Project): string[] {
  const names = HOSTS.flatMap((host) => [...host.instructions.groups, ...groupsOf(project, host)].flat());
  return [...new Set(names)].map((name) => join(project.root, name));
}

/** The files that hold nothing but our line, and keep a host from reading one of the user's. */
export function linesInTheWay(
  project: Project,
  hosts: readonly Host[] = [],
): { file: string; host: Host; hidden: string }[] {
  const isOnlyOurs = (file: string): boolean => {
    const text = tryReadInside(project, file);
    return typeof text === 'string' && withoutBlocks(text) === null;
  };
  return possibleFiles(project)
    .filter(isOnlyOurs)
    .flatMap((file) => hiddenBy(project, file, hosts).map((found) => ({ file, ...found })))
    .filter(({ hidden }) => !isOnlyOurs(hidden));
}

/** Adds the line if it is wanted, to as few files as reach every host. A line that is in the way is moved in any case. */
export function placeGapInstruction({ project, changeSet }: Setup, hosts: readonly Host[], isWanted: boolean): void {
  const inTheWay = linesInTheWay(project, hosts);
  const planned = new Map(inTheWay.map(({ file }) => [file, false]));
  for (const file of planned.keys()) removeBlocks(changeSet, file, `${WHAT}, which hid your own instructions`);

  const chosen = new Set<string>();
  const readers = [...new Set([...(isWanted ? hosts : []), ...inTheWay.map(({ host }) => host)])];
  for (const host of readers.filter(({ instructions }) => instructions.groups.length > 0)) {
    const files = filesReaching(project, host, planned);
    const existing = files.find((one) => chosen.has(one)) ?? files[0];
    const file = existing ?? fileToMake(project, host, readers, planned);
    if (file) chosen.add(file);
    else changeSet.notes.push(notReached(host));
    if (file && !existing) planned.set(file, true);
  }
  for (const file of chosen)
    changeSet.write(file, withBlock(changeSet.read(file), block([GAP_INSTRUCTION], { markdown: true })), WHAT);
}

function notReached({ title, instructions }: Host): string {
  return (
    `${title} was not told to log gaps: a new ${instructions.usual} would keep another agent from reading your instructions. ` +
    'Move them into that file, and run init again.'
  );
}

export function removeGapInstruction({ project, changeSet }: Setup): void {
  for (const file of possibleFiles(project)) removeBlocks(changeSet, file, WHAT);
}
