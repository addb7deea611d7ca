// An options object, a dictionary or a struct literal gained a key.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { type Candidate, type Lesson, REACH, type Words } from '../lesson.js';
import { calleeForms, quoted, shortCallee } from '../patterns.js';
import type { Source } from '../syntax/names.js';
import { callAround, isKind, keyOf, kindOf, partsOf } from '../syntax/nodes.js';
import { above, type Edit } from '../syntax/tree-diff.js';

/** More new keys than this are a feature. */
const MOST_ADDED = 2;
const SPREADS: Record<string, string> = { object: '|^\\.\\.\\.', dictionary: '|^\\*\\*' };

export function missingKey(edit: Edit, source: Source): Lesson | undefined {
  const { dialect } = source;
  const [entry] = edit.added;
  const key = keyOf(entry, dialect);
  if (!entry || !key || !isKind(edit.before, dialect.records)) return undefined;
  if (edit.removed.length > 0 || edit.added.length > MOST_ADDED) return undefined;
  const record = lacking(key, edit.before);
  const wordsFor = (owner: string): Words => ({
    name: `${owner} needs ${key}`,
    title: `${quoted(owner)} needs ${quoted(key)}`,
    advice: `Add ${quoted(key)} to ${quoted(owner)}, as in ${quoted(entry)}.`,
  });
  const site = above(edit, dialect.language === 'go' ? 1 : 2);
  const type = edit.before.parent()?.field('type')?.text();
  if (site && type && /^[\w.]+$/.test(type)) {
    const code = { pattern: `${type}{$$$}`, has: { ...record, has: { kind: kindOf(entry) } } };
    return {
      key: `key ${type} ${key}`,
      ...wordsFor(type),
      site,
      subject: key,
      candidates: [{ code, reach: REACH.anchor }],
    };
  }
  const call = callAround(edit.before, dialect);
  if (!site || !call) return undefined;
  const passedTo = (pattern: string): Rule => ({ inside: { inside: { pattern: `${pattern}($$$)` } } });
  const [callee] = calleeForms(call, source);
  const candidates: Candidate[] = callee
    ? [{ code: { ...record, ...passedTo(callee.pattern) }, reach: REACH.narrow }]
    : [];
  const sibling = siblingOf(entry, edit.before, source);
  if (sibling) {
    const beside = { has: { regex: keyRegex(sibling, edit.before) }, inside: { kind: kindOf(call.list) } };
    const words = {
      name: `pass ${key} with ${sibling}`,
      title: `Pass ${quoted(key)} along with ${quoted(sibling)}`,
      advice: `Options that carry ${quoted(sibling)} need ${quoted(key)} too, as in ${quoted(entry)}.`,
    };
    // Among many keys, one edit does not show which of them the new one belongs with.
    const guess = partsOf(edit.before).length > 2;
    candidates.push({ code: { ...record, ...beside }, reach: REACH.anchor, words, guess });
  }
  return { key: `key ${key}`, ...wordsFor(`${shortCallee(call, source)}()`), site, subject: call.name, candidates };
}

/** A record like `record` that surely has no `key`: a spread might bring one. */
export function lacking(key: string, record: Node): Rule {
  return { kind: kindOf(record), not: { has: { regex: keyRegex(key, record) + (SPREADS[kindOf(record)] ?? '') } } };
}

function keyRegex(key: string, record: Node): string {
  return `^${kindOf(record) === 'literal_value' ? '' : `["']?`}${escapeRegex(key)}\\b`;
}

/** The old key whose value comes from the same place as the new one's, or else its neighbour. */
function siblingOf(entry: Node, record: Node, { dialect }: Source): string | undefined {
  const originOf = (node: Node): string | undefined => /:\s*([\w$]+)\./.exec(node.text())?.[1];
  const old = partsOf(record);
  const alike = originOf(entry) && old.findLast((other) => originOf(other) === originOf(entry));
  const neighbour = [...entry.prevAll(), ...entry.nextAll()].find((other) => keyOf(other, dialect));
  return keyOf(alike || neighbour, dialect);
}
