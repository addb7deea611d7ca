import { oneLine, truncate } from '../../../syntax/text.js';
import type { Seen } from '../scan/conversations.js';
import type { RetroPattern } from '../types.js';

export interface Occurrence extends Seen {
  quote: string;
}

/** A pattern before it is ranked and looked up among the written rules. */
export interface UnrankedPattern {
  kind: RetroPattern['kind'];
  title: string;
  /** For a pattern in the person's words: the stems that most of them share. */
  topic?: string[];
  /** Latest first. */
  occurrences: Occurrence[];
  /** Whether a written line covers it. `stems` gives the line's content words. */
  isCoveredBy(text: string, stems: () => ReadonlySet<string>): boolean;
  /** What to do when no rule is written. `file` is the instruction file to put one in. */
  fix(file: string): string;
  /** What to do when a written rule has not been enough. */
  enforcement: string;
}

export function short(text: string, length: number): string {
  return truncate(oneLine(text), length);
}
