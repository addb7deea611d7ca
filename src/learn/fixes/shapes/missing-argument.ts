// A call gained a keyword or a further argument.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { anyOf, calleeForms, callForms, isAnchorValue, quoted, shortCallee, toCode } from '../forms.js';
import { type FixPattern, type Mistake, REACH } from '../mistake.js';
import { type FileNames, wordsIn } from '../syntax/names.js';
import { type CallSite, callOf, isKind, keyOf, partsOf } from '../syntax/nodes.js';
import { above, type Edit, type Pair } from '../syntax/tree-diff.js';
import { lacking } from './missing-key.js';

export function missingArgument(edit: Edit, source: FileNames): Mistake | undefined {
  const site = above(edit);
  const [call, now] = [callOf(site?.before, source.dialect), callOf(site?.after, source.dialect)];
  const [first] = edit.added;
  if (!site || !call || !first || edit.removed.length > 0 || call.name !== now?.name) return undefined;
  if (call.list.id() !== edit.before.id()) return undefined;
  const keyword = edit.added.find((arg) => keyOf(arg, source.dialect));
  return keyword ? missingKeyword(site, call, keyword, source) : missingPositional(site, call, edit.added, source);
}

function withArgument(rule: Rule): Rule {
  return { has: { field: 'arguments', has: rule } };
}

function missingKeyword(site: Pair, call: CallSite, keyword: Node, source: FileNames): Mistake {
  const key = keyOf(keyword, source.dialect) ?? '';
  const callee = shortCallee(call, source);
  const without = { not: withArgument({ regex: `^(${escapeRegex(key)}\\s*=|\\*\\*)` }) };
  return {
    key: `keyword ${callee} ${key}`,
    name: `${callee} needs ${key}`,
    title: `${quoted(`${callee}()`)} needs ${quoted(key)}`,
    advice: `Pass ${quoted(key)} to ${quoted(`${callee}()`)}, as in ${quoted(keyword)}.`,
    site,
    subject: call.name,
    patterns: callForms(call, source).map((form) => ({ ...form, code: toCode(form, without) })),
  };
}

function missingPositional(site: Pair, call: CallSite, added: Node[], source: FileNames): Mistake {
  const { dialect } = source;
  const callee = shortCallee(call, source);
  const count = call.args.length;
  const uncounted = [...dialect.spreads, ...dialect.entries.filter((kind) => kind === 'keyword_argument')];
  const counted =
    count > 0 && uncounted.length > 0 ? { not: withArgument(anyOf(uncounted.map((kind) => ({ kind })))) } : {};
  const free = call.args.map(() => '$_');
  const [first] = call.args;
  const options = added.length === 1 && isKind(added[0], dialect.records) ? partsOf(added[0] as Node) : [];
  const option = keyOf(options[0], dialect);
  const patterns = calleeForms(call, source).flatMap((form): FixPattern[] => {
    const taking = (args: string[]): string => `${form.pattern}(${args.join(', ')})`;
    const plain = { ...form, code: toCode({ ...form, pattern: taking(free) }, counted) };
    const keyed = first && isAnchorValue(first, source) ? [taking([first.text(), ...free.slice(1)])] : [];
    const withOptions = option && {
      any: [
        { pattern: taking(free), ...counted },
        {
          pattern: taking([...free, '$_']),
          ...withArgument({ nthChild: count + 1, ...lacking(option, added[0] as Node) }),
        },
      ],
    };
    return [
      plain,
      ...keyed.map((pattern) => ({ ...form, code: toCode({ ...form, pattern }), reach: form.reach - 0.5 })),
      ...(withOptions && form.reach === REACH.anchor ? [{ code: withOptions, reach: REACH.anchor + 0.5 }] : []),
    ];
  });
  const missing = option ?? added.map((arg) => arg.text()).join(', ');
  const isNamed = /^[\w$.]{1,30}$/.test(missing);
  return {
    key: `arguments ${callee} ${count}`,
    name: `${callee} needs ${isNamed ? missing : 'more arguments'}`,
    title: `${quoted(`${callee}()`)} needs ${isNamed ? quoted(missing) : count === 0 ? 'an argument' : 'a further argument'}`,
    advice: `Also pass ${quoted(added.map((arg) => arg.text()).join(', '))}, or what stands for it here, to ${quoted(`${callee}()`)}.`,
    site,
    subject: call.name,
    // Many unrelated methods share a one-word name, and each takes its own arguments.
    oneOff: callee === call.name && call.receiver !== undefined && wordsIn(callee).length === 1,
    right: calleeForms(call, source).map(({ pattern }) => `${pattern}(${[...free, '$_', '$$$'].join(', ')})`)[0],
    patterns,
  };
}
