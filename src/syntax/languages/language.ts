// What scars must know of a language. Every field is required, so the compiler names the one that was left out.
import type { Rule } from '../tree/query.js';

export interface Language {
  extensions: string[];
  /** Its other names, in a scar's `language` and on a code fence. */
  aliases: string[];
  /** False for documents and data: a change to those does not make an earlier test run stale. */
  isCode: boolean;
  comments: CommentMarks;
  /** What its test files are called, without the extension. `*` stands first or last. */
  testNames: string[];
  parser: Parser;
  /** A file cut at the blank lines between declarations gives pieces that parse alone. Replays then parse less. */
  splitsAtBlankLines: boolean;
  // These are functions so that the hook, which starts before every tool call, does not build what it never reads.
  patterns(): PatternReading;
  /** Undefined when scars can match patterns in the language, but not take its code apart. */
  dialect(): Dialect | undefined;
  /** Undefined when a scar cannot say `in` or `without_guard` of its code. */
  constructs(): Constructs | undefined;
}

/** The node kinds of what can surround a piece of code. An empty list is a construct that the language lacks. */
export interface Constructs {
  loops: string[];
  tries: string[];
  catches: string[];
  /** The other parts of a `try` that it does not protect. */
  afterTries: string[];
  /** Those that have a name, and those that have none. */
  functions: string[];
  lambdas: string[];
  /** Whatever groups functions under a name. */
  classes: string[];
  /** Annotations and attributes too. */
  decorators: string[];
  /** Those whose head decides whether the rest runs. */
  conditionals: string[];
  /** Those that hold statements. */
  blocks: string[];
  /** Methods that repeat the block which they are given. */
  loopMethods?: RegExp;
  /** A part of a loop that guards its body: a comprehension's `if`, or the test of Go's `for`. */
  filter?: string;
  /** Outside a test file, a test is known by a decorator or by the call that it is handed to. */
  testDecorator?: RegExp;
  testCall?: RegExp;
}

export interface CommentMarks {
  /** The usual one first. */
  line: string[];
  block?: [open: string, close: string];
}

/**
 * `mark` is what the grammar reads in place of the `$` of a metavariable. Any parser that ast-grep lacks comes from the
 * package `@ast-grep/lang-<language>`: the build copies the shipped ones, and `scars add` fetches an optional one.
 */
export type Parser =
  | { from: 'ast-grep'; name: string; mark: string }
  | { from: 'shipped'; mark: string }
  /** `symbol` is the grammar's own name, where that is not the language's. */
  | { from: 'optional'; version: string; mark: string; symbol?: string };

/** How a pattern is read, so that it matches what its author meant. */
export interface PatternReading {
  /** Where a fragment may stand, the likeliest first. */
  places: Place[];
  /** `'x'` and `"x"` are the same string. */
  hasTwoQuotes: boolean;
  hasOptionalSemicolons: boolean;
  /** The node kind of a call's arguments, where `mayHoldCall` knows the strings and commas that they can hold. */
  plainArguments?: string;
  /** A pattern that ends in this opens a block, and stands for that block whatever is in it. */
  blockOpener?: string;
  /** The fragment as ast-grep must get it, where it would take real code for a metavariable. */
  respell?(fragment: string): string;
  /** The rule for a fragment that real code spells in another way. */
  ruleFor?(fragment: string): Rule | undefined;
  /** A rule for code that means the same as a fragment of that kind, and is parsed into another shape. */
  ruleBeside?(fragment: string, kind: string): Rule | undefined;
}

export interface Place {
  /** `…` is the fragment. */
  around: string;
  /** A fragment of this shape is read here even when an earlier place took it. */
  also?: RegExp;
  /** Only a fragment of this shape is read here. */
  only?: RegExp;
}

/** What a grammar calls each construct. Strings are node kinds unless a comment says otherwise. */
export interface Dialect {
  calls: string[];
  member: string;
  subscript: string;
  /** Operators with two operands. */
  binaries: string[];
  strings: string[];
  /** Numbers, booleans and null. */
  scalars: string[];
  /** Literals of keys and values, and one key with its value. */
  records: string[];
  entries: string[];
  /** An argument that stands for many. */
  spreads: string[];
  block: string;
  /** Nodes whose children are statements or declarations. */
  statementLists: string[];
  functions: string[];
  imports: string[];
  /** Constructs that can hold a guard in their head. */
  conditionals: string[];
  /** Each matches a value that is tested for truth. */
  truthTests: Rule[];
  /** Where a value is written or removed, and not read. */
  writes: Rule[];
  /** A statement that gives `$NAME` a value. */
  binding: Rule;
  /** The names that an import statement brings in. */
  namesImportedBy(statement: string): string[];
  /** Whether a name means the same in every file, imported or not. */
  isWellKnown(name: string): boolean;
  /** Whether a function of this name can be called only from its own folder. */
  isPrivate(name: string): boolean;
  /** Code for a block with nothing in it. */
  emptyBlock: string;
  /** Code that an example may need around it to parse. `…` is the example. */
  frames: string[];
}
