// Whether code runs only after a test of certain values. What the test finds is not read: it need only mention them.

import type { Constructs } from '../languages/language.js';
import { type Pattern, testPattern } from '../regex/pattern.js';
import { anyWord, lazyRegex } from '../regex/word-list.js';
import { escapeRegex } from '../text.js';
import { isAmong, type TreeLevel } from './levels.js';
import type { Node } from './parser.js';

/** For each block of one tree that has been read, by its id: the tests in it that guard what follows them. */
export type GuardsByBlock = Map<number, { test: string; end: number }[]>;

/** The fields of a conditional that hold what it tests. */
const HEAD_FIELDS = ['initializer', 'condition', 'value', 'subject'];
const SHORT_CIRCUITS = ['&&', '||', 'and', 'or'];
/** Statements after which the rest of a block does not run. */
const EXITS = [
  'return',
  'throw',
  'raise',
  'continue',
  'break',
  'next',
  'goto',
  'panic',
  'bail',
  'unreachable',
  'abort',
  'die',
  'error',
  'fatalError',
  '(?:\\w+\\.)?(?:[Ee]xit|Fatal(?:f|ln)?|Skipf?)',
];
const exit = lazyRegex(() => `^${anyWord(EXITS)}(?![.[]| ?:?=)`);
/** With its arguments: the bare callee stands before them too, and tests nothing. */
const ASSERTION = /^(?:debug_)?assert[\w.!]*[ (]/;

export function isGuarded(
  levels: readonly TreeLevel[],
  values: readonly string[],
  text: Pattern | undefined,
  { constructs, guards }: { constructs: Constructs; guards: GuardsByBlock },
): boolean {
  const mentions = values.map((value) => new RegExp(`(?<![\\w$.])${escapeRegex(plain(value))}(?![\\w$])`));
  const isGuard = (test: string): boolean =>
    mentions.every((mention) => mention.test(plain(test))) && (!text || testPattern(text, test));
  for (const level of levels) {
    // A name in a declared function is its own, while a closure shares the names around it.
    if (isAmong(level.parent, constructs.functions)) return false;
    if ([...enclosingTests(level, constructs), ...earlierTests(level, constructs, guards)].some(isGuard)) return true;
  }
  return false;
}

/** `user?.name` mentions `user.name`, however it is spaced. */
function plain(code: string): string {
  return code
    .replace(/\s*[?!&]?\.\s*/g, '.')
    .replace(/\s+/g, ' ')
    .replaceAll("'", '"');
}

function enclosingTests({ parent, child }: TreeLevel, constructs: Constructs): string[] {
  if (isAmong(parent, constructs.conditionals)) {
    const head = headOf(parent);
    return head.some((part) => part.id() === child.id()) ? [] : [textOf(head)];
  }
  const operator = child.prev();
  if (operator && !operator.isNamed() && SHORT_CIRCUITS.includes(operator.text()))
    return [operator.prev()?.text() ?? ''];
  const { filter, loops } = constructs;
  if (!filter || !isAmong(parent, loops) || parent.field('body')?.id() !== child.id()) return [];
  return parent.children().flatMap((clause) => (clause.kind() === filter ? clause.text() : []));
}

/** A long block is read once, and not again for each match in it. */
function earlierTests({ parent, child }: TreeLevel, constructs: Constructs, known: GuardsByBlock): string[] {
  const guards =
    known.get(parent.id()) ??
    parent.namedChildren().flatMap((statement) => {
      const test = testPassedBy(statement, constructs);
      return test === undefined ? [] : { test, end: statement.range().end.index };
    });
  known.set(parent.id(), guards);
  const start = child.range().start.index;
  return guards.flatMap(({ test, end }) => (end <= start ? test : []));
}

/** The test that the code after a statement has passed: an assertion, or the head of a conditional that leaves. */
function testPassedBy(statement: Node, constructs: Constructs): string | undefined {
  const inner = statement.kind() === 'expression_statement' ? (statement.child(0) ?? statement) : statement;
  if (!isAmong(inner, constructs.conditionals)) return ASSERTION.test(statement.text()) ? statement.text() : undefined;
  const head = headOf(inner);
  const branches = inner.namedChildren().filter((part) => !head.some((one) => one.id() === part.id()));
  return branches.some((branch) => leaves(branch, constructs)) ? textOf(head) : undefined;
}

function headOf(conditional: Node): Node[] {
  const fields = HEAD_FIELDS.flatMap((field) => conditional.fieldChildren(field));
  if (fields.length > 0) return fields;
  // Where a grammar names no field, the test is the first node after the keyword.
  const keyword = conditional.children().find((child) => !child.isNamed());
  return (
    keyword
      ?.nextAll()
      .filter((node) => node.isNamed())
      .slice(0, 1) ?? []
  );
}

function textOf(nodes: readonly Node[]): string {
  return nodes.map((node) => node.text()).join(' ');
}

function leaves(branch: Node, constructs: Constructs): boolean {
  if (!isAmong(branch, constructs.blocks)) return exit().test(branch.text());
  const last = branch.namedChildren().findLast((node) => !String(node.kind()).includes('comment'));
  return last !== undefined && leaves(last, constructs);
}
