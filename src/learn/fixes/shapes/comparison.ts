// An operator gave way to a call, as `==` does to `errors.Is`, or to a more forgiving operator.

import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { quoted, shortCallee, toCode, valueForms } from '../forms.js';
import { type FixPattern, type Mistake, REACH } from '../mistake.js';
import { type FileNames, isDotted, isShared, lastName, wordsIn } from '../syntax/names.js';
import {
  binaryOf,
  callOf,
  copyIn,
  isLiteral,
  isNull,
  isSame,
  isString,
  kindOf,
  withoutNegation,
} from '../syntax/nodes.js';
import type { Edit } from '../syntax/tree-diff.js';

const EQUALITIES = [
  ['==', '!='],
  ['===', '!=='],
  ['is', 'is not'],
];

export function comparisonToCall(edit: Edit, source: FileNames): Mistake | undefined {
  const old = binaryOf(edit.before, source.dialect);
  const call = callOf(withoutNegation(edit.after), source.dialect);
  const operators = EQUALITIES.find((pair) => pair.includes(old?.operator ?? ''));
  if (!old || !call || !operators || ![old.left, old.right].some((side) => copyIn(call.node, side))) return undefined;
  const helper = shortCallee(call, source);
  const side = [old.right, old.left].find((operand) => operandPatterns(operand, operators, source).length > 0);
  if (!side) return undefined;
  const isAnyString = isString(side) && /equal/i.test(call.name);
  const what = isAnyString
    ? 'strings'
    : isLiteral(side)
      ? `a value and ${quoted(side)}`
      : `values like ${quoted(side)}`;
  return {
    key: `compare ${helper}`,
    name: `compare with ${helper}`,
    title: `Compare with ${quoted(`${helper}()`)}, not ${quoted(operators[0] ?? '')}`,
    advice: `Compare ${what} with ${quoted(`${helper}()`)} instead of ${quoted(operators[0] ?? '')}.`,
    site: edit,
    right: valueForms(call.node, source)[0]?.pattern,
    patterns: [...operandPatterns(side, operators, source), ...(isAnyString ? [anyLike(side, operators)] : [])],
  };
}

export function changedEquality(edit: Edit, source: FileNames): Mistake | undefined {
  const [old, now] = [binaryOf(edit.before, source.dialect), binaryOf(edit.after, source.dialect)];
  const [from, to] = [old, now].map((side) => EQUALITIES.find((pair) => pair.includes(side?.operator ?? '')));
  if (!old || !now || !from || !to || from === to || !isSame(old.left, now.left)) return undefined;
  if (!isSame(old.right, now.right) && !(isNull(old.right) && isNull(now.right))) return undefined;
  const [wrong, right] = [`${old.operator} ${old.right.text()}`, `${now.operator} ${now.right.text()}`];
  const named = isDotted(old.left) && isLiteral(old.right) ? [`${old.left.text()} ${wrong}`] : [];
  const patterns = [
    ...operandPatterns(old.right, from, source),
    ...(isString(old.right) ? [anyLike(old.right, from)] : []),
    ...named.map((code) => ({ code, reach: REACH.exact })),
  ];
  return {
    key: `equality ${from[0]} ${to[0]} ${kindOf(old.right)}`,
    name: `comparison with ${isString(old.right) ? 'a string' : old.right.text()}`,
    title: `Write ${quoted(right)}, not ${quoted(wrong)}`,
    advice: `Compare with ${quoted(right)} instead of ${quoted(wrong)}.`,
    site: edit,
    right: `$_ ${right}`,
    patterns,
  };
}

function comparing(operators: string[], operand: Rule, reach: number): FixPattern {
  return { code: { any: operators.map((operator) => ({ pattern: `$_ ${operator} $_` })), has: operand }, reach };
}

function anyLike(literal: Node, operators: string[]): FixPattern {
  return comparing(operators, { kind: kindOf(literal) }, REACH.family);
}

/** Comparisons with this operand, and with others of its family. A local variable has none. */
function operandPatterns(operand: Node, operators: string[], source: FileNames): FixPattern[] {
  const withOperand = (rule: Rule, reach: number): FixPattern => comparing(operators, rule, reach);
  const text = operand.text();
  if (isLiteral(operand)) {
    const code = { any: operators.map((operator) => ({ pattern: `$_ ${operator} ${text}` })) };
    return [{ code, reach: REACH.anchor }];
  }
  const name = isDotted(operand) ? (lastName(operand) ?? '') : '';
  if (!/^(?:[A-Z]|err[A-Z])/.test(name) && !isShared(operand, source)) {
    return valueForms(operand, source).map((form) => ({
      code: toCode({ ...form, pattern: `${form.pattern} ${operators[0]} $_` }),
      reach: form.reach,
    }));
  }
  const family = familyOf(name);
  const qualifier = escapeRegex(text.slice(0, -name.length));
  return [
    withOperand({ regex: `^${escapeRegex(text)}$` }, REACH.exact),
    ...(family && qualifier ? [withOperand({ regex: `^${qualifier}${family}$` }, REACH.narrow)] : []),
    ...(family ? [withOperand({ regex: `^(\\w+\\.)*${family}$` }, REACH.anchor)] : []),
  ];
}

/** `ErrMissing` is one of `Err…`, and `TimeoutError` one of `…Error`. */
function familyOf(name: string): string | undefined {
  const [first, ...rest] = wordsIn(name);
  const last = rest.at(-1);
  if (!first || !last) return undefined;
  if (/^err(?:or)?$/i.test(first)) return '[Ee]rr(or)?[A-Z]\\w*';
  return /^(?:Error|Exception)$/.test(last) ? `\\w+${last}` : `${first}[A-Z_]\\w*`;
}
