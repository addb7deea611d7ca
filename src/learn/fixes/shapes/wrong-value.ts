// The wrong member, constant or setting was used. It often has good uses too, so its place is part of the rule.

import { distance } from 'fastest-levenshtein';
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import {
  callForms,
  destinationOf,
  inContext,
  isAnchorValue,
  ownedForms,
  type PatternForm,
  quoted,
  shortCallee,
  toCode,
} from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { type FileNames, isShared } from '../syntax/names.js';
import {
  callAround,
  callOf,
  isLiteral,
  isSame,
  isString,
  keyOf,
  memberOf,
  partsOf,
  subscriptOf,
} from '../syntax/nodes.js';
import { above, type Edit, isReplacement, type Pair } from '../syntax/tree-diff.js';

export function wrongMember(edit: Edit, source: FileNames): Mistake | undefined {
  const { dialect } = source;
  const site = isReplacement(edit) ? above(edit) : undefined;
  const [old, now] = [memberOf(site?.before, dialect), memberOf(site?.after, dialect)];
  if (!site || !old || !now || old.name !== edit.before.text() || !isSame(old.object, now.object)) return undefined;
  const forms = ownedForms(old.object, `.${old.name}`, source);
  const next = memberOf(site.before.parent(), dialect);
  const chained = next ? [{ pattern: `$OBJ.${old.name}.${next.name}`, reach: REACH.narrow + 0.4 }] : [];
  const right = ownedForms(now.object, `.${now.name}`, source)[0]?.pattern;
  return { ...replacing(site, old.name, now.name, [...forms, ...chained], source), subject: old.name, right };
}

export function wrongConstant(edit: Edit, source: FileNames): Mistake | undefined {
  const { before, after } = edit;
  const isValue = (node: Node): boolean => isAnchorValue(node, source) || (isLiteral(node) && !isString(node));
  if (!isReplacement(edit) || !isValue(before) || !isValue(after)) return undefined;
  const [from, to] = [before.text(), after.text()];
  const lookup = subscriptOf(before.parent(), source.dialect);
  const site = above(edit);
  if (site && lookup && isString(before))
    return replacing(site, from, to, ownedForms(lookup.object, `[${from}]`, source), source);
  // A number is tuned more often than it is wrong.
  if (/^\d/.test(from) && /^\d/.test(to)) return undefined;
  const form = { pattern: from, reach: REACH.anchor };
  if (isShared(before, source) || isMisspelt(from, to))
    return { ...replacing(edit, from, to, [form], source), subject: from };
  const destination = destinationOf(before, source);
  if (!destination) return undefined;
  return {
    key: `value ${destination.name} ${from} ${to}`,
    name: `${destination.name} ${to} not ${from}`,
    title: `Give ${quoted(destination.name)} ${quoted(to)}, not ${quoted(from)}`,
    advice: `Pass ${quoted(to)} instead of ${quoted(from)} to ${quoted(destination.name)}.`,
    site: edit,
    oneOff: true,
    right: destination.forms(to)[0]?.pattern,
    patterns: destination.forms(from).map((each) => ({ ...each, code: toCode(each) })),
  };
}

/** A fixed setting, such as `verify=False`, was taken out of a call. */
export function harmfulSetting(edit: Edit, source: FileNames): Mistake | undefined {
  const { dialect } = source;
  const [entry, second] = edit.removed;
  const key = keyOf(entry, dialect);
  const value = entry && partsOf(entry)[1];
  const call = callOf(edit.before.parent(), dialect) ?? callAround(edit.before, dialect);
  if (!entry || second || edit.added.length > 0 || !key || !value || !isLiteral(value) || !call) return undefined;
  const callee = shortCallee(call, source);
  const setting = { has: { stopBy: 'end', regex: `^${escapeRegex(key)}\\s*[:=]\\s*${escapeRegex(value.text())}$` } };
  return {
    key: `setting ${callee} ${key}`,
    name: `no ${key} in ${callee}`,
    title: `Do not pass ${quoted(entry)} to ${quoted(`${callee}()`)}`,
    advice: `Leave ${quoted(entry)} out.`,
    site: edit,
    subject: call.name,
    oneOff: true,
    patterns: callForms(call, source).map((form) => ({ ...form, code: toCode(form, setting) })),
  };
}

function replacing(site: Pair, from: string, to: string, forms: PatternForm[], source: FileNames): Mistake {
  const placed = forms.slice(0, 1).flatMap((form) => inContext(form, site.before, source));
  const destination = destinationOf(site.before, source);
  // A misspelling is wrong everywhere. Another name may be wrong only for this consumer.
  const needsPlace = destination !== undefined && placed.length > 0 && !isMisspelt(from, to);
  const words = {
    name: `use ${to} not ${from}`,
    title: `Use ${quoted(to)}, not ${quoted(from)}`,
    advice: `Use ${quoted(to)} instead of ${quoted(from)}.`,
  };
  const placedWords = destination && { ...words, title: `${words.title}, for ${quoted(destination.name)}` };
  return {
    key: `name ${from} ${to}`,
    ...words,
    site,
    replacesName: true,
    oneOff: !isMisspelt(from, to),
    patterns: [
      ...forms.map((form) => ({ ...form, code: toCode(form), guess: form.guess || needsPlace })),
      ...placed.map((form) => ({ ...form, code: toCode(form), words: placedWords })),
    ],
  };
}

function isMisspelt(from: string, to: string): boolean {
  return from.length > 4 && distance(from, to) <= 2 && from.replace(/\d+|s\b/g, '') !== to.replace(/\d+|s\b/g, '');
}
