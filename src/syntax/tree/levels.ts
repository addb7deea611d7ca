import type { Node } from './parser.js';

/** One step up a tree. */
export interface TreeLevel {
  parent: Node;
  /** The child of `parent` that holds the node. */
  child: Node;
}

/** From the node's parent up to the root. */
export function levelsAbove(node: Node): TreeLevel[] {
  const ancestors = node.ancestors();
  return ancestors.map((parent, index) => ({ parent, child: ancestors[index - 1] ?? node }));
}

/** A keyword may have the kind of the construct that it opens, and is never meant. */
export function isAmong(node: Node, kinds: readonly string[]): boolean {
  return kinds.includes(String(node.kind())) && node.isNamed();
}
