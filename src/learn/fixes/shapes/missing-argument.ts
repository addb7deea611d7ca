// A call gained a keyword or a further argument.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { anyOf, calleeForms, callForms, quoted, shortCallee, toPatterns } from '../forms.js';
import type { Mistake } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { type CallSite, callOf, keyOf, kindOf } from '../syntax/nodes.js';
import { above, type Edit, type Pair } from '../syntax/tree-diff.js';

export function missingArgument(edit: Edit, file: FileNames): Mistake | undefined {
  const site = above(edit);
  const [call, now] = [callOf(site?.before, file.dialect), callOf(site?.after, file.dialect)];
  const [first] = edit.added;
  if (!site || !call || !first || edit.removed.length > 0 || call.callee !== now?.callee) return undefined;
  if (call.list.id() !== edit.before.id()) return undefined;
  const keyword = edit.added.find((arg) => keyOf(arg, file.dialect));
  if (keyword) return missingKeyword(site, call, keyword, file);
  return call.args.some((arg) => isAlike(arg, first)) ? undefined : missingPositional(site, call, edit.added, file);
}

/** As `Kind.A` and `Kind.B`, or two strings. A list that gained such an entry says nothing of how long others should be. */
function isAlike(...args: [Node, Node]): boolean {
  const [one, other] = args.map((arg) => /^(?:&?\w+\.|["'])/.exec(arg.text())?.[0]);
  return one !== undefined && one === other;
}

function withArgument(rule: Rule): Rule {
  return { has: { field: 'arguments', has: rule } };
}

function missingKeyword(site: Pair, call: CallSite, keyword: Node, file: FileNames): Mistake {
  const key = keyOf(keyword, file.dialect) ?? '';
  const callee = shortCallee(call, file);
  const positional = call.args.filter((arg) => !keyOf(arg, file.dialect)).length;
  const byName = { regex: `^(${escapeRegex(key)}\\s*=|\\*)` };
  // One more positional argument may be the same parameter.
  const byPosition = { nthChild: positional + 1, not: { kind: kindOf(keyword) } };
  // A parameter has a default because that is right for most callers.
  const forms = callForms(call, file).map((form) => ({ ...form, needsHabit: true }));
  return {
    key: `keyword ${callee} ${key}`,
    name: `${callee} needs ${key}`,
    title: `${quoted(`${callee}()`)} needs ${quoted(key)}`,
    advice: `Pass ${quoted(key)} to ${quoted(`${callee}()`)}, as in ${quoted(keyword)}.`,
    site,
    subject: call.name,
    patterns: toPatterns(forms, { not: withArgument({ any: [byName, byPosition] }) }),
  };
}

function missingPositional(site: Pair, call: CallSite, added: Node[], file: FileNames): Mistake {
  const { spreads, entries } = file.dialect;
  const callee = shortCallee(call, file);
  const free = call.args.map(() => '$_');
  // Either may stand for the argument that seems to be missing.
  const unknowns = [...spreads, ...entries.filter((kind) => kind === 'keyword_argument')].map((kind) => ({ kind }));
  const isCounted = free.length > 0 && unknowns.length > 0 ? { not: withArgument(anyOf(unknowns)) } : {};
  const callees = calleeForms(call, file);
  const forms = callees.map((form) => ({ ...form, pattern: `${form.pattern}(${free.join(', ')})` }));
  const missing = added.map((arg) => arg.text()).join(', ');
  const what = /^[A-Za-z_$][\w$.]*$/.test(missing) ? quoted(missing) : 'a further argument';
  return {
    key: `arguments ${callee} ${free.length}`,
    name: `${callee} needs ${missing}`,
    title: `${quoted(`${callee}()`)} needs ${what}`,
    advice: `Also pass ${quoted(missing)}, or what stands for it here, to ${quoted(`${callee}()`)}.`,
    site,
    subject: call.name,
    remedy: callees[0] && `${callees[0].pattern}(${[...free, '$_', '$$$'].join(', ')})`,
    patterns: toPatterns(forms, isCounted),
  };
}
