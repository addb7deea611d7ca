// An operator gave way to a call, as `==` does to `errors.Is`, or to a more forgiving operator.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import { type Candidate, type Lesson, REACH } from '../lesson.js';
import { quoted, shortCallee, toCode, valueForms } from '../patterns.js';
import { isDotted, isShared, lastName, type Source, wordsIn } from '../syntax/names.js';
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

export function comparisonToCall(edit: Edit, source: Source): Lesson | undefined {
  const old = binaryOf(edit.before, source.dialect);
  const call = callOf(withoutNegation(edit.after), source.dialect);
  const operators = EQUALITIES.find((pair) => pair.includes(old?.operator ?? ''));
  if (!old || !call || !operators || ![old.left, old.right].some((side) => copyIn(call.node, side))) return undefined;
  const helper = shortCallee(call, source);
  const side = [old.right, old.left].find((operand) => operandCandidates(operand, operators, source).length > 0);
  if (!side) return undefined;
  const what = isString(side) ? 'strings' : `values like ${quoted(side)}`;
  return {
    key: `compare ${helper}`,
    name: `compare with ${helper}`,
    title: `Compare with ${quoted(`${helper}()`)}, not ${quoted(operators[0] ?? '')}`,
    advice: `Compare ${what} with ${quoted(`${helper}()`)} instead of ${quoted(operators[0] ?? '')}.`,
    site: edit,
    right: valueForms(call.node, source)[0]?.pattern,
    candidates: operandCandidates(side, operators, source),
  };
}

export function changedEquality(edit: Edit, source: Source): Lesson | undefined {
  const [old, now] = [binaryOf(edit.before, source.dialect), binaryOf(edit.after, source.dialect)];
  const [from, to] = [old, now].map((side) => EQUALITIES.find((pair) => pair.includes(side?.operator ?? '')));
  if (!old || !now || !from || !to || from === to || !isSame(old.left, now.left)) return undefined;
  if (!isSame(old.right, now.right) && !(isNull(old.right) && isNull(now.right))) return undefined;
  const [wrong, right] = [`${old.operator} ${old.right.text()}`, `${now.operator} ${now.right.text()}`];
  const named = isDotted(old.left) && isLiteral(old.right) ? [`${old.left.text()} ${wrong}`] : [];
  const candidates = [
    ...operandCandidates(old.right, from, source),
    ...named.map((code) => ({ code, reach: REACH.exact })),
  ];
  return {
    key: `equality ${from[0]} ${to[0]} ${kindOf(old.right)}`,
    name: `comparison with ${isString(old.right) ? 'a string' : old.right.text()}`,
    title: `Write ${quoted(right)}, not ${quoted(wrong)}`,
    advice: `Compare with ${quoted(right)} instead of ${quoted(wrong)}.`,
    site: edit,
    right: `$_ ${right}`,
    candidates,
  };
}

/** Comparisons with this operand, and with others of its family. A local variable has none. */
function operandCandidates(operand: Node, operators: string[], source: Source): Candidate[] {
  const comparing = (value: string): { pattern: string }[] =>
    operators.flatMap((operator) => [{ pattern: `$_ ${operator} ${value}` }, { pattern: `${value} ${operator} $_` }]);
  const withOperand = (rule: object, reach: number): Candidate => ({
    code: { any: operators.map((operator) => ({ pattern: `$_ ${operator} $_` })), has: rule },
    reach,
  });
  const text = operand.text();
  if (isLiteral(operand)) {
    const exact = { code: { any: comparing(text).filter((_, index) => index % 2 === 0) }, reach: REACH.narrow };
    return isString(operand) ? [exact, withOperand({ kind: kindOf(operand) }, REACH.anchor)] : [exact];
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
