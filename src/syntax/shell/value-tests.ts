// Tests of values in a script file, as in `[ "$1" = reset ]`. A script that can do many things does the one that it is asked for.
import type { CaseItem, TestExpression, Word as WordNode } from 'unbash';
import { expandWord } from './expand.js';
import type { Invocation, Word } from './script.js';
import type { ShellPlace } from './state.js';

type Answer = boolean | undefined;

const same = (left: string, right: string): boolean => left === right;
const COMPARISONS: Record<string, (left: string, right: string) => boolean> = {
  '=': same,
  '==': same,
  '!=': (left, right) => left !== right,
  '-eq': (left, right) => Number(left) === Number(right),
  '-ne': (left, right) => Number(left) !== Number(right),
  '-lt': (left, right) => Number(left) < Number(right),
  '-le': (left, right) => Number(left) <= Number(right),
  '-gt': (left, right) => Number(left) > Number(right),
  '-ge': (left, right) => Number(left) >= Number(right),
};

function compare(words: readonly (Word | undefined)[]): Answer {
  if (!words.every((word) => word?.known && !word.glob)) return undefined;
  const [first = '', second = '', third = ''] = words.map((word) => word?.value);
  if (words.length === 1) return first !== '';
  if (words.length === 2) return /^-[zn]$/.test(first) ? (second === '') === (first === '-z') : undefined;
  return words.length === 3 && Object.hasOwn(COMPARISONS, second) ? COMPARISONS[second]?.(first, third) : undefined;
}

/** The status of `test` and `[`. */
export function statusOfRun({ program, words }: Invocation): Answer {
  return compare(program === '[' ? words.slice(0, -1) : words);
}

/** The status of `[[ ... ]]`. */
export function statusOfTest(node: TestExpression, place: ShellPlace): Answer {
  const operator = (value: string): Word => ({ value, text: [value], known: true });
  if (node.type === 'TestUnary') return compare([operator(node.operator), plainValue(node.operand, place)]);
  if (node.type === 'TestBinary')
    return compare([plainValue(node.left, place), operator(node.operator), plainValue(node.right, place)]);
  return undefined;
}

/** A substitution in it has been followed already, and must not be again. */
function plainValue(node: WordNode, place: ShellPlace): Word | undefined {
  return /\$\(|`|[*?]/.test(node.text) ? undefined : expandWord(node, place);
}

/** The branch of a `case` that is taken, or null for none. Undefined when the value or a pattern is not plain. */
export function chosenItem(word: Word, items: readonly CaseItem[]): CaseItem | null | undefined {
  if (!word.known) return undefined;
  for (const item of items) {
    for (const { value, text } of item.pattern) {
      const start = value.replace(/\*$/, '');
      if (/[*?[$`(]/.test(start)) return undefined;
      if (text.endsWith('*') ? word.value.startsWith(start) : word.value === value) return item;
    }
  }
  return null;
}
