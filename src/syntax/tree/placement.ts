// ast-grep reads a pattern as a whole file, where many plain fragments mean something else or nothing: Go takes
// `fmt.Println($A)` for a type conversion. Here a fragment is put where it would really stand.
import { ScarsError } from '../../errors.js';
import { escapeRegex } from '../text.js';
import { metavariableMark, type Node, parseTree } from './parser.js';
import type { Rule } from './query.js';

interface Place {
  /** `…` is the fragment. */
  around: string;
  /** A fragment of this shape is read here even when an earlier place took it. */
  also?: RegExp;
  /** Only a fragment of this shape is read here. */
  only?: RegExp;
}

const KEY_AND_VALUE = /^[\w$'"]+\??\s*:/;
const CLAUSE = /^(?:catch|finally)\b/;
const SCRIPT: Place[] = [
  { around: 'try {} …', only: CLAUSE },
  { around: '…' },
  { around: '_ = (…)', also: /^\{.*:/s },
  { around: '_ = {…}', also: KEY_AND_VALUE },
  { around: 'class _ {…}' },
  { around: 'class _ { …\n_() {} }' },
  { around: 'switch (_) {…}' },
  { around: 'if (_) {} …' },
];
const TYPED: Place[] = [
  { around: 'function _(…) {}', also: KEY_AND_VALUE },
  { around: 'interface _ {…}', also: KEY_AND_VALUE },
  { around: 'let …', also: KEY_AND_VALUE },
  { around: 'type _ = …', also: /^(?:any|unknown|never|object|[A-Z][\w.]*|[\w.]+<.*>|[\w$]+\[\])$/ },
  { around: 'let _…' },
];
const OPENING_TAG = /^<[^<>]*[^/<>]>$/;
const JSX: Place[] = [
  { around: '<_ … />', also: /^[\w-]+=["'{]/ },
  { around: '…</_>', also: OPENING_TAG, only: OPENING_TAG },
];

const PLACES: Record<string, Place[]> = {
  javascript: [...SCRIPT, ...JSX],
  typescript: [...SCRIPT, ...TYPED],
  tsx: [...SCRIPT, ...TYPED, ...JSX],
  python: [
    { around: '…' },
    { around: '_(…)', also: /^[\w$]+=[^=]/ },
    { around: 'try:\n  pass\n…' },
    { around: 'if _:\n  pass\n…' },
    { around: '…\ndef _(): pass' },
    { around: '{…}', also: /^['"].*:/ },
  ],
  go: [
    { around: 'package _\n…\n', only: /^(?:func\s+[\w$(]|import\b|type\b)/ },
    { around: 'func _() {\n…\n}' },
    { around: 'type _ struct {\n…\n}' },
    { around: 'var _ = _{…}\n', also: KEY_AND_VALUE },
    { around: 'var _ …\n', also: /^(?:interface\s*\{\s*\}|any|[a-z]\w*\.[A-Z]\w*)$/ },
    { around: 'func _() { switch {\n…\n} }' },
    { around: '…\n' },
  ],
  java: [
    { around: 'class A { void a() { try {} … } }', only: CLAUSE },
    { around: '…' },
    { around: 'class A { Object a = …; }' },
    { around: 'class A { void a() { …; } }' },
    { around: 'class A { … }' },
    { around: '… class A {}' },
    { around: '…;' },
  ],
  rust: [
    { around: '…' },
    { around: 'fn a() { … }' },
    { around: 'fn a() { …; }' },
    { around: 'struct A { … }' },
    { around: 'type A = …;' },
  ],
};
const ANYWHERE: Place[] = [{ around: '…' }, { around: '…;' }, { around: 'a { … }' }, { around: '<?php …;' }];

/** The rules for each way in which `fragment` reads as one node. It throws a `ScarsError` when there is none. */
export function placePattern(grammar: string, fragment: string): Rule[] {
  // Go's imports usually stand in a group, where the keyword is not beside the path.
  const imported = grammar === 'go' ? /^import\s+("[^"$]+")$/.exec(fragment)?.[1] : undefined;
  if (imported) return [{ kind: 'import_spec', has: { field: 'path', regex: `^${escapeRegex(imported)}$` } }];
  const rules: Rule[] = [];
  for (const { around, also, only } of PLACES[grammar] ?? ANYWHERE) {
    if (only?.test(fragment) === false || (rules.length > 0 && !also?.test(fragment))) continue;
    const pattern = patternAt(grammar, around, fragment);
    if (pattern) rules.push({ pattern });
  }
  if (rules.length > 0) return rules;
  // A metavariable may stand where the grammar allows no name, as in `import $$$ from`. ast-grep copes with that.
  if (fragment.includes('$') && isBalanced(fragment)) return [{ pattern: fragment }];
  throw new ScarsError(
    `The pattern \`${fragment}\` is not one piece of ${grammar} code.`,
    'Write a whole expression, statement or clause, with $NAME for a part and $$$ for many.',
  );
}

function patternAt(grammar: string, around: string, fragment: string): Rule | undefined {
  const start = around.indexOf('…');
  const place = (text: string): string => around.slice(0, start) + text + around.slice(start + 1);
  const root = parseTree(
    grammar,
    place(fragment.replace(/\$+(?=[A-Z_])|\$\$\$/g, (marks) => metavariableMark(grammar).repeat(marks.length))),
  );
  const end = start + fragment.length;
  const node = innermostSpanning(root, start, end);
  if (!node || node.id() === root.id() || isDamaged(root)) return undefined;
  // A selector takes the first node of its kind.
  if (root.find({ rule: { kind: node.kind() } })?.id() !== node.id()) return undefined;
  // Without its semicolon, a statement also matches code that leaves semicolons out.
  const optionalEnd = /^(?:javascript|typescript|tsx)$/.test(grammar) && around === '…';
  return { context: place(optionalEnd ? fragment.replace(/;$/, '') : fragment), selector: node.kind() };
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
