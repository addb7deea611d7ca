// A callback written with `function` used `this`, and became an arrow function or was bound.

import { quoted } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { callAround, kindOf } from '../syntax/nodes.js';
import type { Edit } from '../syntax/tree-diff.js';

/** None of these gives its callback a receiver. */
const ARRAY_METHODS = 'forEach|map|flatMap|filter|find|findIndex|some|every|reduce|sort';

export function lostThis(edit: Edit, { dialect }: FileNames): Mistake | undefined {
  const call = kindOf(edit.before) === 'function_expression' ? callAround(edit.before, dialect) : undefined;
  const keepsThis = kindOf(edit.after) === 'arrow_function' || edit.after.text().endsWith('.bind(this)');
  if (!call?.receiver || !keepsThis || !/\bthis\b/.test(edit.before.text())) return undefined;
  const methods = ARRAY_METHODS.split('|').includes(call.name) ? ARRAY_METHODS : call.name;
  const usesThis = { stopBy: { kind: 'function_expression' }, kind: 'this' };
  const code = {
    pattern: '$_.$METHOD($CALLBACK)',
    constraints: { METHOD: { regex: `^(${methods})$` }, CALLBACK: { kind: 'function_expression', has: usesThis } },
  };
  return {
    key: `this ${methods}`,
    name: 'callback loses this',
    title: `A ${quoted('function')} callback loses ${quoted('this')}`,
    advice: 'Give `{METHOD}()` an arrow function, which keeps `this`.',
    site: edit,
    patterns: [{ code, reach: REACH.anchor }],
  };
}
