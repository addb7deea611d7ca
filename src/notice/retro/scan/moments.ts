// What retro keeps of a transcript. It is masked, plain JSON, and independent of the window, so it can be cached.
import type { CapturedLesson } from '../../capture/store.js';
import type { Correction } from '../signals/index.js';

export interface Dated {
  /** The entry's id as a number. */
  key: number;
  time: number;
}

/** A few words, with their content words joined by spaces. */
export interface Phrase {
  text: string;
  terms: string;
}

export interface PromptMoment extends Dated, Phrase {
  kind: 'prompt';
  correction?: Correction;
  /** The person says that they have had to say it before. */
  repetition?: true;
  afterInterrupt?: true;
  /** The sentence that dictates a standing rule. */
  rule?: Phrase;
  nudge?: true;
  /** It is short and says more than "go on", so saying it again would be a repeated instruction. */
  instructs?: true;
  /** Its last sentence, where people put what they tell the agent with every task. */
  closing?: Phrase;
  /** It is the conversation's first. */
  opens?: true;
  /** It followed a slash command. */
  viaCommand?: true;
  /** It holds a program's output, which `terms` leaves out. */
  hasPaste?: true;
  /** Set when the hook captured it as it was typed. */
  captured?: CapturedLesson;
}

/** What a call was, closely enough to know it again. */
export interface CallName {
  tool: string;
  /** The command that is to blame, or the file or address. */
  label: string;
  /** Tells apart calls whose labels were cut to the same text. */
  identity: string;
  /** A command's program and subcommands. */
  shape?: string;
}

export interface ErrorMoment extends Dated, CallName {
  kind: 'error';
  /** The line of the output that says what went wrong. */
  example: string;
  /** Set when the call itself was wrong, and not the code that it checked: `example` without its particulars. */
  misuse?: string;
  /** The changed command that worked next. */
  recovery?: string;
}

export type TranscriptMoment =
  | PromptMoment
  | ErrorMoment
  | (Dated & CallName & { kind: 'denial'; byPerson: boolean })
  | (Dated & { kind: 'admission'; text: string; prompt?: string })
  /** `guarded`: a hook stopped a call. */
  | (Dated & { kind: 'interrupt' | 'guarded' });

export type MomentOf<Kind extends TranscriptMoment['kind']> = TranscriptMoment & { kind: Kind };

export interface SessionDigest {
  id: string;
  title?: string;
  cwd?: string;
  moments: TranscriptMoment[];
  /** Each tool call's key and then its time. */
  calls: number[];
  /** The time of its last entry. */
  end: number;
  /** Nothing worked, and the agent said nothing, after the last setback. */
  endsBadly: boolean;
}

export interface Digest {
  sessions: SessionDigest[];
  badLines: number;
  unreadable?: string;
}
