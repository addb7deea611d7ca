// A value was wrapped. A call's result is taken to need that wherever it goes; an escape, or any other value, only there.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { calleeForms, labelOf, type PatternForm, quoted, shortCallee, toPatterns, valueForms } from '../forms.js';
import { type FixPattern, type Mistake, REACH } from '../mistake.js';
import { type FileNames, isDotted, isShared } from '../syntax/names.js';
import { type CallSite, callAround, callOf, isKind, isLiteral, isSame, keyOf, kindOf } from '../syntax/nodes.js';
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

export function wrapped(edit: Edit, file: FileNames): Mistake | undefined {
  const call = isReplacement(edit) ? callOf(edit.after, file.dialect) : undefined;
  const wrapper = call && wrapperOf(call, edit.before, file);
  if (!wrapper || isLiteral(edit.before, file.dialect)) return undefined;
  const site = wholeValue(edit, file);
  const producer = PROTECTS.test(wrapper.name) ? undefined : callOf(edit.before, file.dialect);
  const patterns = producer
    ? producerPatterns(producer.node, wrapper, file)
    : consumerPatterns(site.before, wrapper, file);
  const words = patterns[0]?.words;
  return words && { key: `wrap ${wrapper.label}`, ...words, site, patterns };
}

function wrapperOf(call: CallSite, value: Node, file: FileNames): Wrapper | undefined {
  const { name } = call;
  if (isSame(call.receiver, value)) return { name, label: `.${name}()`, around: (inner) => `${inner}.${name}($$$)` };
  if (call.receiver && !isDotted(call.receiver)) return undefined;
  const position = call.args.findIndex((arg) => isSame(arg, value));
  const callee = !call.receiver || isShared(call.receiver, file) ? call.callee : `$_.${name}`;
  const around = (inner: string): string => `${callee}(${'$_, '.repeat(position)}${inner}, $$$)`;
  return position === -1 ? undefined : { name, label: `${shortCallee(call, file)}()`, around };
}

/** The string that the wrapped value is built into, if it is. */
function wholeValue(pair: Pair, file: FileNames): Pair {
  const format = callAround(pair.before, file.dialect);
  const isFormatted =
    format &&
    FORMATS.test(format.name) &&
    (!format.receiver || isKind(format.receiver, file.dialect.strings) || format.name !== 'format');
  const outer = isFormatted ? above(pair, 2) : STRING_PARTS.test(kindOf(pair.before.parent())) && above(pair);
  return outer ? wholeValue(outer, file) : pair;
}

function producerPatterns(value: Node, wrapper: Wrapper, file: FileNames): FixPattern[] {
  const wrappedLater = { stopBy: 'end', has: { stopBy: 'end', pattern: wrapper.around('$NAME') } };
  const bare = {
    not: {
      inside: {
        stopBy: 'end',
        any: [{ pattern: wrapper.around('$_') }, { ...file.dialect.binding, precedes: wrappedLater }],
      },
    },
  };
  const label = labelOf(value, file);
  const words = {
    name: `${label} needs ${wrapper.label}`,
    title: `${quoted(label)} needs ${quoted(wrapper.label)}`,
    advice: `Pass what ${quoted(label)} gives through ${quoted(wrapper.label)} before you use it.`,
  };
  const isLoop = /^(?:for_\w+|range_clause)$/.test(kindOf(value.parent()));
  const place = isLoop ? { inside: { kind: kindOf(value.parent()) } } : {};
  const forms = valueForms(value, file).map((form) => ({ ...form, remedy: wrapper.around(form.pattern) }));
  return toPatterns(forms, { ...place, ...bare }).map((pattern) => ({ ...pattern, words, needsHabit: true }));
}

function consumerPatterns(value: Node, wrapper: Wrapper, file: FileNames): FixPattern[] {
  const destination = destinationOf(value, file);
  if (!destination) return [];
  const patterns = unwrappedInto(destination.name, destination.forms, wrapper, file);
  // A module that brings its own escape needs it for the first argument of its other functions too.
  const call = callAround(value, file.dialect);
  const module = call?.receiver?.text();
  const isOwnEscape = PROTECTS.test(wrapper.name) && wrapper.label === `${module}.${wrapper.name}()`;
  if (!isOwnEscape || !isSame(call?.args[0], value)) return patterns;
  const constraints = { FUNCTION: { not: { regex: PROTECTS.source } } };
  const family = { pattern: `${module}.$FUNCTION($VALUE, $$$)`, constraints, reach: REACH.family, isGuess: true };
  const all = [...patterns, ...unwrappedInto(`${module}.*()`, [family], wrapper, file)];
  return all.map((pattern) => ({ ...pattern, isSure: true }));
}

/** Where a value goes: into a call, under a key or onto a member. `name` is what a person would call that place. */
function destinationOf(node: Node, file: FileNames): { name: string; forms: PatternForm[] } | undefined {
  const { dialect } = file;
  const call = callAround(node, dialect);
  if (call) {
    const args = `(${'$_, '.repeat(call.args.findIndex((arg) => arg.id() === node.id()))}$VALUE, $$$)`;
    const forms = calleeForms(call, file).map((form) => ({ ...form, pattern: form.pattern + args }));
    return { name: `${shortCallee(call, file)}()`, forms };
  }
  const parent = isKind(node.parent(), ['literal_element', 'expression_list'])
    ? node.parent()?.parent()
    : node.parent();
  const key = keyOf(parent, dialect);
  const target = /assignment/.test(kindOf(parent)) ? parent?.field('left')?.text() : undefined;
  const member = /\.(\w+)$/.exec(target ?? '')?.[1];
  const lead = key ? /^[^:=]+[:=]\s?/.exec(parent?.text() ?? '')?.[0] : member && `$_.${member} = `;
  const name = key ?? member;
  if (!lead || !name || !parent?.text().endsWith(node.text())) return undefined;
  return { name, forms: [{ pattern: `${lead}$VALUE`, reach: REACH.anchor }] };
}

function unwrappedInto(consumer: string, forms: PatternForm[], wrapper: Wrapper, file: FileNames): FixPattern[] {
  const words = {
    name: `${wrapper.label} before ${consumer}`,
    title: `Apply ${quoted(wrapper.label)} to what goes into ${quoted(consumer)}`,
    advice: `Pass a value through ${quoted(wrapper.label)} before it goes into ${quoted(consumer)}.`,
  };
  const [right] = toPatterns(forms, { constraints: { VALUE: { regex: callRegex(wrapper) } } });
  return toPatterns(forms, rawValue(wrapper, file)).map((pattern) => ({ ...pattern, remedy: right?.code, words }));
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
        kind: 'identifier',
        not: { any: [{ regex: '^[A-Z0-9_]+$' }, { inside: { stopBy: 'end', follows: assigned } }] },
      },
    },
  };
}

function callRegex({ name }: Wrapper): string {
  return `\\b${escapeRegex(name)}\\(`;
}
