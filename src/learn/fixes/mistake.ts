import type { Node } from '../../syntax/tree/parser.js';
import type { Rule } from '../../syntax/tree/query.js';
import type { FileNames } from './syntax/names.js';
import type { Edit, Pair } from './syntax/tree-diff.js';

/** What stands under `code:` in a scar. */
export type Code = string | Rule;

/** How much a pattern covers. Of those that the evidence backs, the one that reaches furthest is drafted. */
export const REACH = {
  /** The anchor, with the same first argument or operator. */
  placed: 5,
  /** The anchor anywhere: a callee, member, key or constant, with any receiver and arguments. */
  anchor: 6,
  /** Others of its kind too, such as every function of its module. */
  family: 8,
} as const;

export interface Words {
  /** The words of the id. */
  name: string;
  title: string;
  /** What to do instead, as a sentence. */
  advice: string;
}

/** One way to match a mistake. */
export interface FixPattern {
  code: Code;
  reach: number;
  /** It goes further than one edit shows, so it needs more edits or a project of some age behind it. */
  isGuess?: boolean;
  /** Its only anchor is a one-word member such as `get` or `name`, which unrelated objects have too. */
  isVague?: boolean;
  /** The same code may be right elsewhere, for a reason that lies outside the match. So a copy of it proves nothing. */
  needsHabit?: boolean;
  /** It is wrong wherever it stands, as a dropped promise is. */
  isSure?: boolean;
  /** The `printOf` what it matched before the fix, when a copy of that would be the same mistake. */
  mended?: string;
  /** Where the mistake's own `remedy` or words would not fit this pattern. */
  remedy?: Code;
  words?: Words;
}

/** What one edit mended. */
export interface Mistake extends Words {
  /** The same for all edits that mend the same mistake. */
  key: string;
  site: Pair;
  /** A statement that the fix put before the site. */
  guard?: Node;
  patterns: FixPattern[];
  /** Matches code that does it the right way. Default: the pattern without its exceptions. */
  remedy?: Code;
  /** The function or field that it is about. A fix that redeclares it changes an interface, and mends nothing. */
  subject?: string;
  /** One name took the place of another. That the new one is common then says little against the old one. */
  replacesName?: boolean;
  /** The replaced name belongs to a module, so it stays within reach when the project stops using it. */
  isOfLibrary?: boolean;
  /** What the fix wrote cannot be named outside its own folder. */
  isPrivate?: boolean;
  /** Such an edit is most often about one place's logic. */
  isOneOff?: boolean;
}

/** Recognises one kind of edit. It answers undefined for any other, and for one with no anchor. */
export type Shape = (edit: Edit, file: FileNames) => Mistake | undefined;
