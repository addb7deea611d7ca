// How a draft stands to the scars in force.
import { conditionsOf } from '../../engine/kinds.js';
import { hasPage, readScarFile } from '../../project/scar-files.js';
import { remembered } from '../../project/worlds/search.js';
import { proveScar } from '../../prove/examples.js';
import type { Example } from '../../scar/page.js';
import { isNote, type Scar } from '../../scar/types.js';
import { safeLine } from '../../syntax/secrets.js';
import { isAboutTheSame, keyOfScar } from '../proposals/cover.js';

const EXAMPLE_CHARS = 80;

/** Gives, for a draft, a sentence on each scar that says the same or the opposite. */
export function overlapFinder(scars: readonly Scar[]): (draft: Scar, examples: readonly Example[]) => string[] {
  const inForce = scars.filter((scar) => scar.level !== 'off' && !isNote(scar) && hasPage(scar));
  const examplesOf = remembered((index: number) => readScarFile(inForce[index] as Scar).examples);
  return (draft, examples) =>
    inForce.flatMap((scar, index) => {
      if (keyOfScar(scar) === keyOfScar(draft)) return `The scar ${scar.id} is the same check.`;
      // A draft that has a scar's id is meant to take its place.
      if (scar.id === draft.id) return [];
      const bad = examples.filter(({ expect }) => expect === 'bad');
      if (bad.length > 0 && isAboutTheSame(scar, draft) && bad.every((example) => firesOn(scar, example)))
        return `The scar ${scar.id} fires on every Bad example already. Widen that scar, if anything is missing.`;
      const forbidden = remedyForbiddenBy(scar, examples);
      if (forbidden) return `It may contradict the scar ${scar.id}, which fires on the Good example \`${forbidden}\`.`;
      const overruled = remedyForbiddenBy(draft, examplesOf(index));
      return overruled ? `It may contradict the scar ${scar.id}: it fires on that scar's Good \`${overruled}\`.` : [];
    });
}

/** The first Good example is the remedy. A scar that asks for something first forbids nothing. */
function remedyForbiddenBy(scar: Scar, examples: readonly Example[]): string | undefined {
  const remedy = examples.find(({ expect }) => expect === 'good');
  const isBan = !scar.once && conditionsOf(scar).length === 0;
  return remedy && isBan && firesOn(scar, remedy) ? safeLine(remedy.text, EXAMPLE_CHARS) : undefined;
}

function firesOn(scar: Scar, example: Example): boolean {
  return proveScar(scar, [{ ...example, expect: 'bad' }]).status === 'proven';
}
