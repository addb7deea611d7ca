import type { Block } from '../../scar/page.js';
import type { FrontMatter, TriggerSpec } from '../../scar/schema.js';
import { safeQuote } from '../../syntax/secrets.js';
import type { Survey } from './survey.js';

/** A check, before it has a level and words. */
export interface Check {
  /** What is forbidden or required, as a heading. */
  title: string;
  /** Decides the starting level: a warning cannot undo an `action`. */
  kind: 'action' | 'content';
  /** Any may fire. */
  match: TriggerSpec[];
  fields?: Pick<FrontMatter, 'paths' | 'language' | 'when' | 'agent_only' | 'if' | 'unless'>;
  bad: Block[];
  good: Block[];
  /** What to do instead, for an instruction that does not say. */
  advice?: string;
  /** The user may allow it. */
  needsConsent?: boolean;
  /** "Never", as against "avoid" or "prefer". */
  firm?: boolean;
}

export interface RuleContext {
  survey?: Survey;
  /** The folder that the instruction file speaks for, relative to the root. */
  folder?: string;
  /** The files that a Cursor or Copilot rule applies to. */
  globs?: readonly string[];
  /** Outermost first. */
  headings?: readonly string[];
  /** The line that introduces the list which the text is an item of: "Never run:". */
  leadIn?: string;
}

/** Why a sentence that sounds like a rule gives no check. */
export class Unchecked {
  constructor(readonly reason: string) {}
}

/** Enough of a condition to recognise it by. */
const CONDITION_CHARS = 80;

export function dependsOn(condition: string): Unchecked {
  return new Unchecked(
    `It depends on "${safeQuote(condition.replace(/[;—].*/, '').trim(), CONDITION_CHARS)}", which no check can tell.`,
  );
}

export type CheckOrReason = Check | Unchecked;
