import type { Gap } from '../../notice/gaps/log.js';
import type { Rewound } from '../../prove/rewind/index.js';
import type { Example } from '../../scar/page.js';
import type { Evidence, Level } from '../../scar/types.js';
import type { Draft, DraftSource, Instance } from '../draft.js';
import type { DraftProof } from '../proof/index.js';

export interface Proposal {
  /** What `--apply` and `--reject` take. */
  n: number;
  /** An `instruction` is found only in a list that release 0.1 saved. */
  kind: Draft['kind'] | 'instruction';
  /** The scar's id; for an instruction or a permission, a name for it. */
  id: string;
  source: DraftSource;
  title: string;
  /** Why it is proposed. */
  reason: string;
  /** A check's starting level. */
  level: Level | null;
  /** Where it would be written, relative to the root where it can be. */
  file: string;
  /** The files that a scar is limited to. */
  paths?: string[];
  /** The scar file as it would be written; for other kinds, what would be added. */
  markdown: string;
  evidence: Evidence[];
  examples: Pick<Example, 'expect' | 'text' | 'path'>[];
  /** For a check: what it would have caught. */
  replay: Rewound | null;
  /** Matches that are in the project now. */
  instances: Instance[];
  /** For a check: what its proof found. */
  proof?: Pick<DraftProof, 'verdict' | 'reasons' | 'cautions' | 'noise' | 'today'>;
  /** It takes the place of the scar of this id. */
  replaces?: true;
}

export type Change =
  /** `asked` is the level that the draft asked for, when it starts lower. `replaces` is the version of the old scar. */
  | { kind: 'scar'; personal: boolean; asked?: Level; replaces?: string }
  | { kind: 'evidence' }
  | { kind: 'gap'; gap: Gap }
  | { kind: 'instruction'; file: string }
  | { kind: 'permission'; file: string; list: 'allow' | 'ask' | 'deny'; rule: string };

/** A proposal with what it takes to apply it later. Plain JSON. */
export interface ListedProposal {
  proposal: Proposal;
  change: Change;
  /** The same whenever the same thing is proposed. */
  key: string;
}

/** An agent can run `scars learn` too, so what widens its rights or replaces a scar is never part of "all". */
export function isPartOfAll({ change }: ListedProposal): boolean {
  return change.kind === 'permission' ? change.list !== 'allow' : !(change.kind === 'scar' && change.replaces);
}
