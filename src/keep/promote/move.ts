import type { Confidence, Level, Scar } from '../../scar/types.js';

type Change =
  | { kind: 'level'; to: Level }
  | { kind: 'confidence'; to: Confidence }
  | { kind: 'merge'; into: Scar }
  | { kind: 'retire' };

/** A change to one scar that the evidence calls for, before it is numbered. */
export type PendingMove = Change & { scar: Scar; why: string };
