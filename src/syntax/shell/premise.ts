// What a command line asks about files before it acts, as in `[ -f a ] || echo x > a`. Only the files can answer.
import type { TestExpression } from 'unbash';
import { expandWord } from './expand.js';
import { pathOf } from './locate.js';
import { callOf, hasOption } from './options.js';
import type { Invocation, Premise, Word } from './script.js';
import type { ShellPlace } from './state.js';

const FILE_TESTS: Record<string, 'exists' | 'file' | 'folder' | 'filled' | undefined> = {
  '-e': 'exists',
  '-f': 'file',
  '-d': 'folder',
  '-s': 'filled',
};

export function not(of: Premise | undefined): Premise | undefined {
  return of && { kind: 'not', of };
}

/** Undefined stands for a status that no file tells. */
export function both(one: Premise | undefined, other: Premise | undefined): Premise | undefined {
  return (one ?? other) && { kind: 'both', of: [one, other] };
}

export function either(one: Premise | undefined, other: Premise | undefined): Premise | undefined {
  return not(both(not(one), not(other)));
}

/** The same place, reached only when `premise` holds. */
export function given(place: ShellPlace, premise: Premise | undefined): ShellPlace {
  return premise ? { ...place, premise: place.premise ? both(place.premise, premise) : premise } : place;
}

/** When `test`, `[` or `grep` succeeds. */
export function premiseOfRun(invocation: Invocation): Premise | undefined {
  const { program, words, cwd } = invocation;
  if (program === 'grep') return premiseOfSearch(invocation);
  if (program !== 'test' && program !== '[') return undefined;
  const isNegated = words[0]?.value === '!';
  const [operator, file, extra] = words.slice(isNegated ? 1 : 0, program === '[' ? -1 : undefined);
  const premise = operator && file && !extra ? fileTest(operator.value, file, cwd) : undefined;
  return isNegated ? not(premise) : premise;
}

/** When `[[ ... ]]` succeeds. A substitution in it has been followed already, and must not be again. */
export function premiseOfTest(node: TestExpression, place: ShellPlace): Premise | undefined {
  if (node.type === 'TestNot') return not(premiseOfTest(node.operand, place));
  if (node.type !== 'TestUnary' || /\$\(|`/.test(node.operand.text)) return undefined;
  return fileTest(node.operator, expandWord(node.operand, place), place.shell.cwd);
}

function fileTest(operator: string, word: Word, cwd: string | undefined): Premise | undefined {
  const kind = operator.startsWith('-') ? FILE_TESTS[operator] : undefined;
  const path = word.glob ? undefined : pathOf(word, cwd);
  return kind && path !== undefined ? { kind, path } : undefined;
}

function premiseOfSearch(invocation: Invocation): Premise | undefined {
  const call = callOf(invocation);
  const [pattern, file, extra] = call.operands;
  const isPlain = call.options.every(({ names }) => /^[qFs]$/.test(names[0] ?? ''));
  if (!pattern?.known || !file || file.glob || extra || !isPlain) return undefined;
  const path = pathOf(file, invocation.cwd);
  const isLiteral = hasOption(call, 'F') || !/[\\^$*[]/.test(pattern.value);
  if (path === undefined || !isLiteral) return undefined;
  const holds: Premise = { kind: 'holds', path, text: pattern.value };
  // A dot matches itself, and more besides.
  return hasOption(call, 'F') || !pattern.value.includes('.') ? holds : either(holds, undefined);
}
