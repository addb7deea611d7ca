import type { Node } from '../../syntax/tree/parser.js';
import type { Rule } from '../../syntax/tree/query.js';
import type { FileNames } from './syntax/names.js';
import type { Edit, Pair } from './syntax/tree-diff.js';

/** What stands under `code:` in a scar. */
export type Code = string | Rule;

/** How much a pattern covers. Of the patterns that stay quiet, the one that reaches furthest is proposed. */
export const REACH = { exact: 1, narrow: 2, anchor: 3, family: 4 } as const;

export interface Words {
  /** The words of the id. */
  name: string;
  title: string;
  /** What to do instead, as a sentence. */
  advice: string;
}

export interface FixPattern {
  code: Code;
  reach: number;
  /** It goes further than one edit shows, so it needs more edits or a long, quiet history behind it. */
  guess?: boolean;
  /** It keeps one thing from around the anchor, so it complements a pattern that keeps another. */
  placed?: boolean;
  /** The fix left several of its matches standing beside the edit, so its author saw no mistake in them. */
  spared?: boolean;
  /** As the mistake's `right`, for this pattern alone. */
  right?: Code;
  /** Where the mistake's own words would not describe it. */
  words?: Words;
}

/** What one edit teaches. */
export interface Mistake extends Words {
  /** The same for edits that mend the same mistake. */
  key: string;
  site: Pair;
  /** A statement that the fix put before the site. */
  guard?: Node;
  patterns: FixPattern[];
  /** The name that the mistake is about. A commit that redeclares it is a change of interface. */
  subject?: string;
  /** What the fix wrote, when that is another construct: it shows how far the repository follows the mistake. */
  right?: Code;
  /** One name took the place of another. That the new one is common says little against the old one. */
  replacesName?: boolean;
  /** What the fix wrote cannot be named outside its own folder. */
  isPrivate?: boolean;
  /** Such an edit is most often about one place's logic, so history must repeat it before it counts. */
  oneOff?: boolean;
  /** It says only that this code was wrong, which is worth saying when the fix did little else. */
  lastResort?: boolean;
}

/** A kind of edit. It answers undefined for an edit of another kind, and for one with no anchor. */
export type Shape = (edit: Edit, source: FileNames) => Mistake | undefined;
