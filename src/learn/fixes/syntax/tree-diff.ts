// Finds the smallest places at which two syntax trees differ.
import { diffArrays } from 'diff';
import { cancel, identityOf } from '../../../engine/novelty.js';
import type { Dialect } from '../../../syntax/languages/language.js';
import type { Node } from '../../../syntax/tree/parser.js';
import { copyIn, isKind, isLiteral, keyOf, kindOf, partsOf, tokensOf } from './nodes.js';

/** Two nodes in the same place. Their parents are in the same place too. */
export interface Pair {
  before: Node;
  after: Node;
}

/** With nothing added or removed, `after` replaced `before`. Otherwise both are one list, which gained or lost parts. */
export interface Edit extends Pair {
  added: Node[];
  removed: Node[];
}

/** Two statements that share less of their words are different statements, and not one that was edited. */
const LEAST_LIKENESS = 0.4;
/** A list with more edits, or with more pairs of changed parts to compare, was rewritten and not mended. */
const MOST_LIST_EDITS = 200;
const MOST_COMPARISONS = 900;
/** Only generated code nests deeper, and it would overflow the stack. */
const MOST_DEPTH = 200;
/** In characters. Looking for the old node inside a longer one is slow, and no pattern could hold it. */
const LONGEST_WRAPPED = 2000;

export function diffTrees(before: Node, after: Node, dialect: Dialect, depth = 0): Edit[] {
  if (depth > MOST_DEPTH || isKind(before, dialect.imports)) return [];
  if (before.text() === after.text() || codeOf(before) === codeOf(after)) return [];
  const replaced = [{ before, after, added: [], removed: [] }];
  if (kindOf(before) !== kindOf(after) || isLiteral(before, dialect) || isWrapped(before, after, dialect))
    return replaced;
  const lost = lostCondition(before, after);
  if (lost) return [{ before, after, added: [], removed: [lost] }];
  const [old, now] = [partsOf(before), partsOf(after)];
  if (old.length + now.length === 0) return before.isLeaf() || tokensOf(before) !== tokensOf(after) ? replaced : [];
  const isOperator = isKind(before, [...dialect.binaries, dialect.member, 'unary_expression']);
  if (isOperator && (old.length !== now.length || tokensOf(before) !== tokensOf(after))) return replaced;
  const isKeyed = old.some((part) => isKind(part, dialect.entries));
  const byPosition = old.length === now.length && !isKind(before, dialect.statementLists) && !isKeyed;
  // Parts that only changed places would each seem to have been replaced.
  if (byPosition && cancel(old, now, codeOf)[0].length === 0) return old.length > 1 ? replaced : [];
  const { pairs, added, removed } = byPosition
    ? { pairs: old.map((part, index) => ({ before: part, after: now[index] as Node })), added: [], removed: [] }
    : align(old, now, dialect);
  const inner = pairs.flatMap((pair) => diffTrees(pair.before, pair.after, dialect, depth + 1));
  return added.length + removed.length > 0 ? [{ before, after, added, removed }, ...inner] : inner;
}

export function isReplacement({ added, removed }: Edit): boolean {
  return added.length + removed.length === 0;
}

/** The pair `steps` levels up. */
export function above(pair: Pair, steps = 1): Pair | undefined {
  if (steps === 0) return pair;
  const [before, after] = [pair.before.parent(), pair.after.parent()];
  return before && after ? above({ before, after }, steps - 1) : undefined;
}

/** When an `else if` chain loses a branch, the later ones move up, and would each seem to have been edited. */
function lostCondition(before: Node, after: Node): Node | undefined {
  const rest = /^if_/.test(kindOf(before)) ? before.field('alternative') : undefined;
  return (rest && copyIn(rest, after) && before.field('condition')) || undefined;
}

function isWrapped(before: Node, after: Node, dialect: Dialect): boolean {
  // In `f(g(x))` the old list `(x)` is there again, and still it is `x` that was wrapped.
  const isList = isKind(before, dialect.statementLists) || /^argument/.test(kindOf(before));
  return !isList && after.text().length < LONGEST_WRAPPED && copyIn(after, before) !== undefined;
}

function codeOf(node: Node): string {
  return identityOf(node.text());
}

function align(old: Node[], now: Node[], dialect: Dialect): { pairs: Pair[]; added: Node[]; removed: Node[] } {
  const runs = diffArrays(old.map(codeOf), now.map(codeOf), { maxEditLength: MOST_LIST_EDITS }) ?? [];
  const gaps = [{ gone: [] as Node[], come: [] as Node[] }];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of runs) {
    if (removed) gaps.at(-1)?.gone.push(...old.slice(from, from + count));
    else if (added) gaps.at(-1)?.come.push(...now.slice(to, to + count));
    else gaps.push({ gone: [], come: [] });
    if (!added) from += count;
    if (!removed) to += count;
  }
  const pairs = gaps.flatMap(({ gone, come }) => pairUp(gone, come, dialect));
  const paired = new Set(pairs.flatMap((pair) => [pair.before, pair.after]));
  const left = (side: 'gone' | 'come'): Node[] => gaps.flatMap((gap) => gap[side]).filter((node) => !paired.has(node));
  // A part that only moved is neither added nor removed.
  const [removed, added] = cancel(left('gone'), left('come'), codeOf);
  return { pairs, added, removed };
}

/** The most alike first. */
function pairUp(gone: Node[], come: Node[], dialect: Dialect): Pair[] {
  if (gone.length * come.length > MOST_COMPARISONS) return [];
  const wordsOf = (node: Node): string[] => node.text().match(/\w+|[^\w\s]/g) ?? [];
  const words = new Map([...gone, ...come].map((node) => [node, wordsOf(node)]));
  const likeness = (before: Node, after: Node): number => {
    const key = keyOf(before, dialect);
    if (key !== keyOf(after, dialect)) return 0;
    if (
      key !== undefined ||
      (gone.length === 1 && come.length === 1 && !isKind(before.parent(), dialect.statementLists))
    )
      return 1;
    const [old = [], now = []] = [words.get(before), words.get(after)];
    const shared = old.length - cancel(old, now, (word) => word)[0].length;
    const share = (2 * shared) / (old.length + now.length);
    // A statement that gained a wrapper or a guard keeps all its words. One as short as `f()` does so by chance.
    return shared === old.length && old.length > 3 ? Math.max(share, LEAST_LIKENESS) : share;
  };
  const options = gone.flatMap((before) => come.map((after) => ({ before, after, score: likeness(before, after) })));
  const taken = new Set<Node>();
  const pairs: Pair[] = [];
  for (const { before, after, score } of options.sort((a, b) => b.score - a.score)) {
    if (score < LEAST_LIKENESS || taken.has(before) || taken.has(after)) continue;
    taken.add(before).add(after);
    pairs.push({ before, after });
  }
  return pairs.sort((a, b) => a.before.range().start.index - b.before.range().start.index);
}
