// An operator gave way to a call, as `==` does to `errors.Is`, or to another kind of equality.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { quoted, shortCallee, valueForms } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { type FileNames, isDotted, isShared, lastName } from '../syntax/names.js';
import {
  type Binary,
  binaryOf,
  callOf,
  copyIn,
  isKind,
  isLiteral,
  isNull,
  isSame,
  kindOf,
  withoutNegation,
} from '../syntax/nodes.js';
import type { Edit } from '../syntax/tree-diff.js';

const EQUALITIES = [
  ['==', '!='],
  ['===', '!=='],
  ['is', 'is not'],
];
/** `ErrMissing` or `io.ErrClosed`: how one is compared holds for all. */
const ERROR_VALUE = /^(\w+\.)*[Ee]rr(or)?[A-Z]\w*$/;

export function wrongComparison(edit: Edit, file: FileNames): Mistake | undefined {
  const old = binaryOf(edit.before, file.dialect);
  const operators = EQUALITIES.find((pair) => pair.includes(old?.operator ?? ''));
  const better = old && operators && betterWay(old, edit.after, file);
  const side = better && [old.right, old.left].find((each) => operandsLike(each, better.name, file).length > 0);
  if (!side) return undefined;
  const [right, wrong] = [quoted(better.name), quoted(operators[0] ?? '')];
  const any = operators.map((operator) => ({ pattern: `$_ ${operator} $_` }));
  return {
    key: `compare ${better.name}`,
    name: `compare ${side.text()} ${better.name}`,
    title: `Compare ${quoted(side)} with ${right}, not ${wrong}`,
    advice: `Compare values like ${quoted(side)} with ${right} instead of ${wrong}.`,
    site: edit,
    patterns: operandsLike(side, better.name, file).map(([has, reach]) => ({
      code: { any, has },
      remedy: better.pattern && { pattern: better.pattern, has: { stopBy: 'end', ...has } },
      reach,
    })),
  };
}

function betterWay(old: Binary, after: Node, file: FileNames): { name: string; pattern?: string } | undefined {
  const call = callOf(withoutNegation(after), file.dialect);
  if (call && [old.left, old.right].some((side) => copyIn(call.node, side)))
    return { name: `${shortCallee(call, file)}()`, pattern: valueForms(call.node, file)[0]?.pattern };
  const now = binaryOf(after, file.dialect);
  const [name] = EQUALITIES.find((pair) => pair.includes(now?.operator ?? '') && !pair.includes(old.operator)) ?? [];
  const isKept =
    now && isSame(old.left, now.left) && (isSame(old.right, now.right) || [old.right, now.right].every(isNull));
  return name && isKept ? { name, pattern: `$_ ${now.operator} ${now.right.text()}` } : undefined;
}

/** Rules for this operand and for others of its family, each with its reach. A local variable has none. */
function operandsLike(operand: Node, better: string, file: FileNames): [Rule, number][] {
  const text = operand.text();
  const exact: [Rule, number] = [{ regex: `^${escapeRegex(text)}$` }, REACH.anchor];
  // What holds for equality with one string holds for any string.
  if (isKind(operand, file.dialect.strings) && /equal|=/i.test(better))
    return [exact, [{ kind: kindOf(operand) }, REACH.family]];
  const name = isDotted(operand) ? (lastName(operand) ?? '') : '';
  if (!/^(?:[A-Z]|err[A-Z])/.test(name) && !isShared(operand, file))
    return isLiteral(operand, file.dialect) ? [exact] : [];
  return ERROR_VALUE.test(text) ? [exact, [{ regex: ERROR_VALUE.source }, REACH.family]] : [exact];
}
