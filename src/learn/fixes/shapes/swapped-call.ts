// Another function does the job: a sibling module, another method, or a helper.
import type { Node } from '../../../syntax/tree/parser.js';
import { callForms, type PatternForm, quoted, shortCallee, toPatterns } from '../forms.js';
import { type FixPattern, type Mistake, REACH } from '../mistake.js';
import { type FileNames, isConstantName, isDotted, isShared } from '../syntax/names.js';
import { binaryOf, type CallSite, callOf, copyIn, holds, isSame, memberOf } from '../syntax/nodes.js';
import { above, type Edit, isReplacement, type Pair } from '../syntax/tree-diff.js';

/** From a name in `os.path.join` up to its call. */
const MOST_STEPS = 3;

export function swappedCall(edit: Edit, file: FileNames): Mistake | undefined {
  const swap = swapAt(edit, file);
  if (!swap) return undefined;
  const { site, old, now } = swap;
  // `f.call(this)` still calls `f`.
  if (memberOf(now.receiver, file.dialect)?.name === old.name) return undefined;
  const keepsName = old.name === now.name;
  const modules = [old.receiver, now.receiver];
  if (keepsName && !modules.some((module) => !module || isShared(module, file))) return undefined;
  if (keepsName && !modules.every((module) => !module || isDotted(module))) return undefined;
  if (!keepsName && asksOtherData(old, now, file)) return undefined;
  const [from, to] = keepsName ? [old.callee, now.callee] : [shortCallee(old, file), shortCallee(now, file)];
  // The name alone does not say on what to call it.
  const hasNewOwner = now.receiver && isDotted(now.receiver) && (!old.receiver || isShared(old.receiver, file));
  const advised = hasNewOwner && !old.args.some((arg) => isSame(arg, now.receiver)) ? now.callee : to;
  const forms: PatternForm[] = keepsName
    ? [{ pattern: `${old.callee}($$$)`, reach: REACH.anchor }]
    : callForms(old, file);
  return {
    key: `call ${from} ${to}`,
    name: `use ${advised} not ${from}`,
    title: `Use ${quoted(`${advised}()`)}, not ${quoted(`${from}()`)}`,
    advice: `Call ${quoted(`${advised}()`)} instead of ${quoted(`${from}()`)}.`,
    site,
    subject: keepsName ? old.callee : old.name,
    replacesName: true,
    isOfLibrary: old.receiver !== undefined && file.dialect.isWellKnown(old.callee.split(/[.:]/)[0] ?? ''),
    isPrivate: file.dialect.isPrivate(now.name),
    remedy: keepsName ? `${now.callee}($$$)` : callForms(now, file)[0]?.pattern,
    patterns: [...toPatterns(forms), ...asOperand(forms, old.node, file)],
  };
}

/** `KEYS.includes(k)` became `seen.has(k)`: the method changed only because the object did. */
function asksOtherData({ receiver: old }: CallSite, now: CallSite, file: FileNames): boolean {
  if (!old || !now.receiver || copyIn(now.node, old) || copyIn(old, now.receiver)) return false;
  const isData = (node: Node): boolean => isConstantName(node.text()) || !isShared(node, file);
  return isData(old) && isData(now.receiver);
}

/** For a call that has good uses elsewhere: only in the same arithmetic, with the operands in either order. */
function asOperand([form]: PatternForm[], call: Node, { dialect }: FileNames): FixPattern[] {
  const operator = binaryOf(call.parent(), dialect)?.operator;
  if (!form || (operator !== '*' && operator !== '+')) return [];
  const any = [`${form.pattern} ${operator} $_`, `$_ ${operator} ${form.pattern}`].map((pattern) => ({ pattern }));
  return [{ code: { any }, reach: REACH.placed, isVague: form.isVague }];
}

function swapAt(edit: Edit, { dialect }: FileNames): { site: Pair; old: CallSite; now: CallSite } | undefined {
  for (let steps = 0; steps <= MOST_STEPS; steps++) {
    const site = above(edit, steps);
    const [old, now] = [callOf(site?.before, dialect), callOf(site?.after, dialect)];
    if (!site || !old || !now) continue;
    const isElsewhere = steps > 0 && (holds(old.list, edit.before) || !isReplacement(edit));
    const sharesNothing = old.args.length > 0 && !old.args.some((arg) => copyIn(now.node, arg));
    if (isElsewhere || old.callee === now.callee || copyIn(now.node, old.node) || copyIn(old.node, now.node))
      return undefined;
    // Another function on other arguments is other logic.
    return sharesNothing && old.name !== now.name ? undefined : { site, old, now };
  }
  return undefined;
}
