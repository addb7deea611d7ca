// When the agent hears of a note or a reminder.
import { isAtLeast, isNote, type Scar } from '../scar/types.js';
import { describeGlobs } from './describe.js';
import { triggerKind } from './kinds.js';

export function isToldNote(scar: Scar): boolean {
  return isNote(scar) && scar.paths !== undefined && scar.confidence !== 'observation' && isAtLeast(scar.level, 'warn');
}

/** In words, to follow "It is told". Undefined for a check. `noteTokens` is the config's. */
export function whenTold(scar: Scar, noteTokens?: number): string | undefined {
  const { once, paths, level, confidence, triggers, when } = scar;
  if (!once && !isNote(scar)) return undefined;
  if (!isAtLeast(level, 'warn')) return `never, at level ${level}`;
  if (!isNote(scar)) {
    const occasion = triggers.map((trigger) => triggerKind(trigger.kind).describe(trigger)).join(', or ');
    return `once a ${once}, ${when === 'stop' ? 'at the end of a turn with' : 'on'} ${occasion}`;
  }
  if (!paths) return 'never: give it `paths`, or a trigger with `once`';
  if (confidence === 'observation') return 'never: it needs `confidence: proven`';
  return noteTokens === 0
    ? 'never: `note_tokens` is 0'
    : `when the agent first reads or changes ${describeGlobs(paths)}`;
}
