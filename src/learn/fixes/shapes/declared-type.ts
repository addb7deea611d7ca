// A field or parameter was declared with the wrong type.
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import { quoted } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { holds, kindOf } from '../syntax/nodes.js';
import { above, type Edit } from '../syntax/tree-diff.js';

/** From a part of a type up to its declaration. */
const MOST_STEPS = 4;
const NAME_FIELDS = ['name', 'declarator', 'left', 'pattern'];
const DECLARATIONS = /field_de|property_signature|parameter|^(?:var_spec|assignment|local_variable_declaration)$/;

export function declaredType(edit: Edit): Mistake | undefined {
  for (let steps = 1; steps <= MOST_STEPS; steps++) {
    const site = above(edit, steps);
    const [old, now] = [site?.before.field('type'), site?.after.field('type')];
    if (!site || !old || !now || !holds(old, edit.before) || !DECLARATIONS.test(kindOf(site.before))) continue;
    const field = NAME_FIELDS.find((each) => site.before.field(each));
    const nameIn = (node: Node): string | undefined =>
      /^[\w$.]{3,}/.exec((field && node.field(field)?.text()) ?? '')?.[0];
    const name = nameIn(site.before);
    if (!name || name !== nameIn(site.after) || old.text().includes('\n')) return undefined;
    const [from = '', to = ''] = [old, now].map((type) => type.text().replace(/^:\s*/, ''));
    // A type that only gained a choice, such as `| None`, describes this one declaration.
    if (to.includes(from) && to.includes('|')) return undefined;
    const code = {
      kind: kindOf(site.before),
      all: [
        { has: { field, regex: `^${escapeRegex(name)}\\b` } },
        { has: { field: 'type', regex: `^${old.text() === from ? '' : ':\\s*'}${escapeRegex(from)}$` } },
      ],
    };
    return {
      key: `type ${name} ${from} ${to}`,
      name: `declare ${name} as ${to}`,
      title: `Declare ${quoted(name)} as ${quoted(to)}, not ${quoted(from)}`,
      advice: `${quoted(from)} does not fit every ${quoted(name)}. Declare it as ${quoted(to)}.`,
      site,
      isOneOff: true,
      remedy: { kind: code.kind, all: [code.all[0], { has: { field: 'type', regex: `${escapeRegex(to)}$` } }] },
      patterns: [{ code, reach: REACH.anchor }],
    };
  }
  return undefined;
}
