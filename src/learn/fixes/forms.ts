// Turns real code into patterns: anchors are kept, and receivers and arguments are freed.
import { escapeRegex, oneLine, truncate } from '../../syntax/text.js';
import type { Node } from '../../syntax/tree/parser.js';
import type { Rule } from '../../syntax/tree/query.js';
import { type Code, REACH } from './mistake.js';
import { type FileNames, isLocal, isShared, lastName, wordsIn } from './syntax/names.js';
import {
  binaryOf,
  type CallSite,
  callAround,
  callOf,
  isKind,
  isLiteral,
  isString,
  keyOf,
  memberOf,
  subscriptOf,
} from './syntax/nodes.js';

/** A pattern, or the start of one, with what its metavariables must be. */
export interface PatternForm {
  pattern: string;
  /** The same with its operands swapped. */
  mirrored?: string;
  reach: number;
  guess?: boolean;
  placed?: boolean;
  constraints?: Record<string, Rule>;
}

const LONGEST_KEPT = 40;
const EITHER_WAY = /^(?:[*+]|[=!]==?)$/;

/** A form with more to it, as the plainest code that says so. */
export function toCode({ pattern, mirrored, constraints }: Omit<PatternForm, 'reach'>, more: Rule = {}): Code {
  const all = { ...constraints, ...(more.constraints as Rule | undefined) };
  const shape = mirrored ? { any: [{ pattern }, { pattern: mirrored }] } : { pattern };
  const rule = { ...shape, ...more, ...(Object.keys(all).length > 0 ? { constraints: all } : {}) };
  return Object.keys(rule).length === 1 && !mirrored ? pattern : rule;
}

export function anyOf(rules: Rule[]): Rule {
  return rules.length === 1 && rules[0] ? rules[0] : { any: rules };
}

/** `$OBJ` followed by `rest`, for any object and for one that is named like `object`. */
export function ownedForms(object: Node, rest: string, source: FileNames): PatternForm[] {
  const free = { pattern: `$OBJ${rest}`, reach: REACH.anchor };
  if (isShared(object, source)) {
    const kept = { pattern: object.text() + rest, reach: REACH.anchor };
    // An imported object may be reached by other names, as a module or a class is not.
    const mayBeInstance = !source.dialect.isWellKnown(object.text().split('.')[0] ?? '') && wordsIn(rest).length > 1;
    return mayBeInstance ? [kept, { ...free, reach: REACH.family, guess: true }] : [kept];
  }
  const name = lastName(object);
  if (!name || /^(?:this|self)$/.test(name)) return [free];
  return [free, { ...free, reach: REACH.narrow, constraints: { OBJ: { regex: `(^|\\.)${escapeRegex(name)}$` } } }];
}

/** The ways to name what is called. A local variable that holds a function has none. */
export function calleeForms(call: CallSite, source: FileNames): PatternForm[] {
  if (call.receiver && !call.callee.startsWith('new ')) return ownedForms(call.receiver, `.${call.name}`, source);
  return isLocal(call.name, call.node, source.dialect) ? [] : [{ pattern: call.callee, reach: REACH.anchor }];
}

/** The whole call with any arguments, and with the first as it is. */
export function callForms(call: CallSite, source: FileNames): PatternForm[] {
  const [first] = call.args;
  const text = first?.text() ?? '';
  const isKey = first !== undefined && isAnchorValue(first, source);
  const isName = /^\w{4,}$/.test(text);
  return calleeForms(call, source).flatMap((form) => {
    const placed = form.reach >= REACH.anchor && (isKey || wordsIn(text).length > 1);
    const kept = { ...form, pattern: `${form.pattern}(${text}, $$$)`, reach: form.reach - (isKey ? 0.5 : 1.2), placed };
    return [{ ...form, pattern: `${form.pattern}($$$)` }, ...(isKey || isName ? [kept] : [])];
  });
}

/** A call, a member or a lookup by a fixed key. Anything else has no anchor. */
export function valueForms(node: Node, source: FileNames): PatternForm[] {
  const { dialect } = source;
  const call = callOf(node, dialect);
  if (call) {
    const forms = callForms(call, source);
    // A lookup is about its key.
    const isLookup = /^get$/i.test(call.name) && call.args[0] && isAnchorValue(call.args[0], source);
    return isLookup ? forms.filter(({ pattern }) => !pattern.endsWith('($$$)')) : forms;
  }
  const member = memberOf(node, dialect);
  if (member) return ownedForms(member.object, `.${member.name}`, source);
  const lookup = subscriptOf(node, dialect);
  if (!lookup || !(isLiteral(lookup.key) || isAnchorValue(lookup.key, source))) return [];
  const index = `[${lookup.key.text()}]`;
  if (isAnchorValue(lookup.key, source)) return ownedForms(lookup.object, index, source);
  return valueForms(lookup.object, source).map((form) => ({ ...form, pattern: form.pattern + index }));
}

/** A short string that is a name and not a sentence, or a constant. */
export function isAnchorValue(node: Node, source: FileNames): boolean {
  const text = node.text();
  if (text.length > LONGEST_KEPT || /\s/.test(text)) return false;
  return isString(node) ? isLiteral(node) && /[A-Za-z]/.test(text) : isShared(node, source);
}

/** Where a value goes: into a call, under a key or onto a member. `name` is what a person would call that place. */
export interface Destination {
  name: string;
  /** Patterns for the place, with `value` in it. */
  forms(value: string): PatternForm[];
}

export function destinationOf(node: Node, source: FileNames): Destination | undefined {
  const { dialect } = source;
  const call = callAround(node, dialect);
  if (call) {
    const skipped = '$_, '.repeat(call.args.findIndex((arg) => arg.id() === node.id()));
    const forms = (value: string): PatternForm[] =>
      calleeForms(call, source).map((form) => ({
        ...form,
        pattern: `${form.pattern}(${skipped}${value}, $$$)`.replace(/^\$OBJ/, value.includes('$OBJ') ? '$$_' : '$$OBJ'),
        constraints: value.includes('$OBJ') ? undefined : form.constraints,
      }));
    return { name: `${shortCallee(call, source)}()`, forms };
  }
  const parent = isKind(node.parent(), ['literal_element', 'expression_list'])
    ? node.parent()?.parent()
    : node.parent();
  const key = keyOf(parent, dialect);
  const target = /assignment/.test(String(parent?.kind())) ? parent?.field('left')?.text() : undefined;
  const member = /\.(\w+)$/.exec(target ?? '')?.[1];
  const lead = key ? /^[^:=]+[:=]\s?/.exec(parent?.text() ?? '')?.[0] : member && `$_.${member} = `;
  const name = key ?? member;
  if (!lead || !name || !parent?.text().endsWith(node.text())) return undefined;
  return { name, forms: (value) => [{ pattern: lead + value, reach: REACH.anchor }] };
}

/** `form` in the place where `node` stands: for a construct that has good uses elsewhere. */
export function inContext(form: PatternForm, node: Node, source: FileNames): PatternForm[] {
  const reach = form.reach - 0.6;
  const binary = binaryOf(node.parent(), source.dialect);
  if (binary && !/^(?:&&|\|\||and|or)$/.test(binary.operator)) {
    const [onLeft, onRight] = [`${form.pattern} ${binary.operator} $_`, `$_ ${binary.operator} ${form.pattern}`];
    const [pattern, mirrored] = binary.left.id() === node.id() ? [onLeft, onRight] : [onRight, onLeft];
    return [{ ...form, pattern, reach, placed: true, ...(EITHER_WAY.test(binary.operator) ? { mirrored } : {}) }];
  }
  const places = destinationOf(node, source)?.forms(form.pattern) ?? [];
  return places.slice(0, 1).map(({ pattern }) => ({ ...form, pattern, reach, placed: true }));
}

/** `os.path.join` for a module's function, and `save` for a method. */
export function shortCallee(call: CallSite, source: FileNames): string {
  return !call.receiver || isShared(call.receiver, source) ? oneLine(call.callee) : call.name;
}

/** `code` for a sentence. */
export function quoted(code: Node | string): string {
  const text = truncate(oneLine(typeof code === 'string' ? code : code.text()), 80);
  return `\`${text.replaceAll('`', "'")}\``;
}

/** How a sentence names a call, a member or a lookup, whoever owns it. */
export function labelOf(node: Node, source: FileNames): string {
  const [form] = valueForms(node, source);
  if (!form) return oneLine(node.text());
  return form.pattern.replace(/^\$OBJ\.?/, '').replace(/(?:, )?\$\$\$/, '');
}
