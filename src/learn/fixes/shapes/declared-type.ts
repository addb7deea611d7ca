// A field was declared with the wrong type. Type annotations, which change nothing that runs, are a type checker's matter.
import { escapeRegex } from '../../../syntax/text.js';
import { quoted } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { kindOf } from '../syntax/nodes.js';
import { above, type Edit } from '../syntax/tree-diff.js';

export function declaredType(edit: Edit): Mistake | undefined {
  const [site, kind] = [above(edit), 'field_declaration'];
  if (!site || kindOf(site.before) !== kind || site.before.field('type')?.id() !== edit.before.id()) return undefined;
  const field = site.before.field('name') ? 'name' : 'declarator';
  const [name, newName] = [site.before, site.after].map((node) => /^\w{3,}/.exec(node.field(field)?.text() ?? '')?.[0]);
  const [from, to] = [edit.before.text(), edit.after.text()];
  if (!name || name !== newName || from.includes('\n')) return undefined;
  const declaredAs = (type: string) => ({
    kind,
    all: [{ has: { field, regex: `^${name}\\b` } }, { has: { field: 'type', regex: `^${escapeRegex(type)}$` } }],
  });
  return {
    key: `type ${name} ${from} ${to}`,
    name: `declare ${name} as ${to}`,
    title: `Declare ${quoted(name)} as ${quoted(to)}, not ${quoted(from)}`,
    advice: `${quoted(from)} does not fit every ${quoted(name)}. Declare it as ${quoted(to)}.`,
    site,
    isOneOff: true,
    remedy: declaredAs(to),
    patterns: [{ code: declaredAs(from), reach: REACH.anchor }],
  };
}
