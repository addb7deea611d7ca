import { readsContent } from '../../engine/kinds.js';
import type { ProjectFacts } from '../../measure/facts.js';
import { CONFIDENCES, type Evidence, type Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import type { PendingMove } from './move.js';
import type { ProjectToday } from './today.js';

/** This many exceptions, or commits that did it anyway and were kept, say that the team thinks otherwise now. */
const CONTRADICTIONS = 3;

export function confidenceMove(scar: Scar, facts: ProjectFacts, today: ProjectToday): PendingMove | undefined {
  const contradiction = whyContradicted(scar, facts, today);
  if (contradiction) {
    const to = CONFIDENCES[CONFIDENCES.indexOf(scar.confidence) - 1];
    return to && { kind: 'confidence', scar, to, why: contradiction };
  }
  const failure = scar.evidence.find(isRealFailure);
  if (failure && scar.confidence !== 'hard-rule') {
    const where = [[failure.source, failure.ref].filter(Boolean).join(' '), failure.date].filter(Boolean).join(', ');
    return { kind: 'confidence', scar, to: 'hard-rule', why: `It caused a real failure (${where}).` };
  }
  const pieces = new Set(
    scar.evidence.map(({ source, ref, date, quote }) => JSON.stringify([source, ref ?? [date, quote]])),
  ).size;
  return scar.confidence === 'observation' && pieces > 1
    ? { kind: 'confidence', scar, to: 'proven', why: `It has ${pieces} pieces of evidence.` }
    : undefined;
}

function isRealFailure({ source, ref = '', quote = '' }: Evidence): boolean {
  if (source === 'commit') return /^revert\b/i.test(quote) || /^revert\b/i.test(ref);
  return (
    source === 'ci' ||
    (source === 'gap' && /(?:→|->)\s*(?:production|ci)\b|^(?:production|ci)$/im.test(`${ref}\n${quote}`))
  );
}

function whyContradicted(scar: Scar, { replays, dates }: ProjectFacts, today: ProjectToday): string | undefined {
  if (!readsContent(scar)) return undefined;
  const exceptions = today.exceptions(scar);
  if (exceptions >= CONTRADICTIONS)
    return `The code contradicts it: ${plural(exceptions, 'place')} carry a scars-allow for it.`;
  const since = dates.get(scar.id) ?? Date.now();
  const kept =
    replays.get(scar.id)?.hits.filter((hit) => hit.source === 'commit' && hit.time > since && today.holds(scar, hit)) ??
    [];
  const commits = new Set(kept.map(({ ref }) => ref)).size;
  return commits >= CONTRADICTIONS
    ? `The code contradicts it: ${commits} later commits do what it forbids, and that code was kept.`
    : undefined;
}
