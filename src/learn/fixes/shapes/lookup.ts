// A subscript that fails on a missing key became a lookup that does not.

import { anyOf, isAnchorValue, quoted, toPatterns, valueForms } from '../forms.js';
import type { Mistake } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { callOf, findBelow, isSame, subscriptOf } from '../syntax/nodes.js';
import type { Edit } from '../syntax/tree-diff.js';
import { guardRule } from './guard.js';

export function safeLookup(edit: Edit, file: FileNames): Mistake | undefined {
  const { dialect } = file;
  const old = subscriptOf(edit.before, dialect);
  if (!old || !isAnchorValue(old.key, file)) return undefined;
  const takesKey = findBelow(
    edit.after,
    (node) => callOf(node, dialect)?.args.some((arg) => isSame(arg, old.key)) ?? false,
  );
  const call = callOf(takesKey, dialect);
  if (!call) return undefined;
  const key = old.key.text();
  const { not, utils } = guardRule({ pattern: key, not: { inside: { kind: dialect.subscript } } }, dialect);
  const reads = { not: anyOf([...dialect.writes.map((write) => ({ inside: write })), not]), utils };
  return {
    key: `lookup ${key.replace(/["']/g, '')}`,
    name: `${key} may be missing`,
    title: `The key ${quoted(key)} may be missing`,
    advice: `Read it with ${quoted(`${call.name}(${key})`)} instead of ${quoted(`[${key}]`)}, or check for it first.`,
    site: edit,
    remedy: `$_.${call.name}(${key}, $$$)`,
    patterns: toPatterns(valueForms(edit.before, file), reads).map((pattern) => ({ ...pattern, needsHabit: true })),
  };
}
