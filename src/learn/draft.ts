// What a source of lessons hands over. Proof, replay, numbering and writing are done for all sources alike.
import type { Gap } from '../notice/gaps/log.js';
import type { Evidence } from '../scar/types.js';
import type { ScarSource } from '../scar/write.js';
import type { Incident } from './proof/incident.js';

export type DraftSource = NonNullable<Evidence['source']>;

/** A match in the project as it is now. */
export interface Instance {
  path: string;
  line: number;
  code: string;
}

interface Grounds {
  source: DraftSource;
  /** Masked, with real dates. It goes into the scar's front matter. */
  evidence: Evidence[];
  /** Why this is proposed: a sentence for the user. */
  reason: string;
  /** It belongs to the user and not to this project. */
  personal?: boolean;
}

/** A scar without `evidence` in its front matter. A check that fails its own examples is declined. */
export interface ScarDraft extends Grounds {
  kind: 'check' | 'note';
  scar: ScarSource;
  /** Default: made from the title. */
  id?: string;
  /**
   * The files in which the mistake was made. Replay hits there, up to `until` (milliseconds), are the lesson itself
   * and not noise.
   */
  mistake?: { paths: string[]; until?: number };
}

/** A scar as the text of its file. An agent or a person hands it over so, and a `ScarDraft` is made into one. */
export interface WrittenDraft extends Omit<ScarDraft, 'scar' | 'id'> {
  id: string;
  markdown: string;
  incidents?: Incident[];
  /** A built-in learner cannot mend its draft, so the proof's cautions drop it. */
  isBuiltIn?: boolean;
  /** It may take the place of the scar that has its id. */
  mayReplace?: boolean;
}

/** More evidence for the existing scar `id`. */
export interface EvidenceDraft extends Grounds {
  kind: 'evidence';
  id: string;
}

/** A rule for Claude Code's `permissions`, such as `Bash(make deploy:*)`. */
export interface PermissionDraft extends Grounds {
  kind: 'permission';
  list: 'allow' | 'ask' | 'deny';
  rule: string;
}

/** An entry for the gap log. */
interface GapDraft extends Grounds {
  kind: 'gap';
  gap: Gap;
}

/** What is proposed besides scars. */
export type Addition = EvidenceDraft | PermissionDraft | GapDraft;

export type Draft = ScarDraft | Addition;

export interface Declined {
  what: string;
  reason: string;
}
