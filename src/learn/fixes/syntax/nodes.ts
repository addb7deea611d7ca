// Reads calls, members, operators and literals the same way in every language.
import { identityOf } from '../../../engine/novelty.js';
import type { Dialect } from '../../../syntax/languages/language.js';
import { fingerprint } from '../../../syntax/text.js';
import { adaptQuery } from '../../../syntax/tree/adapt.js';
import { compileQuery } from '../../../syntax/tree/compile.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';

export interface CallSite {
  node: Node;
  receiver: Node | undefined;
  name: string;
  /** All that stands before the arguments, `new` included. */
  callee: string;
  list: Node;
  args: Node[];
}

export interface Binary {
  left: Node;
  operator: string;
  right: Node;
}

export function kindOf(node: Node | null | undefined): string {
  return String(node?.kind() ?? '');
}

export function isKind(node: Node | null | undefined, kinds: readonly string[]): boolean {
  return kinds.includes(kindOf(node));
}

/** The named children, without comments. */
export function partsOf(node: Node): Node[] {
  return node.namedChildren().filter((child) => !kindOf(child).endsWith('comment'));
}

export function isSame(one: Node | null | undefined, other: Node | null | undefined): boolean {
  return Boolean(one && other) && identityOf(one?.text() ?? '') === identityOf(other?.text() ?? '');
}

/** A short stand-in for a piece of code, whatever its layout. */
export function printOf(code: string): string {
  return fingerprint(identityOf(code));
}

/** `node` and all below it, in reading order. */
export function* descend(node: Node): Generator<Node> {
  const waiting = [node];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    for (const part of partsOf(next).reverse()) waiting.push(part);
  }
}

export function findBelow(node: Node, accepts: (part: Node) => boolean): Node | undefined {
  for (const part of descend(node)) if (accepts(part)) return part;
  return undefined;
}

/** The node in `tree` that reads the same as `wanted`. */
export function copyIn(tree: Node, wanted: Node): Node | undefined {
  const [kind, code] = [kindOf(wanted), identityOf(wanted.text())];
  if (!identityOf(tree.text()).includes(code)) return undefined;
  return findBelow(tree, (part) => kindOf(part) === kind && identityOf(part.text()) === code);
}

export function holds(outer: Node, inner: Node): boolean {
  const [around, within] = [outer.range(), inner.range()];
  return around.start.index <= within.start.index && around.end.index >= within.end.index;
}

export function callOf(node: Node | null | undefined, dialect: Dialect): CallSite | undefined {
  const list = node && isKind(node, dialect.calls) ? node.field('arguments') : undefined;
  if (!node || !list || !/^argument/.test(kindOf(list))) return undefined;
  const target = node.field('function') ?? node.field('constructor') ?? node.field('name') ?? node.field('type');
  const member = memberOf(target, dialect);
  const name = member?.name ?? target?.text() ?? '';
  if (!/^[\w$]+(?:::\w+)*$/.test(name)) return undefined;
  const callee = node.text().slice(0, -list.text().length).trim();
  const receiver = member?.object ?? node.field('object') ?? undefined;
  return { node, receiver, name, callee, list, args: partsOf(list) };
}

/** The call of which `node` is an argument. */
export function callAround(node: Node, dialect: Dialect): CallSite | undefined {
  const call = callOf(node.parent()?.parent(), dialect);
  return call?.list.id() === node.parent()?.id() ? call : undefined;
}

export function memberOf(node: Node | null | undefined, dialect: Dialect): { object: Node; name: string } | undefined {
  const parts = node && kindOf(node) === dialect.member ? partsOf(node) : [];
  return parts[0] && { object: parts[0], name: parts.at(-1)?.text() ?? '' };
}

export function subscriptOf(node: Node | null | undefined, dialect: Dialect): { object: Node; key: Node } | undefined {
  const [object, key] = node && kindOf(node) === dialect.subscript ? partsOf(node) : [];
  return object && key && { object, key };
}

export function binaryOf(node: Node | null | undefined, dialect: Dialect): Binary | undefined {
  const [left, right, third] = node && isKind(node, dialect.binaries) ? partsOf(node) : [];
  return node && left && right && !third ? { left, operator: tokensOf(node), right } : undefined;
}

/** A node's own keywords and operators. */
export function tokensOf(node: Node): string {
  const tokens = node.children().filter((child) => !child.isNamed());
  return tokens
    .map((token) => token.text())
    .filter((text) => !/^[,;\s]*$/.test(text))
    .join(' ');
}

/** The key of a keyword argument or of a record's entry, without quotes. */
export function keyOf(node: Node | null | undefined, dialect: Dialect): string | undefined {
  if (!node || !isKind(node, dialect.entries)) return undefined;
  return /^["']?([\w$-]+)["']?$/.exec((partsOf(node)[0] ?? node).text())?.[1];
}

/** A value that is written out in full. */
export function isLiteral(node: Node, dialect: Dialect): boolean {
  if (!isKind(node, dialect.strings)) return isKind(node, dialect.scalars);
  return !partsOf(node).some((part) => /interpolation|substitution/.test(kindOf(part)));
}

export function isNull(node: Node): boolean {
  return /^(?:None|null|nil|undefined)$/.test(node.text());
}

export function statementOf(node: Node, dialect: Dialect): Node {
  return [node, ...node.ancestors()].find((each) => isKind(each.parent(), dialect.statementLists)) ?? node;
}

/** A search for `code`. Real code can hold what a pattern cannot say, such as a `$` in a name: that matches nothing. */
export function matchesBelow(code: string | Rule, grammar: string): (node: Node) => Node[] {
  const query = compileQuery(code);
  return (node) => {
    try {
      return node.findAll(adaptQuery(query, grammar));
    } catch {
      return [];
    }
  };
}

export function withoutParentheses(node: Node): Node {
  const inner = kindOf(node) === 'parenthesized_expression' ? partsOf(node)[0] : undefined;
  return inner ? withoutParentheses(inner) : node;
}

/** The operand of `!` or `not`, or the node itself. */
export function withoutNegation(node: Node): Node {
  const bare = withoutParentheses(node);
  const [operand, second] = partsOf(bare);
  return operand && !second && /^(?:!|not)$/.test(tokensOf(bare)) ? withoutParentheses(operand) : bare;
}
