// Turns real code into patterns: the anchor is kept, and receivers and arguments become metavariables.
import { escapeRegex, oneLine, truncate } from '../../syntax/text.js';
import type { Node } from '../../syntax/tree/parser.js';
import type { Rule } from '../../syntax/tree/query.js';
import { type FixPattern, REACH } from './mistake.js';
import { type FileNames, isLocal, isShared, isTellingName, lastName, wordsIn } from './syntax/names.js';
import {
  binaryOf,
  type CallSite,
  callAround,
  callOf,
  isKind,
  isLiteral,
  keyOf,
  memberOf,
  subscriptOf,
} from './syntax/nodes.js';

/** The text of a pattern, or of its start, with what its metavariables must be. */
export interface PatternForm extends Pick<FixPattern, 'reach' | 'isGuess' | 'isVague'> {
  pattern: string;
  constraints?: Record<string, Rule>;
}

/** A longer literal is data, and no name. */
const LONGEST_ANCHOR = 40;
const QUOTED_CHARS = 80;
/** Arithmetic whose operands may stand in either order. */
const EITHER_WAY = /^[*+]$/;

/** Each form with `more` conditions, as the plainest code that says so. */
export function toPatterns(forms: readonly PatternForm[], more: Rule = {}): FixPattern[] {
  return forms.map(({ pattern, constraints, ...facts }) => {
    const all = { ...constraints, ...(more.constraints as Rule | undefined) };
    const rule = { pattern, ...more, ...(Object.keys(all).length > 0 && { constraints: all }) };
    return { code: Object.keys(rule).length === 1 ? pattern : rule, ...facts };
  });
}

export function anyOf(rules: Rule[]): Rule {
  return rules.length === 1 && rules[0] ? rules[0] : { any: rules };
}

/** `$OBJ` followed by `rest`, for any object and for one that is named like `object`. */
export function ownedForms(object: Node, rest: string, file: FileNames): PatternForm[] {
  const free = { pattern: `$OBJ${rest}`, reach: REACH.anchor };
  if (isShared(object, file)) return [{ ...free, pattern: object.text() + rest }];
  const anyObject = { ...free, isVague: wordsIn(rest).length === 1 && rest.startsWith('.') };
  const name = lastName(object);
  if (!name || /^(?:this|self)$/.test(name)) return [anyObject];
  return [anyObject, { ...free, reach: REACH.named, constraints: { OBJ: { regex: `(^|\\.)${escapeRegex(name)}$` } } }];
}

/** The ways to name what is called. A local variable that holds a function has none. */
export function calleeForms(call: CallSite, file: FileNames): PatternForm[] {
  if (call.receiver && !call.callee.startsWith('new ')) return ownedForms(call.receiver, `.${call.name}`, file);
  return isLocal(call.name, call.node, file.dialect) ? [] : [{ pattern: call.callee, reach: REACH.anchor }];
}

/** The whole call: with any arguments, and with its first as it is, when that is a name. */
export function callForms(call: CallSite, file: FileNames): PatternForm[] {
  const [first] = call.args;
  const key = first && (isAnchorValue(first, file) || isTellingName(first.text())) ? first.text() : undefined;
  return calleeForms(call, file).flatMap((form) => [
    { ...form, pattern: `${form.pattern}($$$)` },
    ...(key ? [{ ...form, pattern: `${form.pattern}(${key}, $$$)`, ...narrowed(form) }] : []),
  ]);
}

/** What changes for a form once it keeps one more thing. */
function narrowed({ reach }: PatternForm): Pick<PatternForm, 'reach' | 'isVague'> {
  return { reach: reach - (REACH.anchor - REACH.placed), isVague: false };
}

/** A call, a member or a lookup by a fixed key. Anything else has no anchor. */
export function valueForms(node: Node, file: FileNames): PatternForm[] {
  const { dialect } = file;
  const call = callOf(node, dialect);
  if (call) {
    const forms = callForms(call, file);
    // A lookup is about its key.
    const isLookup = /^get$/i.test(call.name) && call.args[0] && isAnchorValue(call.args[0], file);
    return isLookup ? forms.filter(({ pattern }) => !pattern.endsWith('($$$)')) : forms;
  }
  const member = memberOf(node, dialect);
  if (member) return ownedForms(member.object, `.${member.name}`, file);
  const lookup = subscriptOf(node, dialect);
  return lookup && isAnchorValue(lookup.key, file) ? ownedForms(lookup.object, `[${lookup.key.text()}]`, file) : [];
}

/** A short string that is a name and not a sentence, or a constant. */
export function isAnchorValue(node: Node, file: FileNames): boolean {
  const text = node.text();
  if (text.length > LONGEST_ANCHOR || /\s/.test(text)) return false;
  return isKind(node, file.dialect.strings)
    ? isLiteral(node, file.dialect) && /[A-Za-z]/.test(text)
    : isShared(node, file);
}

/** Where a value goes: into a call, under a key or onto a member. `name` is what a person would call that place. */
export interface Destination {
  name: string;
  /** Patterns for the place, with `value` in it. */
  forms(value: string): PatternForm[];
}

export function destinationOf(node: Node, file: FileNames): Destination | undefined {
  const { dialect } = file;
  const call = callAround(node, dialect);
  if (call) {
    const skipped = '$_, '.repeat(call.args.findIndex((arg) => arg.id() === node.id()));
    const forms = (value: string): PatternForm[] =>
      calleeForms(call, file).map((form) => ({
        ...form,
        pattern: `${form.pattern}(${skipped}${value}, $$$)`.replace(/^\$OBJ/, value.includes('$OBJ') ? '$$_' : '$$OBJ'),
        constraints: value.includes('$OBJ') ? undefined : form.constraints,
      }));
    return { name: `${shortCallee(call, file)}()`, forms };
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

/** The widest of `forms` with what stands around `node`: for a construct that has good uses elsewhere. */
export function placedPatterns([form]: PatternForm[], node: Node, file: FileNames): FixPattern[] {
  const [first, ...others] = form ? surroundings(form.pattern, node, file) : [];
  if (!form || !first) return [];
  const code = others.length > 0 ? { any: [first, ...others].map((pattern) => ({ pattern })) } : first;
  return [{ code, isGuess: form.isGuess, ...narrowed(form) }];
}

/** `value` as an operand, as the owner of a member, or on its way to a destination. */
function surroundings(value: string, node: Node, file: FileNames): string[] {
  const { operator = '' } = binaryOf(node.parent(), file.dialect) ?? {};
  if (EITHER_WAY.test(operator)) return [`${value} ${operator} $_`, `$_ ${operator} ${value}`];
  const member = memberOf(node.parent(), file.dialect);
  if (member) return [`${value}.${member.name}`];
  const [place] = destinationOf(node, file)?.forms(value) ?? [];
  return place ? [place.pattern] : [];
}

/** `os.path.join` for a module's function, and `save` for a method. */
export function shortCallee(call: CallSite, file: FileNames): string {
  return !call.receiver || isShared(call.receiver, file) ? oneLine(call.callee) : call.name;
}

/** `code` for a sentence. */
export function quoted(code: Node | string): string {
  const text = truncate(oneLine(typeof code === 'string' ? code : code.text()), QUOTED_CHARS);
  return `\`${text.replaceAll('`', "'")}\``;
}

/** How a sentence names a call, a member or a lookup, whoever owns it. */
export function labelOf(node: Node, file: FileNames): string {
  const [form] = valueForms(node, file);
  if (!form) return oneLine(node.text());
  return form.pattern.replace(/^\$OBJ\.?/, '').replace(/(?:, )?\$\$\$/, '');
}
