// Whether a scar says already what a draft says.
import { triggerKind } from '../../engine/kinds.js';
import { proveScar } from '../../prove/examples.js';
import type { Example } from '../../scar/page.js';
import { type Evidence, isNote, type Scar } from '../../scar/types.js';
import { fingerprint, oneLine } from '../../syntax/text.js';

export function keyOfScar(scar: Scar): string {
  return isNote(scar) ? `note ${fingerprint(scar.message)}` : `check ${scar.version}`;
}

/** The scar that is the same check or note as `draft`, or else one that passes all its examples. */
export function findCover(scars: readonly Scar[], draft: Scar, examples: readonly Example[]): Scar | undefined {
  const twin = scars.find((scar) => keyOfScar(scar) === keyOfScar(draft));
  if (twin || isNote(draft)) return twin;
  return scars
    .filter((scar) => isAboutTheSame(scar, draft))
    .find((scar) => examples.every((example) => proveScar(scar, [example]).failures.length === 0));
}

/** A scar on any edit in a folder fires on the examples of every rule for that folder, and says none of them. */
export function isAboutTheSame(scar: Scar, draft: Scar): boolean {
  const families = new Set(draft.triggers.map(familyOf));
  return scar.triggers.some((trigger) => families.has(familyOf(trigger)));
}

/** The entries of `found` that `known` lacks. */
export function newEvidence(found: readonly Evidence[], known: readonly Evidence[]): Evidence[] {
  return found.filter((entry) => !known.some((other) => isSameEvidence(entry, other)));
}

function isSameEvidence(one: Evidence, other: Evidence): boolean {
  if (one.source !== other.source || (one.lesson && one.lesson !== other.lesson)) return false;
  const sameQuote = oneLine(one.quote ?? '') === oneLine(other.quote ?? '');
  // An instruction's line number changes whenever its file is edited.
  if (one.source === 'instructions' || !one.ref || !other.ref) return sameQuote;
  if (one.source === 'commit') return one.ref.startsWith(other.ref) || other.ref.startsWith(one.ref);
  return one.ref === other.ref && (one.source === 'transcript' || sameQuote);
}

/** A regex and a code pattern can say the same. */
function familyOf({ kind }: Scar['triggers'][number]): string {
  return triggerKind(kind).side === 'after' ? 'added' : kind;
}
