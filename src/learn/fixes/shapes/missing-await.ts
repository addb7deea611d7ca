// A promise was thrown away or tested as it was.
import type { Node } from '../../../syntax/tree/parser.js';
import { anyOf, callForms, quoted, shortCallee, toPatterns } from '../forms.js';
import type { Mistake } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { callOf, kindOf, partsOf, withoutParentheses } from '../syntax/nodes.js';
import type { Edit } from '../syntax/tree-diff.js';

export function missingAwait(edit: Edit, file: FileNames): Mistake | undefined {
  const call = callOf(edit.before, file.dialect);
  const awaited = withoutParentheses(edit.after);
  if (!call || !/^await/.test(kindOf(awaited)) || callOf(partsOf(awaited)[0], file.dialect)?.name !== call.name)
    return undefined;
  const callee = quoted(`${shortCallee(call, file)}()`);
  const inside = { kind: kindOf(awaited) };
  // An `await` that only moved was not missing.
  if (awaitsIn(edit.after) <= awaitsIn(edit.before)) return undefined;
  const forms = callForms(call, file).map((form) => ({ ...form, remedy: { pattern: form.pattern, inside } }));
  const misused = [{ inside: { kind: 'expression_statement' } }, ...file.dialect.truthTests];
  // A promise may rightly be kept or returned, so that counts only where it is what the fix mended.
  const asFixed = [...misused, { inside: { kind: kindOf(call.node.parent()) } }];
  return {
    key: `await ${call.name}`,
    name: `await ${call.name}`,
    title: `Await ${callee}`,
    advice: `${callee} is asynchronous: await it, or what follows runs before it has finished.`,
    site: edit,
    subject: call.name,
    patterns: [
      ...toPatterns(forms, anyOf(misused)).map((pattern) => ({ ...pattern, isSure: true })),
      ...toPatterns(forms, anyOf(asFixed)),
    ],
  };
}

function awaitsIn(node: Node): number {
  return node.text().split(/\bawait\b/).length - 1;
}
