// Adds and removes one item of a JSON-with-comments text, and touches no other character. jsonc-parser's own
// `modify` lays out the neighbouring item afresh, so it cannot be undone.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { ScarsError } from '../errors.js';
import { lineAt } from './text.js';

export type JsonPath = readonly (string | number)[];

export function parseSettings(file: string, text: string): Node {
  const errors: ParseError[] = [];
  const root = treeOf(text, errors);
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw settingsError(file, text, error.offset, `is not valid JSON (${cause})`);
  }
  if (root?.type !== 'object') throw settingsError(file, text, 0, 'does not hold a JSON object');
  return root;
}

export function settingsError(file: string, text: string, offset: number, fault: string): ScarsError {
  return new ScarsError(
    `${file}:${lineAt(text, offset)} ${fault}.`,
    'Nothing was changed. Mend the file and run the command again.',
  );
}

function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    // Nesting deep enough to exhaust the stack.
    return undefined;
  }
}

/** Of two equal keys the last counts, as it does for the host. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  let node = treeOf(text);
  for (const step of path) {
    if (node?.type === 'array' && typeof step === 'number') node = node.children?.[step];
    else if (node?.type === 'object')
      node = node.children?.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
    else return undefined;
  }
  return node;
}

const endOf = (node: Node): number => node.offset + node.length;

export const sourceOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

/** Whether an object or array holds nothing, not even a comment. */
export const isBare = (text: string, node: Node): boolean => sourceOf(text, node).slice(1, -1).trim() === '';

export function replaceNode(text: string, node: Node, source: string): string {
  return text.slice(0, node.offset) + source + text.slice(endOf(node));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** The offset of the comma that follows `node`, past any comments. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** The offset just past the last token or comment before `offset`, and whether it is a `//` comment. */
function endOfContent(text: string, from: number, offset: number): { end: number; lineComment: boolean } {
  const scanner = createScanner(text, false);
  let last = { end: from, lineComment: false };
  scanner.setPosition(from);
  while (scanner.getPosition() < offset) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token.trim() !== '') last = { end: scanner.getPosition(), lineComment: token.startsWith('//') };
  }
  return last;
}

/** Adds `value` at the end of an array, or of an object under `key`, laid out as its neighbours are. */
export function appendItem(text: string, container: Node, value: unknown, key?: string): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(text, container.offset);
  const last = container.children?.at(-1);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const onLines = (indent: string): string =>
    `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', `\n${indent}`);
  const source = sourceOf(text, container);
  if (isBare(text, container) && !source.includes('\n')) {
    return replaceNode(text, container, `${source[0]}${onLines(outer + unit)}\n${outer}${source.at(-1)}`);
  }
  const { end } = endOfContent(text, last ? endOf(last) : container.offset + 1, endOf(container) - 1);
  const inline = !text.slice(end, endOf(container)).includes('\n');
  const indent =
    last && text.slice(container.offset, last.offset).includes('\n') ? indentAt(text, last.offset) : outer + unit;
  const item = inline ? ` ${label}${JSON.stringify(value)}` : onLines(indent);
  if (!last) return text.slice(0, end) + item + text.slice(end);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, end)}${item},${text.slice(end)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), end)}${item}${text.slice(end)}`;
}

/** Removes an array's item or an object's member, with one comma and the space before it. */
export function removeItem(text: string, value: Node): string {
  const item = value.parent?.type === 'property' ? value.parent : value;
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const comma = commaAfter(text, item) ?? (previous && commaAfter(text, previous));
  const before = endOfContent(text, previous ? endOf(previous) : (item.parent?.offset ?? 0) + 1, item.offset);
  // What follows on the item's line must not end up inside a comment.
  const start = before.lineComment && !/^,?[ \t]*\n/.test(text.slice(endOf(item))) ? item.offset : before.end;
  const rest = text.slice(0, start) + text.slice(endOf(item));
  if (comma === undefined) return rest;
  const at = comma < start ? comma : comma - (endOf(item) - start);
  return rest.slice(0, at) + rest.slice(at + 1);
}
