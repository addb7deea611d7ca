// ast-grep reads a pattern as a whole file, where many plain fragments mean something else or nothing: Go takes
// `fmt.Println($A)` for a type conversion. Here a fragment is put where it would really stand.
import { ScarsError } from '../../errors.js';
import { factsOf } from '../languages/index.js';
import { type Node, parseTree } from './parser.js';
import type { Rule } from './query.js';

/** The rules for each way in which `fragment` reads as one node. It throws a `ScarsError` when there is none. */
export function placePattern(grammar: string, fragment: string): Rule[] {
  const { places, ruleFor, ruleBeside, hasOptionalSemicolons } = factsOf(grammar).patterns();
  const special = ruleFor?.(fragment);
  if (special) return [special];
  const rules: Rule[] = [];
  for (const { around, also, only } of places) {
    if (only?.test(fragment) === false || (rules.length > 0 && !also?.test(fragment))) continue;
    const selector = kindAt(grammar, around, fragment);
    // Without its semicolon, a statement also matches code that leaves semicolons out.
    const written = hasOptionalSemicolons && around === '…' ? fragment.replace(/;$/, '') : fragment;
    if (!selector) continue;
    const beside = ruleBeside?.(fragment, selector);
    rules.push({ pattern: { context: around.replace('…', () => written), selector } }, ...(beside ? [beside] : []));
  }
  if (rules.length > 0) return rules;
  // A metavariable may stand where the grammar allows no name, as in `import $$$ from`. ast-grep copes with that.
  if (fragment.includes('$') && isBalanced(fragment)) return [{ pattern: fragment }];
  throw new ScarsError(
    `The pattern \`${fragment}\` is not one piece of ${grammar} code.`,
    'Write a whole expression, statement or clause, with $NAME for a part and $$$ for many.',
  );
}

/** The tree of code that holds metavariables, which begin with the grammar's own mark. */
export function parsePattern(grammar: string, code: string): Node {
  const { mark } = factsOf(grammar).parser;
  return parseTree(
    grammar,
    code.replace(/\$+(?=[A-Z_])|\$\$\$/g, (marks) => mark.repeat(marks.length)),
  );
}

/** The kind of node that `fragment` is in that place, if it is one node there. */
function kindAt(grammar: string, around: string, fragment: string): string | undefined {
  const start = around.indexOf('…');
  const root = parsePattern(grammar, around.slice(0, start) + fragment + around.slice(start + 1));
  const end = start + fragment.length;
  const node = innermostSpanning(root, start, end);
  if (!node || node.id() === root.id() || isDamaged(root)) return undefined;
  // A selector takes the first node of its kind.
  return root.find({ rule: { kind: node.kind() } })?.id() === node.id() ? String(node.kind()) : undefined;
}

function innermostSpanning(node: Node, start: number, end: number): Node | undefined {
  const range = node.range();
  const inner = node
    .namedChildren()
    .find((child) => child.range().start.index <= start && child.range().end.index >= end);
  const deeper = inner && innermostSpanning(inner, start, end);
  // The place may supply the semicolon or line feed that ends the node.
  const fits = range.start.index === start && range.end.index >= end && /^[;\n]?$/.test(node.text().slice(end - start));
  return deeper ?? (fits ? node : undefined);
}

/** Whether the parser had to skip text, or to make some up. A stray `$$$` is no damage. */
function isDamaged(node: Node): boolean {
  if (node.kind() === 'ERROR') return !/^[$µ]{3}\w*$/.test(node.text());
  const children = node.children();
  if (children.length === 0) return node.text() === '' && !node.isNamed() && node.kind() !== ';';
  return children.some(isDamaged);
}

function isBalanced(fragment: string): boolean {
  const code = fragment.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, '');
  return ['()', '[]', '{}'].every(([open = '', close = '']) => code.split(open).length === code.split(close).length);
}
