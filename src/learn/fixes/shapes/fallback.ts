// A value that can be null gained a fallback, or a call that can throw gained a handler.

import { anyOf, calleeForms, callForms, labelOf, quoted, shortCallee, toCode, valueForms } from '../forms.js';
import type { Mistake } from '../mistake.js';
import { REACH } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import {
  binaryOf,
  callOf,
  descend,
  isNull,
  isSame,
  isString,
  kindOf,
  partsOf,
  withoutParentheses,
} from '../syntax/nodes.js';
import { type Edit, isReplacement } from '../syntax/tree-diff.js';

const FALLS_BACK = /^(?:or|\|\||\?\?)$/;

export function missingFallback(edit: Edit, source: FileNames): Mistake | undefined {
  const joined = binaryOf(withoutParentheses(edit.after), source.dialect);
  if (!joined || !FALLS_BACK.test(joined.operator) || !isSame(joined.left, edit.before)) return undefined;
  if (source.dialect.truthTests.length === 0 || /condition|^if_/.test(kindOf(edit.before.parent()))) return undefined;
  const label = labelOf(edit.before, source);
  const isFine = anyOf([...source.dialect.truthTests, ...source.dialect.writes.map((write) => ({ inside: write }))]);
  const bare = { not: { any: [{ inside: { pattern: `$_ ${joined.operator} $_` } }, isFine] } };
  const fallback = `${joined.operator} ${joined.right.text()}`;
  return {
    key: `fallback ${label}`,
    name: `${label} needs a fallback`,
    title: `${quoted(label)} needs a fallback`,
    advice: `${quoted(label)} may be missing. Give it a fallback, as in ${quoted(fallback)}.`,
    site: edit,
    oneOff: true,
    patterns: valueForms(edit.before, source).map((form) => ({ ...form, code: toCode(form, bare) })),
  };
}

/** `get(key, default)` became `get(key) or default`: the default served a missing value, and not a null one. */
export function defaultMissesNull(edit: Edit, source: FileNames): Mistake | undefined {
  const joined = binaryOf(withoutParentheses(edit.after), source.dialect);
  const [call, now] = [callOf(edit.before, source.dialect), callOf(joined?.left, source.dialect)];
  const fallback = call?.args.at(-1);
  if (!joined || !call || !fallback || call.name !== now?.name || !FALLS_BACK.test(joined.operator)) return undefined;
  if (isNull(fallback) || !isSame(fallback, joined.right)) return undefined;
  const leading = call.args.slice(0, -1);
  const taking = (args: string[]): string => `(${[...args, '$DEFAULT'].join(', ')})`;
  const lists = [
    { list: taking(leading.map((arg) => (isString(arg) ? arg.text() : '$_'))), reach: REACH.narrow },
    { list: taking(leading.map(() => '$_')), reach: REACH.anchor, guess: true },
  ];
  const isReal = { constraints: { DEFAULT: { not: { regex: '^(None|null|undefined|False|false)$' } } } };
  const callee = quoted(`${shortCallee(call, source)}()`);
  return {
    key: `default ${call.name}`,
    name: `default of ${call.name} misses null`,
    title: `The default of ${callee} does not replace a null`,
    advice: `The value can be there and be null. Write ${quoted(`${joined.operator} {DEFAULT}`)} after ${callee}.`,
    site: edit,
    oneOff: true,
    patterns: calleeForms(call, source)
      .slice(0, 1)
      .flatMap(({ pattern }) =>
        lists.map(({ list, ...rank }) => ({ ...rank, code: toCode({ pattern: pattern + list }, isReal) })),
      ),
  };
}

export function unhandledThrow(edit: Edit, source: FileNames): Mistake | undefined {
  const handler = (isReplacement(edit) ? [edit.after] : edit.added).find((node) => kindOf(node) === 'try_statement');
  const body = handler?.field('body');
  const [only, second] = body ? partsOf(body) : [];
  const before = (isReplacement(edit) ? [edit.before] : edit.removed).find((node) => isSame(node, only));
  const catches = handler && partsOf(handler).some((part) => /^(?:catch|except)_/.test(kindOf(part)));
  // Around several statements or calls, nothing says which of them throws.
  const [call, other] =
    before && !second ? [...descend(before)].flatMap((node) => callOf(node, source.dialect) ?? []) : [];
  if (!handler || !before || !catches || !call || other) return undefined;
  const callee = quoted(`${shortCallee(call, source)}()`);
  const bare = { not: { inside: { stopBy: 'end', kind: 'try_statement' } } };
  return {
    key: `throws ${call.name}`,
    name: `${shortCallee(call, source)} can throw`,
    title: `${callee} can throw`,
    advice: `Call ${callee} inside a \`try\`, and handle its failure.`,
    site: { before, after: handler },
    oneOff: true,
    patterns: callForms(call, source).map((form) => ({ ...form, code: toCode(form, bare) })),
  };
}
