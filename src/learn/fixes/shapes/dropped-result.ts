// A call's result was thrown away or tested as it was: a promise that nobody awaited, an error that nobody read.

import { anyOf, callForms, quoted, shortCallee, toCode } from '../forms.js';
import type { Mistake } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { callOf, copyIn, kindOf, partsOf, withoutParentheses } from '../syntax/nodes.js';
import { type Edit, isReplacement } from '../syntax/tree-diff.js';

const DISCARDED = { kind: 'expression_statement' };

export function missingAwait(edit: Edit, source: FileNames): Mistake | undefined {
  const call = callOf(edit.before, source.dialect);
  const awaited = withoutParentheses(edit.after);
  if (!call || !/^await/.test(kindOf(awaited)) || callOf(partsOf(awaited)[0], source.dialect)?.name !== call.name)
    return undefined;
  const callee = quoted(`${shortCallee(call, source)}()`);
  const forms = callForms(call, source);
  const misused = [{ inside: DISCARDED }, ...source.dialect.truthTests];
  // A promise may rightly be kept or returned, so that counts only where it is what the fix mended.
  const asFixed = [...misused, { inside: { kind: kindOf(call.node.parent()) } }];
  return {
    key: `await ${call.name}`,
    name: `await ${call.name}`,
    title: `Await ${callee}`,
    advice: `${callee} is asynchronous: await it, or what follows runs before it has finished.`,
    site: edit,
    subject: call.name,
    patterns: forms.flatMap((form) => [
      { ...form, code: toCode(form, anyOf(misused)) },
      { ...form, code: toCode(form, anyOf(asFixed)), reach: form.reach - 0.1 },
    ]),
  };
}

export function uncheckedResult(edit: Edit, source: FileNames): Mistake | undefined {
  const [before, after] = isReplacement(edit) ? [edit.before, edit.after] : [edit.removed[0], edit.added[0]];
  const call = before && kindOf(before) === DISCARDED.kind ? callOf(partsOf(before)[0], source.dialect) : undefined;
  const kept = call && after && copyIn(after, call.node);
  if (!before || !after || !kept || /^(?:expression|defer|go|return)_statement$/.test(kindOf(kept.parent())))
    return undefined;
  const callee = quoted(`${shortCallee(call, source)}()`);
  return {
    key: `result ${call.name}`,
    name: `use result of ${call.name}`,
    title: `Do not drop the result of ${callee}`,
    advice: `Check or keep what ${callee} returns.`,
    site: { before, after },
    subject: call.name,
    patterns: callForms(call, source).map((form) => ({ ...form, code: toCode(form, { inside: DISCARDED }) })),
  };
}
