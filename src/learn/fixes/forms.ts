// Turns real code into patterns: the anchor is kept, and receivers and arguments become metavariables.
import { oneLine, truncate } from '../../syntax/text.js';
import type { Node } from '../../syntax/tree/parser.js';
import type { Rule } from '../../syntax/tree/query.js';
import { type FixPattern, REACH } from './mistake.js';
import { type FileNames, isConstantName, isLocal, isShared, isTellingName, wordsIn } from './syntax/names.js';
import { type CallSite, callOf, isKind, isLiteral, memberOf, subscriptOf } from './syntax/nodes.js';

/** The text of a pattern, or of its start, with what its metavariables must be. */
export interface PatternForm extends Omit<FixPattern, 'code'> {
  pattern: string;
  constraints?: Record<string, Rule>;
}

/** A longer literal is data, and no name. */
const LONGEST_ANCHOR = 40;
const QUOTED_CHARS = 80;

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

/** `rest` on a module or a class as it is, and otherwise on any object. */
export function ownedForm(object: Node, rest: string, file: FileNames): PatternForm {
  const owner = isShared(object, file) ? object.text() : '$OBJ';
  // A constant such as `LOGGER` is an object like any other, though its name is kept.
  const isObject = owner === '$OBJ' || isConstantName(owner);
  const isVague = isObject && wordsIn(rest).length === 1 && rest.startsWith('.');
  return { pattern: owner + rest, reach: REACH.anchor, isVague };
}

/** What is called. A local variable that holds a function has no form. */
export function calleeForms(call: CallSite, file: FileNames): PatternForm[] {
  if (call.receiver && !call.callee.startsWith('new ')) return [ownedForm(call.receiver, `.${call.name}`, file)];
  return isLocal(call.name, call.node, file.dialect) ? [] : [{ pattern: call.callee, reach: REACH.anchor }];
}

/** The whole call: with any arguments, and with its first as it is, when that is a name. */
export function callForms(call: CallSite, file: FileNames): PatternForm[] {
  const [first] = call.args;
  const key = first && (isAnchorValue(first, file) || isTellingName(first.text())) ? first.text() : undefined;
  return calleeForms(call, file).flatMap((form) => [
    { ...form, pattern: `${form.pattern}($$$)` },
    ...(key ? [{ pattern: `${form.pattern}(${key}, $$$)`, reach: REACH.placed }] : []),
  ]);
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
  if (member) return [ownedForm(member.object, `.${member.name}`, file)];
  const lookup = subscriptOf(node, dialect);
  return lookup && isAnchorValue(lookup.key, file) ? [ownedForm(lookup.object, `[${lookup.key.text()}]`, file)] : [];
}

/** A short string that is a name and not a sentence, or a constant. */
export function isAnchorValue(node: Node, file: FileNames): boolean {
  const text = node.text();
  if (text.length > LONGEST_ANCHOR || /\s/.test(text)) return false;
  return isKind(node, file.dialect.strings)
    ? isLiteral(node, file.dialect) && /[A-Za-z]/.test(text)
    : isShared(node, file);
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
