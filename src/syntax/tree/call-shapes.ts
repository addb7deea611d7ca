// The calls that a rule cannot match without, in the form that `mayHoldCall` looks for.
import { factsOf } from '../languages/index.js';
import type { Dialect } from '../languages/language.js';
import type { CallShape } from './call-text.js';
import { RELATIONS } from './mistakes.js';
import type { Node } from './parser.js';
import { parsePattern } from './placement.js';
import type { Rule } from './query.js';

const WORD = /^\w+$/;

/** Of each list, a file that matches holds at least one. `rule` is adapted to `grammar`. */
export function callsOf(rule: Rule, grammar: string): CallShape[][] {
  const { pattern, all, any } = rule;
  const each = (rules: unknown): CallShape[][][] =>
    Array.isArray(rules) ? rules.flatMap((part) => (part ? [callsOf(part, grammar)] : [])) : [];
  const options = each(any).map(([first]) => first ?? []);
  return [
    ...[...callsInPattern(pattern, grammar), ...callOfGenerator(rule)].map((shape) => [shape]),
    ...each(RELATIONS.map((key) => rule[key])).flat(),
    ...each(all).flat(),
    ...(options.length > 0 && options.every((shapes) => shapes.length > 0) ? [options.flat()] : []),
  ];
}

function callsInPattern(pattern: unknown, grammar: string): CallShape[] {
  const { context, selector, strictness } = (pattern ?? {}) as Rule;
  const language = factsOf(grammar);
  const [{ plainArguments }, dialect] = [language.patterns(), language.dialect()];
  if (!plainArguments || !dialect || strictness || typeof context !== 'string' || typeof selector !== 'string')
    return [];
  const node = parsePattern(grammar, context).find({ rule: { kind: selector } });
  const parts = node ? partsOf(node, dialect) : [];
  if (parts.some((part) => part.kind() === 'ERROR')) return [];
  return parts
    .filter((part) => dialect.calls.includes(String(part.kind())))
    .flatMap((call) => {
      const list = call.children().find((child) => child.kind() === plainArguments);
      return (list && shapeOf(list, dialect, language.parser.mark)) ?? [];
    });
}

/** In Python, such a call has no list of arguments, so a rule names its two parts. */
function callOfGenerator({ all }: Rule): CallShape[] {
  const parts = Array.isArray(all)
    ? all.flatMap((part): Rule[] => (part?.has && !part.has.stopBy ? [part.has] : []))
    : [];
  const callee = parts.find(({ field }) => field === 'function')?.pattern;
  const name = typeof callee === 'string' ? /^(?:[\w$]+\.)*(\w+)$/.exec(callee)?.[1] : undefined;
  const hasGenerator = parts.some(({ field, kind }) => field === 'arguments' && kind === 'generator_expression');
  return name && hasGenerator ? [{ name, least: 1, marks: ['for'] }] : [];
}

/** `mark` begins a metavariable. */
function shapeOf(list: Node, dialect: Dialect, mark: string): CallShape | undefined {
  const callee = list.prev();
  const name = callee && partsOf(callee, dialect).at(-1)?.text();
  if (!name || !WORD.test(name)) return undefined;
  const written = list.namedChildren().filter((child) => !isComment(child));
  const least = written.filter((child) => !child.text().startsWith(mark + mark)).length;
  const words = partsOf(list, dialect).filter((part) => part.isNamedLeaf() && WORD.test(part.text()));
  const operators = written.flatMap((child) =>
    dialect.binaries.includes(String(child.kind())) && !child.text().includes(mark + mark)
      ? (child.field('operator') ?? [])
      : [],
  );
  const marks = [...new Set([...words, ...operators].map((part) => part.text()))];
  return { name, least, ...(least === written.length && { most: least }), marks };
}

/** The node and all within it, in order. A string is one part. */
function partsOf(node: Node, dialect: Dialect): Node[] {
  const inner = dialect.strings.includes(String(node.kind())) ? [] : node.children();
  return [node, ...inner.flatMap((child) => partsOf(child, dialect))];
}

function isComment(node: Node): boolean {
  return /comment|continuation/.test(String(node.kind()));
}
