// An options object, a dictionary or a struct literal gained a key.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { anyOf, quoted } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import type { FileNames } from '../syntax/names.js';
import { callAround, isKind, keyOf, kindOf, partsOf } from '../syntax/nodes.js';
import { above, type Edit } from '../syntax/tree-diff.js';

/** More new keys than this are a feature. */
const MOST_ADDED = 2;
/** Among more keys than this, one edit does not show which of them the new one belongs with. */
const FEW_KEYS = 3;
const SPREADS: Record<string, string> = { object: '|^\\.\\.\\.', dictionary: '|^\\*\\*' };

export function missingKey(edit: Edit, file: FileNames): Mistake | undefined {
  const { dialect } = file;
  const [entry] = edit.added;
  const key = keyOf(entry, dialect);
  if (!entry || !key || !isKind(edit.before, dialect.records)) return undefined;
  if (edit.removed.length > 0 || edit.added.length > MOST_ADDED) return undefined;
  const literal = above(edit);
  const type = literal?.before.field('type')?.text();
  if (literal && type && kindOf(edit.before) === 'literal_value') {
    const code = { pattern: `${type}{$$$}`, has: { ...lacking(key, edit.before), has: { kind: kindOf(entry) } } };
    const patterns = /^[\w.]+$/.test(type)
      ? [{ code, reach: REACH.anchor, remedy: code.pattern, needsHabit: true }]
      : [];
    return {
      key: `key ${type} ${key}`,
      name: `${type} needs ${key}`,
      title: `${quoted(type)} needs ${quoted(key)}`,
      advice: `Add ${quoted(key)} to ${quoted(type)}, as in ${quoted(entry)}.`,
      site: literal,
      subject: key,
      patterns,
    };
  }
  return besideSibling(key, entry, edit, file);
}

/** Matches the old key that calls for the new one, in any record that lacks it. */
function besideSibling(key: string, entry: Node, site: Edit, file: FileNames): Mistake | undefined {
  const record = site.before;
  const sibling = siblingOf(entry, record, file);
  const call = callAround(record, file.dialect);
  // An object that is not passed on is more often a table that gained a row.
  if (!sibling || !call) return undefined;
  const code = {
    ...anyOf(file.dialect.entries.filter((kind) => kind !== 'keyword_argument').map((kind) => ({ kind }))),
    regex: keyRegex(sibling, record),
    inside: { ...lacking(key, record), inside: { kind: kindOf(record.parent()) } },
  };
  return {
    key: `key ${key} ${sibling}`,
    name: `pass ${key} with ${sibling}`,
    title: `Pass ${quoted(key)} along with ${quoted(sibling)}`,
    advice: `Options that carry ${quoted(sibling)} need ${quoted(key)} too, as in ${quoted(entry)}.`,
    site,
    subject: call.name,
    remedy: { ...code, inside: { has: { regex: keyRegex(key, record) } } },
    patterns: [{ code, reach: REACH.anchor, isGuess: partsOf(record).length > FEW_KEYS }],
  };
}

/** A record like `record` that surely has no `key`: a spread might bring one. */
function lacking(key: string, record: Node): Rule {
  return { kind: kindOf(record), not: { has: { regex: keyRegex(key, record) + (SPREADS[kindOf(record)] ?? '') } } };
}

function keyRegex(key: string, record: Node): string {
  return `^${kindOf(record) === 'literal_value' ? '' : `["']?`}${escapeRegex(key)}\\b`;
}

/** The old key whose value comes from the same place as the new one's, or else its neighbour. */
function siblingOf(entry: Node, record: Node, { dialect }: FileNames): string | undefined {
  const originOf = (node: Node): string | undefined => /:\s*([\w$]+)\./.exec(node.text())?.[1];
  const old = partsOf(record);
  const alike = originOf(entry) && old.findLast((other) => originOf(other) === originOf(entry));
  const neighbour = [...entry.prevAll(), ...entry.nextAll()].find((other) => keyOf(other, dialect));
  return keyOf(alike || neighbour, dialect);
}
