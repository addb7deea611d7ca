// A use gained a check: joined to its condition, put around it, or put before it.
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { destinationOf, isAnchorValue, ownedForms, type PatternForm, quoted, toCode } from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { type FileNames, isShared } from '../syntax/names.js';
import {
  binaryOf,
  callAround,
  callOf,
  copyIn,
  descend,
  findBelow,
  holds,
  isLiteral,
  isSame,
  isStatementList,
  kindOf,
  memberOf,
  partsOf,
  statementOf,
  subscriptOf,
  withoutNegation,
} from '../syntax/nodes.js';
import { type Edit, isReplacement, type Pair } from '../syntax/tree-diff.js';
import { guardRule, LEAVES } from './guard-rule.js';

const LOGICAL = /^(?:&&|\|\||and|or)$/;
const EQUALITY = /^[=!]==?$/;
/** How many statements after a guard are searched for the use that it protects. */
const MOST_FOLLOWING = 8;

export function joinedGuard(edit: Edit, source: FileNames): Mistake | undefined {
  const { before, after } = edit;
  const kept = isReplacement(edit) && !isStatementList(before.parent()) ? copyIn(after, before) : undefined;
  const member = memberOf(before, source.dialect);
  const isChained = member && after.text().replaceAll('?.', '.') === before.text();
  if (isChained) return mistakeOf(edit, { subject: member.object }, before, source);
  const joined = binaryOf(after, source.dialect);
  if (!kept || !(LOGICAL.test(joined?.operator ?? '') || /^(?:ternary|conditional)_/.test(kindOf(after))))
    return undefined;
  return firstMistake(
    partsOf(after).filter((part) => !holds(part, kept)),
    edit,
    source,
  );
}

/** `a && b.c` became `a && b && b.c`: the tree shows that as a new operand on the left. */
export function guardInChain(edit: Edit, source: FileNames): Mistake | undefined {
  const [before, after] = [edit.before.parent(), edit.after.parent()];
  const [grown, chain] = [binaryOf(edit.after, source.dialect), binaryOf(before, source.dialect)];
  if (!before || !after || !grown || !chain || !LOGICAL.test(grown.operator) || !isSame(grown.left, chain.left))
    return undefined;
  return firstMistake([grown.right], { before, after }, source);
}

/** Statements were put inside an `if`. */
export function enclosingGuard(edit: Edit, source: FileNames): Mistake | undefined {
  const list = isReplacement(edit) ? edit.before.parent() : edit.before;
  for (const after of isReplacement(edit) ? [edit.after] : edit.added) {
    const condition = conditionOf(after);
    if (!list || !condition || !isStatementList(list)) continue;
    const enclosed = isReplacement(edit)
      ? [edit.before, ...edit.before.nextAll(), ...edit.before.prevAll()]
      : edit.removed;
    for (const before of enclosed.slice(0, MOST_FOLLOWING).filter((statement) => copyIn(after, statement))) {
      const mistake = firstMistake([condition], { before, after }, source);
      if (mistake) return mistake;
    }
  }
  return undefined;
}

/** An `if` that leaves early was put before them. */
export function earlyExit(edit: Edit, source: FileNames): Mistake | undefined {
  for (const guard of isStatementList(edit.after) ? edit.added : []) {
    const condition = conditionOf(guard);
    if (!condition || !LEAVES.test(guard.text())) continue;
    const following = guard.nextAll().filter((node) => node.isNamed());
    for (const after of following.slice(0, MOST_FOLLOWING)) {
      const before = partsOf(edit.before).find((statement) => isSame(statement, after));
      const mistake = before && firstMistake([condition], { before, after }, source);
      if (mistake) return { ...mistake, guard };
    }
  }
  return undefined;
}

function conditionOf(statement: Node): Node | undefined {
  const inner = kindOf(statement) === 'expression_statement' ? partsOf(statement)[0] : statement;
  return (/^if_/.test(kindOf(inner)) && inner?.field('condition')) || undefined;
}

/** What a guard looks at: a value itself, or one of its members. */
interface Check {
  subject: Node;
  member?: string;
}

function checksIn(condition: Node, source: FileNames): Check[] {
  const { dialect } = source;
  const node = withoutNegation(condition);
  const binary = binaryOf(node, dialect);
  // Whether two variables are equal is a question about the pair, and says nothing of either.
  const isVariable = (side: Node): boolean => memberOf(side, dialect) !== undefined && !isShared(side, source);
  if (binary && EQUALITY.test(binary.operator) && [binary.left, binary.right].every(isVariable)) return [];
  if (binary) return [binary.left, binary.right].flatMap((side) => checksIn(side, source));
  const call = callOf(node, dialect);
  const isMethod = call?.receiver && !isShared(call.receiver, source);
  if (call)
    return isMethod
      ? [{ subject: call.receiver as Node, member: call.name }]
      : call.args.slice(0, 1).map((subject) => ({ subject }));
  if (isLiteral(node) || isShared(node, source)) return [];
  const member = memberOf(node, dialect);
  return [{ subject: node }, ...(member ? [{ subject: member.object, member: member.name }] : [])];
}

function firstMistake(conditions: Node[], site: Pair, source: FileNames): Mistake | undefined {
  for (const check of conditions.flatMap((condition) => checksIn(condition, source))) {
    if (/^(?:this|self|err)$/.test(check.subject.text())) continue;
    for (const mention of descend(site.before)) {
      if (kindOf(mention) !== kindOf(check.subject) || !isSame(mention, check.subject)) continue;
      const mistake = mistakeOf(site, check, mention.parent() ?? mention, source);
      if (mistake) return mistake;
    }
  }
  return undefined;
}

/** `use` is the node right above a mention of what is checked. */
function mistakeOf(site: Pair, check: Check, use: Node, source: FileNames): Mistake | undefined {
  const { dialect } = source;
  const found = usesOf(check.subject, use, source);
  if (!found || found.label.replace('()', '') === check.member) return undefined;
  const test: Rule = check.member
    ? { pattern: dialect.language === 'java' ? `$OBJ.${check.member}($$$)` : `$OBJ.${check.member}` }
    : { pattern: '$OBJ', not: { inside: found.shownBy } };
  const what = check.member ? quoted(check.member) : 'the value';
  const written = findBelow(statementOf(site.after), (node) => isSame(node, check.subject)) ?? check.subject;
  return {
    key: `guard ${check.member ?? ''} ${found.label}`,
    name: `check ${check.member ?? ''} before ${found.label}`,
    title: `Check ${what} before ${quoted(found.label)}`,
    advice: check.member
      ? `Check ${quoted(`{OBJ}.${check.member}`)} before you use ${quoted(found.label)}.`
      : `\`{OBJ}\` may be missing or empty, as ${quoted(written)} was. Check it before you use ${quoted(found.label)}.`,
    site,
    oneOff: true,
    patterns: found.forms.map((form) => ({ ...form, code: toCode(form, guardRule(test, dialect)) })),
  };
}

/** `shownBy` is the parent that a mention has when it is a use and not a check. */
function usesOf(
  subject: Node,
  use: Node,
  source: FileNames,
): { label: string; forms: PatternForm[]; shownBy: Rule } | undefined {
  const { dialect } = source;
  const owned = (rest: string): PatternForm[] =>
    ownedForms(subject, rest, source).filter(({ pattern }) => pattern.startsWith('$OBJ'));
  const call = [callOf(use, dialect), callOf(use.parent(), dialect)].find((each) => isSame(each?.receiver, subject));
  const member = memberOf(use, dialect);
  const shownBy = { kind: kindOf(use) };
  if (call) return { label: `${call.name}()`, forms: owned(`.${call.name}($$$)`), shownBy };
  if (member && isSame(member.object, subject)) {
    const ofLookup = {
      pattern: `$OBJ.${member.name}`,
      reach: REACH.anchor - 0.5,
      constraints: { OBJ: { kind: dialect.subscript } },
    };
    return { label: member.name, forms: [...owned(`.${member.name}`), ofLookup], shownBy };
  }
  const lookup = subscriptOf(use, dialect);
  if (lookup && isSame(lookup.object, subject) && isLiteral(lookup.key)) {
    // An index says little, so it needs the name of what is indexed.
    const forms = owned(`[${lookup.key.text()}]`).filter(
      (form) => form.constraints || isAnchorValue(lookup.key, source),
    );
    return { label: `[${lookup.key.text()}]`, forms, shownBy };
  }
  const argument = partsOf(use).find((part) => isSame(part, subject));
  const destination = argument && callAround(argument, dialect) && destinationOf(argument, source);
  return destination && { label: destination.name, forms: destination.forms('$OBJ'), shownBy };
}
