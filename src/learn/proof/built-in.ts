import type { Scar } from '../../scar/types.js';
import { formatScar, type ScarSource, toId } from '../../scar/write.js';
import { readDraft } from './examples.js';

export type Proven = { scar: Scar; fault?: undefined } | { scar?: undefined; fault: string };

/** For a built-in learner that chooses among drafts: the compiled one, if it passes its own examples. */
export function proveDraft(source: ScarSource): Proven {
  const { scar, faults } = readDraft(formatScar(source), toId(source.title));
  return scar && faults.length === 0 ? { scar } : { fault: faults.join(' ') };
}
