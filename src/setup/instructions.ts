import fs from 'node:fs';
import type { Host } from '../hosts/host.js';
import { HOSTS } from '../hosts/hosts.js';
import { join } from '../syntax/paths.js';
import { block, removeBlocks, withBlock } from './blocks.js';
import type { Setup } from './setup.js';

const WHAT = 'an instruction to log gaps';

const GAP_INSTRUCTION =
  'When a mistake is caught later than it should have been, log that before you fix it: ' +
  '`scars gap SHOULD_HAVE CAUGHT_BY "what happened"`, as in `scars gap test ci "no test for an empty cart"`.';

/** As few files as reach every host. */
export function addGapInstruction({ project, changeSet }: Setup, hosts: readonly Host[]): void {
  const chosen = new Set<string>();
  for (const host of hosts) {
    const files = host.instructions.groups.flat().map((file) => join(project.root, file));
    const file = files.find((one) => chosen.has(one)) ?? files.find((one) => fs.existsSync(one)) ?? files[0];
    if (file) chosen.add(file);
  }
  for (const file of chosen)
    changeSet.write(file, withBlock(changeSet.read(file), block([GAP_INSTRUCTION], { markdown: true })), WHAT);
}

export function removeGapInstruction({ project, changeSet }: Setup): void {
  for (const file of new Set(HOSTS.flatMap((host) => host.instructions.groups.flat())))
    removeBlocks(changeSet, join(project.root, file), WHAT);
}
