import { CIRCUMSTANCES, type Cue, REASONS, type Reason, WORDINGS } from './families.js';
import model from './weights.json' with { type: 'json' };

export interface Correction {
  /** The estimated chance that the turn is friction, from 0 to 1. */
  score: number;
  reasons: Reason[];
}

const REASON_OF: Record<Cue, Reason | undefined> = { ...WORDINGS, ...CIRCUMSTANCES };
/** Only these can look back at the agent's work from the first turn of a conversation. */
const LOOKING_BACK: readonly Cue[] = ['blame', 'frustration'];

export function correctionFrom(cues: readonly Cue[], isFirst: boolean): Correction | undefined {
  if (isFirst && !cues.some((cue) => LOOKING_BACK.includes(cue))) return undefined;
  const logOdds = cues.reduce((sum, cue) => sum + model.weights[cue], model.bias);
  const score = 1 / (1 + Math.exp(-logOdds));
  return score < model.threshold ? undefined : { score: Math.round(score * 100) / 100, reasons: reasonsFor(cues) };
}

function reasonsFor(cues: readonly Cue[]): Reason[] {
  const found = new Set(cues.flatMap((cue) => REASON_OF[cue] ?? []));
  if (found.size === 0) found.add(cues.includes('trouble') ? 'failure_report' : 'correction');
  if (cues.includes('after_success_claim') && found.has('failure_report')) found.add('after_success_claim');
  return REASONS.filter((reason) => found.has(reason));
}
