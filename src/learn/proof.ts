import { proveScar } from '../prove/examples.js';
import { parseScar } from '../scar/parse.js';
import { isNote, type Scar } from '../scar/types.js';
import { formatScar, type ScarSource, toId } from '../scar/write.js';

export type Proven = { scar: Scar; fault?: undefined } | { scar?: undefined; fault: string };

/** Compiles a draft as its file would be read, and runs its examples. A note needs none. */
export function proveDraft(source: ScarSource): Proven {
  const { scar, examples, problems } = parseScar(formatScar(source), `/drafts/${toId(source.title)}.md`);
  if (!scar) return { fault: problems.map(({ message }) => message).join(' ') };
  if (scar.triggers.some(({ kind }) => kind === 'script')) return { fault: 'A learned scar may not be a script.' };
  if (isNote(scar)) return { scar };
  const { status, failures } = proveScar(scar, examples);
  if (status === 'proven') return { scar };
  const faults = failures.map(({ message, example }) => `${message} The example: ${example}`);
  return { fault: faults.join('\n') || 'It has no Bad example.' };
}
