import { type Signals, signalsWith } from './read.js';
import { readUserPack } from './user-pack.js';

export type { Turn } from './cues.js';
export type { Reason } from './families.js';
export type { Signals } from './read.js';
export type { Correction } from './score.js';

/** It throws a `ScarsError` when `patternsFile` is not a valid pack. */
export function createSignals({ patternsFile }: { patternsFile?: string | undefined } = {}): Signals {
  return signalsWith(patternsFile === undefined ? undefined : readUserPack(patternsFile));
}
