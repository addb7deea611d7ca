import type { Problem } from '../../errors.js';
import type { TranscriptHost } from '../../hosts/transcripts/types.js';

/** When and where something happened in the past. */
export interface Moment {
  source: 'commit' | 'transcript';
  /** A commit's full id, or a session's. */
  ref: string;
  /** In milliseconds. */
  time: number;
  host?: TranscriptHost;
  model?: string;
}

/** An action that a scar covers: one file's change, a message, a command, a turn's end. */
export interface Opportunity extends Moment {
  fired: boolean;
}

export interface ReplayHit extends Moment {
  path?: string;
  /** Missing when only a part of the file was recorded. */
  line?: number;
  /** What matched, masked. */
  code: string;
  /** Its whole line, where that says more. */
  context?: string;
}

export interface ScarReplay {
  opportunities: Opportunity[];
  /** Actions that it covers and that could not be judged, because a fact was not recorded. */
  unknown: number;
  /** The `ref` of each of those, from a replay that has just been made. */
  unknownIn?: string[];
  /** Latest first. */
  hits: ReplayHit[];
}

/** What a replay left out, by cause. The first two count commits, and the rest files. */
export type Skips = Record<'merges' | 'shallow' | 'missing' | 'binary' | 'vendored', number>;

export interface Replay {
  /** In the order of the scars that were given. */
  scars: ScarReplay[];
  /** How many were judged. */
  commits: number;
  sessions: number;
  skipped: Skips;
  problems: Problem[];
}

/** How far back to go. */
export interface ReplayWindow {
  /** The most commits, counted back from HEAD. Default: 1,000. With 0, none. */
  commits?: number;
  /** Default: no limit. */
  days?: number;
  /** Every project's transcripts, and not only this one's. */
  all?: boolean;
}

export interface TranscriptWindow extends ReplayWindow {
  /** Read only the latest transcripts, up to about this many bytes. */
  transcriptBytes?: number;
}
