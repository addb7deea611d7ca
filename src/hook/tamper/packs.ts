// The ways to weaken a pack that leave its scars' files alone.
import type { Config } from '../../project/config.js';
import { packOf } from '../../project/packs.js';
import { isAtLeast } from '../../scar/types.js';
import type { Guard } from '../run.js';

/** Between two versions of the config's `levels`. */
export function loweredLevel(
  { project, scars }: Guard,
  old: Config['levels'] = {},
  next: Config['levels'] = {},
): string | undefined {
  const [before, after] = [new Map(Object.entries(old)), new Map(Object.entries(next))];
  for (const id of new Set([...before.keys(), ...after.keys()])) {
    if (before.get(id) === after.get(id)) continue;
    const scar = scars.find((each) => each.id.toLowerCase() === id && packOf(project, each.file));
    // A level set ahead of time would hold for whatever scar comes with that id.
    const from = before.get(id) ?? scar?.level ?? 'block';
    const to = after.get(id) ?? scar?.packLevel ?? 'block';
    if (!isAtLeast(to, from))
      return `The scar ${id} goes ${scar ? `from ${from} ` : ''}to ${to}, by \`levels\` in the config.`;
  }
  return undefined;
}

/** Adding a pack that is here already takes the version named, which may be a weaker one. */
export function namesPack({ project, scars }: Guard, args: readonly string[]): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const names = new Set(scars.flatMap(({ file }) => packOf(project, file) ?? []));
  return [...names].some((name) => args.some((arg) => plain(arg).includes(plain(name))));
}
