import type { Globs } from '../globs.js';
import type { Pattern } from '../regex/pattern.js';
import { holdsAny } from '../regex/sieve.js';
import type { CallShape } from './call-text.js';

/** An ast-grep rule, as JSON. */
export type Rule = { [key: string]: unknown };

/** The one util that a rule need not define: a name that its file gives a literal. */
export const CONSTANT = 'constant';

/** Made by `compileQuery`. */
export interface CodeQuery {
  rule: Rule;
  constraints?: Record<string, Rule>;
  utils?: Record<string, Rule>;
  /** Its util `constant` matches nothing, until a file's own names are put in. */
  usesConstants?: boolean;
  /** Of each of these lists, a file that matches holds at least one string. */
  literals: string[][];
  /** The names of its single metavariables, and of those written with `$$$`. */
  singles: string[];
  lists: string[];
  /** `adaptQuery`'s answers by grammar. They are JSON, so that a hook which parses no code does not parse them. */
  adapted?: Record<string, string>;
  /** By grammar: of each of these lists, a file that matches holds at least one call. */
  calls?: Record<string, CallShape[][]>;
  /** Without them, it is for every file that its scar covers. */
  languages?: string[];
  /** A file must match each of these somewhere. */
  requires?: Pattern[];
  /** A match has more lines of code than this. */
  minLines?: number;
  /** A match meets all of these. */
  contexts?: ContextRule[];
}

export type CodeContext =
  | { kind: 'loop' | 'try' | 'catch' }
  /** All of a file that `files` names is a test. */
  | { kind: 'test'; files: Globs }
  | { kind: 'function' | 'class' | 'decorator'; name?: Pattern }
  /** A test that mentions the value of each of these metavariables, and that matches `text`. */
  | { kind: 'guard'; on: string[]; text?: Pattern };

export interface ContextRule {
  context: CodeContext;
  /** False when a match must lie outside it. */
  wanted: boolean;
  /** As its author wrote it, for explanations. */
  written: string;
}

/** False only when `query` cannot match in `text`. */
export function mayHold(query: CodeQuery, text: string): boolean {
  return query.literals.every((options) => holdsAny(text, options));
}
