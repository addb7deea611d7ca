// An expression changed in no known way. What is left is to remember it: its anchors and what changed, with the rest freed.
import type { Node } from '../../../syntax/tree/parser.js';
import { isAnchorValue, quoted } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { type FileNames, isLocal, isShared } from '../syntax/names.js';
import { binaryOf, callOf, copyIn, descend, isKind, isString, kindOf, memberOf, partsOf } from '../syntax/nodes.js';
import { above, type Edit, isReplacement } from '../syntax/tree-diff.js';

/** From a changed argument up to its call. */
const MOST_STEPS = 2;
const LONGEST = 100;
/** Every program is full of these. */
const NO_ANCHOR =
  /^(?:len|length|size|range|str|int|String|print\w*|log|debug|info|warn\w*|error\w*|append|push|format)$/i;

export function rewritten(edit: Edit, source: FileNames): Mistake | undefined {
  const { dialect } = source;
  if (!isReplacement(edit) || isString(edit.before) || /^\d/.test(edit.before.text())) return undefined;
  for (let steps = 0; steps <= MOST_STEPS; steps++) {
    const site = above(edit, steps);
    const text = site?.before.text() ?? '';
    if (!site || text.length > LONGEST || text.includes('\n') || copyIn(site.after, site.before)) return undefined;
    const isWhole =
      callOf(site.before, dialect) || binaryOf(site.before, dialect) || isKind(site.before, [dialect.subscript]);
    const anchor = isWhole && anchorIn(site.before, source);
    if (!anchor) continue;
    // A name that was swapped for another is the mistake, so it stays.
    const kept = kindOf(edit.before) === 'identifier' ? edit.before : undefined;
    const code = freed(site.before, kept, source);
    return {
      key: `rewritten ${code}`,
      name: `check use of ${anchor}`,
      title: `${quoted(site.before)} was a bug`,
      advice: `Code like this had to become ${quoted(site.after)}. Do the same here, unless this case differs.`,
      site,
      oneOff: true,
      lastResort: true,
      patterns: [
        { code, reach: REACH.narrow },
        { code: text, reach: REACH.exact },
      ],
    };
  }
  return undefined;
}

function anchorIn(expression: Node, source: FileNames): string | undefined {
  const { dialect } = source;
  for (const node of descend(expression)) {
    const call = callOf(node, dialect);
    const called = call && (call.receiver || !isLocal(call.name, node, dialect)) ? call.name : undefined;
    const name = called ?? memberOf(node, dialect)?.name ?? (isAnchorValue(node, source) ? node.text() : undefined);
    if (name && !NO_ANCHOR.test(name)) return name;
  }
  return undefined;
}

/** The text of `node`, with `$_` for each receiver and variable but `kept`. */
function freed(node: Node, kept: Node | undefined, source: FileNames): string {
  const parent = node.parent();
  const owner = memberOf(parent, source.dialect)?.object ?? parent?.field('object');
  const isOwner = owner?.id() === node.id();
  const isName =
    !isOwner && [parent?.field('function'), parent?.field('name')].some((each) => each?.id() === node.id());
  const isVariable = /^(?:identifier|this|self)$/.test(kindOf(node)) && (isOwner || !memberOf(parent, source.dialect));
  if (node.id() === kept?.id() || isShared(node, source) || isString(node)) return node.text();
  if (isVariable && !isName) return '$_';
  const origin = node.range().start.index;
  return partsOf(node).reduceRight((text, part) => {
    const { start, end } = part.range();
    return text.slice(0, start.index - origin) + freed(part, kept, source) + text.slice(end.index - origin);
  }, node.text());
}
