// A truth test took zero or an empty value for a missing one.

import { anyOf, labelOf, quoted, toPatterns, valueForms } from '../forms.js';
import type { Mistake } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { binaryOf, findBelow, isNull, isSame, withoutNegation } from '../syntax/nodes.js';
import { type Edit, isReplacement } from '../syntax/tree-diff.js';

export function truthTest(edit: Edit, file: FileNames): Mistake | undefined {
  const { dialect } = file;
  if (!isReplacement(edit) || dialect.truthTests.length === 0) return undefined;
  const fallback = binaryOf(edit.before, dialect);
  const tested = fallback && /^(?:or|\|\|)$/.test(fallback.operator) ? fallback.left : withoutNegation(edit.before);
  const exact = findBelow(edit.after, (node) => {
    const test = binaryOf(node, dialect);
    return test !== undefined && isSame(test.left, tested) && (test.operator === '??' || isNull(test.right));
  });
  const test = binaryOf(exact, dialect);
  if (!test) return undefined;
  const forms = valueForms(tested, file);
  const label = labelOf(tested, file);
  const instead = test.operator === '??' ? '??' : `${test.operator} ${test.right.text()}`;
  return {
    key: `truth ${label}`,
    name: `${label} may be zero or empty`,
    title: `Zero or empty is a valid ${quoted(label)}`,
    advice: `A truth test takes a zero or empty ${quoted(label)} for a missing one. Use ${quoted(instead)}.`,
    site: edit,
    remedy: forms[0] && `${forms[0].pattern} ${instead === '??' ? '?? $_' : instead}`,
    patterns: toPatterns(forms, anyOf(dialect.truthTests)),
  };
}
