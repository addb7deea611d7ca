import { isNote, LEVELS, type Scar } from '../../scar/types.js';
import { weakening } from '../../scar/weakening.js';
import type { PendingMove } from './move.js';

/** A scar is merged only into one that catches all that it does, at its level or above. */
export function mergeMoves(scars: readonly Scar[]): PendingMove[] {
  const strongestFirst = scars.toSorted(
    (a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level) || b.evidence.length - a.evidence.length,
  );
  const merged = new Map<Scar, Scar>();
  for (const scar of strongestFirst.toReversed()) {
    const into = strongestFirst.find(
      (other) => other !== scar && !merged.has(other) && other.origin === scar.origin && makesNeedless(other, scar),
    );
    if (into) merged.set(scar, into);
  }
  const survivorOf = (scar: Scar): Scar => (merged.has(scar) ? survivorOf(merged.get(scar) as Scar) : scar);
  return [...merged.keys()].map((scar) => {
    const into = survivorOf(scar);
    return {
      kind: 'merge',
      scar,
      into,
      why: isNote(scar) ? `${into.id} says the same.` : `${into.id} catches everything that it does.`,
    };
  });
}

function makesNeedless(other: Scar, scar: Scar): boolean {
  const wordsOf = ({ message }: Scar): string =>
    message
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
  if (isNote(scar) !== isNote(other) || (isNote(scar) && wordsOf(scar) !== wordsOf(other))) return false;
  return scar.triggers[0]?.kind === other.triggers[0]?.kind && weakening(scar, other) === undefined;
}
