// A syntax tree as text, with the node kinds and field names that a `code` rule takes.
import fs from 'node:fs';
import { factsOf } from '../languages/index.js';
import { join } from '../paths.js';
import { oneLine, truncate } from '../text.js';
import { dependencyFolder, findParser, NODE_TYPES } from './native.js';
import { type Node, parseTree } from './parser.js';

const MOST_LINES = 200;
const TEXT_CHARS = 60;

/** With `line`, only what begins on that line is shown whole, below the nodes that hold it. */
export function describeTree(grammar: string, text: string, line?: number): string[] {
  const fields = fieldNamesOf(grammar);
  const lines: string[] = [];
  const describe = (node: Node, depth: number, label: string, isWhole: boolean): void => {
    if (lines.length > MOST_LINES) return;
    const { start, end } = node.range();
    const isOpen = isWhole || line === undefined || (start.line < line && line <= end.line + 1);
    const children = isOpen ? node.children() : [];
    const code = children.some((child) => child.isNamed()) ? '' : `  ${truncate(oneLine(node.text()), TEXT_CHARS)}`;
    lines.push(`${String(start.line + 1).padStart(5)}  ${'  '.repeat(depth)}${label}${node.kind()}${code}`);
    const named = children.length > 0 ? fields.flatMap((field) => idsIn(node, field)) : [];
    const labels = new Map(named);
    const beginsHere = isWhole || (depth > 0 && start.line + 1 === line);
    for (const child of children) {
      const field = labels.get(child.id());
      const holdsLine = line === undefined || (child.range().start.line < line && line <= child.range().end.line + 1);
      // Punctuation matters only where it has a field, as an operator does. Far statements do not matter at all.
      if (field || (child.isNamed() && (beginsHere || holdsLine)))
        describe(child, depth + 1, field ? `${field}: ` : '', beginsHere);
    }
  };
  describe(parseTree(grammar, text), 0, '', false);
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), 'The rest is left out. Name a line.'] : lines;
}

function idsIn(node: Node, field: string): [number, string][] {
  return node.fieldChildren(field).map((child) => [child.id(), field]);
}

/** ast-grep does not name a node's field, so each name that the grammar's own description has is tried. */
function fieldNamesOf(grammar: string): string[] {
  const { parser } = factsOf(grammar);
  const file =
    parser.from === 'ast-grep'
      ? join(dependencyFolder('napi'), 'lang', `${parser.name}.d.ts`)
      : join(findParser(grammar)?.folder ?? '', NODE_TYPES);
  const description = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  return [...new Set(description.match(/\w+(?="?: \{\s*"?multiple)/g))];
}
