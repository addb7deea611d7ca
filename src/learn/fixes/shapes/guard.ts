// A use of a value gained a check that it is there: joined to its condition, put around it, or put before it.
import { anyKind } from '../../../syntax/languages/common.js';
import type { Dialect } from '../../../syntax/languages/language.js';
import type { Node } from '../../../syntax/tree/parser.js';
import type { Rule } from '../../../syntax/tree/query.js';
import { ownedForm, quoted, toPatterns } from '../forms.js';
import type { Mistake } from '../mistake.js';
import { type FileNames, isShared } from '../syntax/names.js';
import {
  binaryOf,
  callOf,
  copyIn,
  descend,
  holds,
  isKind,
  isNull,
  isSame,
  kindOf,
  memberOf,
  partsOf,
  withoutNegation,
} from '../syntax/nodes.js';
import { above, type Edit, isReplacement } from '../syntax/tree-diff.js';

const LOGICAL = /^(?:&&|\|\||and|or)$/;
const LEAVES = /\b(return|throw|raise|continue|break|panic|[Ee]xit|Fatal\w*)\b/;
/** How many statements after a guard are searched for the use that it protects. */
const MOST_FOLLOWING = 8;

/** New conditions, and the code that now runs only after them. */
interface Guarded extends Pick<Mistake, 'site' | 'guard'> {
  conditions: Node[];
}

export function addedGuard(edit: Edit, file: FileNames): Mistake | undefined {
  const member = memberOf(edit.before, file.dialect);
  const isChained = member && edit.after.text().replaceAll('?.', '.') === edit.before.text();
  if (isChained) return mistakeOf({ site: edit }, member.object, edit.before, file);
  for (const guarded of [...inExpression(edit, file), ...inStatements(edit, file)]) {
    for (const subject of guarded.conditions.flatMap((condition) => checkedIn(condition, file))) {
      if (/^(?:this|self|err)$/.test(subject.text())) continue;
      for (const mention of descend(guarded.site.before)) {
        const isMention = kindOf(mention) === kindOf(subject) && isSame(mention, subject);
        const mistake = isMention && mistakeOf(guarded, subject, mention.parent() ?? mention, file);
        if (mistake) return mistake;
      }
    }
  }
  return undefined;
}

/** `not` holds for code inside a conditional whose head contains `test`, or after one that leaves or repairs `$OBJ`. */
export function guardRule(test: Rule, dialect: Dialect): { not: Rule; utils: Record<string, Rule> } {
  const asserts = dialect.conditionals.filter((kind) => kind.startsWith('assert')).map((kind) => ({ kind }));
  const settles = [{ regex: LEAVES.source }, { has: { stopBy: 'end', pattern: '$OBJ = $_' } }, ...asserts];
  const earlier = { stopBy: 'end', matches: 'guard', any: settles };
  const guard = { ...anyKind(...dialect.conditionals), has: { stopBy: { kind: dialect.block }, ...test } };
  return { not: { inside: { stopBy: 'end', any: [{ matches: 'guard' }, { follows: earlier }] } }, utils: { guard } };
}

function inExpression(edit: Edit, { dialect }: FileNames): Guarded[] {
  const kept = isReplacement(edit) && copyIn(edit.after, edit.before);
  const isLogical = LOGICAL.test(binaryOf(edit.after, dialect)?.operator ?? '');
  if (!kept || !(isLogical || /^(?:ternary|conditional)_/.test(kindOf(edit.after)))) return [];
  const conditions = partsOf(edit.after).filter((part) => !holds(part, kept));
  // `a && b.c` became `a && b && b.c`: the edit is on the left, and the use lies one step up.
  const chain = binaryOf(edit.before.parent(), dialect) && above(edit);
  return [...(chain ? [chain] : []), edit].map((site) => ({ conditions, site }));
}

/** Statements were put inside a new `if`, or after one that leaves early. */
function inStatements(edit: Edit, { dialect }: FileNames): Guarded[] {
  const list = isReplacement(edit) ? edit.before.parent() : edit.before;
  if (!list || !isKind(list, dialect.statementLists)) return [];
  const movable = isReplacement(edit)
    ? [edit.before, ...edit.before.nextAll(), ...edit.before.prevAll()]
    : edit.removed;
  return (isReplacement(edit) ? [edit.after] : edit.added).flatMap((guard): Guarded[] => {
    const inner = kindOf(guard) === 'expression_statement' ? partsOf(guard)[0] : guard;
    const condition = /^if_/.test(kindOf(inner)) && inner?.field('condition');
    if (!condition) return [];
    const conditions = [condition];
    const enclosed = movable.slice(0, MOST_FOLLOWING).filter((statement) => copyIn(guard, statement));
    const following = LEAVES.test(guard.text()) ? guard.nextAll().filter((node) => node.isNamed()) : [];
    return [
      ...enclosed.map((before) => ({ conditions, site: { before, after: guard } })),
      ...following.slice(0, MOST_FOLLOWING).flatMap((after) => {
        const before = partsOf(list).find((statement) => isSame(statement, after));
        return before ? { conditions, site: { before, after }, guard } : [];
      }),
    ];
  });
}

/** The values that a condition tests for truth, or compares with null. */
function checkedIn(condition: Node, file: FileNames): Node[] {
  const node = withoutNegation(condition);
  const binary = binaryOf(node, file.dialect);
  if (!binary) return [node];
  if (LOGICAL.test(binary.operator)) return [binary.left, binary.right].flatMap((side) => checkedIn(side, file));
  return isNull(binary.right) ? [binary.left] : isNull(binary.left) ? [binary.right] : [];
}

/** `use` is the node right above a mention of what is checked. It must be a member or a method of that. */
function mistakeOf(
  { site, guard }: Omit<Guarded, 'conditions'>,
  subject: Node,
  use: Node,
  file: FileNames,
): Mistake | undefined {
  const { dialect } = file;
  const call = [callOf(use, dialect), callOf(use.parent(), dialect)].find((each) => isSame(each?.receiver, subject));
  const name = call?.name ?? (isSame(memberOf(use, dialect)?.object, subject) && memberOf(use, dialect)?.name);
  if (!name || isShared(subject, file)) return undefined;
  const form = ownedForm(subject, call ? `.${name}($$$)` : `.${name}`, file);
  const used = quoted(call ? `${name}()` : name);
  return {
    key: `guard ${used}`,
    name: `check before ${name}`,
    title: `Check the value before ${used}`,
    advice: `\`{OBJ}\` may be missing or empty, as ${quoted(subject)} was. Check it before you use ${used}.`,
    site,
    guard,
    isOneOff: true,
    patterns: toPatterns([form], guardRule({ pattern: '$OBJ', not: { inside: { kind: kindOf(use) } } }, dialect)),
  };
}
