import type { Confidence, Level, Scar } from '../../scar/types.js';

type Change =
  | { kind: 'level'; to: Level }
  | { kind: 'confidence'; to: Confidence }
  | { kind: 'merge'; into: Scar }
  | { kind: 'retire' };

/** A proposed change to one scar, with its evidence. */
export type ProposedMove = Change & { scar: Scar; why: string };
