// Whether a node lies in a loop, a try, a test or a certain function, in any language that declares its constructs.
import { matchesGlobs } from '../globs.js';
import type { Constructs } from '../languages/language.js';
import { type Pattern, testPattern } from '../regex/pattern.js';
import { type GuardsByBlock, isGuarded } from './guard.js';
import { isAmong, levelsAbove, type TreeLevel } from './levels.js';
import type { Node } from './parser.js';
import type { CodeContext, ContextRule } from './query.js';

interface MatchedNode {
  node: Node;
  values: Record<string, string>;
  path: string;
  constructs: Constructs;
  guards: GuardsByBlock;
}

/** Where a function without a name of its own is given one: `const save = () => {}`. */
const NAMING_FIELDS = ['name', 'left', 'key', 'property', 'pattern'];
const CALLS = ['call', 'call_expression'];

export function meetsContexts(rules: readonly ContextRule[], match: MatchedNode): boolean {
  const levels = levelsAbove(match.node);
  return rules.every(({ context, wanted }) => liesIn(context, levels, match) === wanted);
}

/** Undefined when the match does not bind the value that a guard is to mention. */
function liesIn(
  context: CodeContext,
  levels: TreeLevel[],
  { node, values, path, constructs, guards }: MatchedNode,
): boolean | undefined {
  const callables = [...constructs.functions, ...constructs.lambdas];
  // A function that is defined in a loop or a try runs at another time.
  const boundary = levels.findIndex(({ parent }) => isAmong(parent, callables));
  const local = boundary === -1 ? levels : levels.slice(0, boundary);
  const around = (kinds: string[]): Node[] => levels.map(({ parent }) => parent).filter((one) => isAmong(one, kinds));
  const decorators = (): string[] => {
    const kinds = [...callables, ...constructs.classes];
    return [...(isAmong(node, kinds) ? [node] : []), ...around(kinds)].flatMap((one) => decoratorsOf(one, constructs));
  };
  switch (context.kind) {
    case 'loop':
      return local.some((level) => isRepeated(level, constructs));
    case 'try':
      return local.some((level) => isProtected(level, constructs));
    case 'catch':
      return local.some(({ parent }) => isAmong(parent, constructs.catches));
    case 'function':
      return around(callables).some((one) => fitsName(context.name, nameOf(one, constructs)));
    case 'class':
      return around(constructs.classes).some((one) => fits(context.name, nameOf(one, constructs)));
    case 'decorator':
      return decorators().some((text) => fits(context.name, text) || fits(context.name, withoutMarks(text)));
    case 'test':
      return (
        matchesGlobs(context.files, path) ||
        decorators().some((text) => constructs.testDecorator?.test(withoutMarks(text))) ||
        levels.some((level, index) => isTestBody(level, levels[index - 1], constructs))
      );
    case 'guard': {
      const mentioned = context.on.flatMap((name) => values[name] || []);
      return mentioned.length < context.on.length
        ? undefined
        : isGuarded(levels, mentioned, context.text, { constructs, guards });
    }
  }
}

/** `Cart.prototype.save = function` is named `save` too. */
function fitsName(pattern: Pattern | undefined, name: string | undefined): boolean {
  return fits(pattern, name) || fits(pattern, name?.slice(name.lastIndexOf('.') + 1));
}

function fits(pattern: Pattern | undefined, name: string | undefined): boolean {
  return !pattern || (name !== undefined && testPattern(pattern, name));
}

/** The head of a loop, such as the list that it goes over, is not repeated. */
function isRepeated({ parent, child }: TreeLevel, { loops, blocks, loopMethods }: Constructs): boolean {
  if (loopMethods?.test(parent.field('method')?.text() ?? '')) return parent.field('block')?.id() === child.id();
  if (!isAmong(parent, loops)) return false;
  const body = parent.field('body');
  return body ? body.id() === child.id() : isAmong(child, blocks);
}

function isProtected({ parent, child }: TreeLevel, { tries, catches, afterTries, blocks }: Constructs): boolean {
  const handlers = [...catches, ...afterTries];
  if (!isAmong(parent, tries) || isAmong(child, handlers)) return false;
  // In Ruby any body is a try, if it has a handler.
  return !isAmong(parent, blocks) || parent.children().some((one) => isAmong(one, handlers));
}

/** `below` is the level under this one: a test's code is a block of the call, or a function among its arguments. */
function isTestBody(
  { parent, child }: TreeLevel,
  below: TreeLevel | undefined,
  { testCall, lambdas }: Constructs,
): boolean {
  if (!testCall || !isAmong(parent, CALLS)) return false;
  const isBody = parent.field('block')?.id() === child.id() || (below !== undefined && isAmong(below.child, lambdas));
  return isBody && testCall.test(parent.text());
}

function nameOf(node: Node, { lambdas }: Constructs): string | undefined {
  const own = node.field('name');
  if (own) return own.text();
  if (isAmong(node, lambdas)) return NAMING_FIELDS.map((field) => node.parent()?.field(field)?.text()).find(Boolean);
  // C nests the name in declarators, and Rust calls that of an `impl` its type.
  let inner = node;
  for (let next = inner.field('declarator'); next; next = inner.field('declarator')) inner = next;
  const named = inner === node ? (node.field('type') ?? node.children().find(isIdentifier)) : inner;
  return named?.text();
}

function isIdentifier(node: Node): boolean {
  return String(node.kind()).endsWith('identifier');
}

/** Grammars put them in a declaration, among its modifiers, or before it. */
function decoratorsOf(declaration: Node, { decorators }: Constructs): string[] {
  const found = declaration.children().flatMap((child) => (child.kind() === 'modifiers' ? child.children() : child));
  for (let earlier = declaration.prev(); earlier; earlier = earlier.prev()) {
    if (isAmong(earlier, decorators)) found.push(earlier);
    else if (earlier.isNamed() && !String(earlier.kind()).includes('comment')) break;
  }
  return found.filter((node) => isAmong(node, decorators)).map((node) => node.text());
}

function withoutMarks(decorator: string): string {
  return decorator.replace(/^@|^#?\[+|\]+$/g, '');
}
