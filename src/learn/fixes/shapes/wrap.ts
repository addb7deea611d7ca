// A value was wrapped. One edit does not say whether its consumer needs that or its producer does, so both are tried.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { destinationOf, inContext, labelOf, quoted, shortCallee, toCode, valueForms } from '../forms.js';
import { type FixPattern, type Mistake, REACH } from '../mistake.js';
import { type FileNames, isShared } from '../syntax/names.js';
import { type CallSite, callAround, callOf, isLiteral, isSame, isString, kindOf } from '../syntax/nodes.js';
import { above, type Edit, isReplacement, type Pair } from '../syntax/tree-diff.js';

/** What a value passes through on its way into a string. */
const STRING_PARTS =
  /^(?:binary_(?:operator|expression)|parenthesized_expression|interpolation|template_\w+|string|tuple)$/;
const FORMATS = /^(?:format|Sprintf)$/;
/** These prepare a value for one consumer. */
const PROTECTS = /escape|quote|saniti[sz]e|encode/i;

interface Wrapper {
  name: string;
  label: string;
  /** A pattern for it around `value`. */
  around(value: string): string;
}

export function wrapped(edit: Edit, source: FileNames): Mistake | undefined {
  const call = isReplacement(edit) ? callOf(edit.after, source.dialect) : undefined;
  const wrapper = call && wrapperOf(call, edit.before, source);
  if (!wrapper || isLiteral(edit.before)) return undefined;
  const site = wholeValue(edit, source);
  const producers = producerPatterns(edit.before, wrapper, source);
  const consumers = consumerPatterns(site.before, wrapper, source);
  const favoursConsumer = PROTECTS.test(wrapper.name) || !callOf(edit.before, source.dialect);
  const demoted = (favoursConsumer ? producers : consumers).map((each) => ({ ...each, reach: each.reach - 1.1 }));
  const patterns = [...(favoursConsumer ? consumers : producers), ...demoted];
  const words = patterns[0]?.words;
  return words && { key: `wrap ${wrapper.label}`, ...words, site, patterns };
}

function wrapperOf(call: CallSite, value: Node, source: FileNames): Wrapper | undefined {
  const { name } = call;
  if (isSame(call.receiver, value)) return { name, label: `.${name}()`, around: (inner) => `${inner}.${name}($$$)` };
  const position = call.args.findIndex((arg) => isSame(arg, value));
  const callee = !call.receiver || isShared(call.receiver, source) ? call.callee : `$_.${name}`;
  const around = (inner: string): string => `${callee}(${'$_, '.repeat(position)}${inner}, $$$)`;
  return position === -1 ? undefined : { name, label: `${shortCallee(call, source)}()`, around };
}

/** The string that the wrapped value is built into, if it is. */
function wholeValue(pair: Pair, source: FileNames): Pair {
  const format = callAround(pair.before, source.dialect);
  const isFormatted =
    format && FORMATS.test(format.name) && (!format.receiver || isString(format.receiver) || format.name !== 'format');
  const outer = isFormatted ? above(pair, 2) : STRING_PARTS.test(kindOf(pair.before.parent())) && above(pair);
  return outer ? wholeValue(outer, source) : pair;
}

function producerPatterns(value: Node, wrapper: Wrapper, source: FileNames): FixPattern[] {
  const wrappedLater = { stopBy: 'end', has: { stopBy: 'end', pattern: wrapper.around('$NAME') } };
  const bare = {
    not: {
      inside: {
        stopBy: 'end',
        any: [{ pattern: wrapper.around('$_') }, { ...source.dialect.binding, precedes: wrappedLater }],
      },
    },
  };
  const label = labelOf(value, source);
  const words = {
    name: `${label} needs ${wrapper.label}`,
    title: `${quoted(label)} needs ${quoted(wrapper.label)}`,
    advice: `Pass what ${quoted(label)} gives through ${quoted(wrapper.label)} before you use it.`,
  };
  const forms = valueForms(value, source);
  const isLoop = /^(?:for_\w+|range_clause)$/.test(kindOf(value.parent()));
  const place = isLoop ? { inside: { kind: kindOf(value.parent()) } } : {};
  const placed = forms.slice(0, 1).flatMap((form) => inContext(form, value, source));
  return [
    ...forms.map((form) => ({
      ...form,
      code: toCode(form, { ...place, ...bare }),
      right: wrapper.around(form.pattern),
      words,
    })),
    ...placed.map((form) => ({ ...form, code: toCode(form), reach: form.reach - 1, words })),
  ];
}

function consumerPatterns(value: Node, wrapper: Wrapper, source: FileNames): FixPattern[] {
  const destination = destinationOf(value, source);
  if (!destination) return [];
  const wordsFor = (consumer: string): FixPattern['words'] => ({
    name: `${wrapper.label} before ${consumer}`,
    title: `Apply ${quoted(wrapper.label)} to what goes into ${quoted(consumer)}`,
    advice: `Pass a value through ${quoted(wrapper.label)} before it goes into ${quoted(consumer)}.`,
  });
  const raw = rawValue(wrapper, source);
  const forms = destination.forms('$VALUE');
  const patterns: FixPattern[] = forms.map((form) => ({
    ...form,
    code: toCode(form, raw),
    right: toCode(form, { constraints: { VALUE: { regex: callRegex(wrapper) } } }),
    words: wordsFor(destination.name),
  }));
  // `re.escape` serves all of `re`.
  const module = /^\w+\./.exec(wrapper.label)?.[0];
  const [first] = forms;
  if (!module || !first?.pattern.startsWith(module) || !PROTECTS.test(wrapper.name)) return patterns;
  const siblings = {
    pattern: first.pattern.replace(/\.\w+/, '.$$FUNCTION'),
    constraints: { FUNCTION: { not: { regex: `^${wrapper.name}$` } } },
  };
  return [
    ...patterns,
    { code: toCode(siblings, raw), reach: REACH.family, guess: true, words: wordsFor(`${module}*()`) },
  ];
}

/** `$VALUE` holds a variable that is no constant, and was not wrapped here or where it was assigned. */
function rawValue(wrapper: Wrapper, { dialect }: FileNames): Rule {
  const call = callRegex(wrapper);
  const assigned = { stopBy: 'end', ...dialect.binding, regex: `${call}|= r?["'][^"']*["'];?$` };
  return {
    constraints: {
      VALUE: { not: { regex: call }, any: [{ matches: 'variable' }, { has: { stopBy: 'end', matches: 'variable' } }] },
    },
    utils: {
      variable: {
        pattern: '$NAME',
        any: [{ kind: 'identifier' }, ...(dialect.member === 'member_expression' ? [{ kind: 'this' }] : [])],
        not: { any: [{ regex: '^[A-Z0-9_]+$' }, { inside: { stopBy: 'end', follows: assigned } }] },
      },
    },
  };
}

function callRegex({ name }: Wrapper): string {
  return `\\b${escapeRegex(name)}\\(`;
}
