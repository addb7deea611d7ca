import type { Scar } from '../scar/types.js';
import { fingerprint } from '../syntax/text.js';
import type { AgentEvent, ChangeEvent, FileText } from './events.js';
import { type Finding, type Judgement, judge } from './judge.js';
import { triggerKind } from './kinds.js';
import { cancel, identityOf } from './novelty.js';
import type { World } from './world.js';

/** The same for the same violation, wherever in its file it moves. A reworded claim is the same claim. */
export function keyOf({ scar, path, code, trigger }: Finding): string {
  const { about } = triggerKind(trigger);
  const isWording = about === 'reply' || about === 'file';
  return fingerprint([scar.id, path, isWording ? trigger : identityOf(code)].join('\0'));
}

/**
 * Judges a change that has more than one past, as in a merge. A finding counts only when it is new against each of
 * `otherTexts` too: what came in with somebody else's code is not this change's doing.
 */
export function judgeOwn(
  scars: readonly Scar[],
  change: ChangeEvent,
  world: World,
  otherTexts: () => readonly FileText[],
): Judgement {
  const judgement = judge(scars, change, world);
  if (judgement.findings.length === 0) return judgement;
  return { ...judgement, findings: newAgainst(judgement.findings, scars, change, world, otherTexts()) };
}

/** Those of a change's `findings` that it would also have if the file had held each of `texts` before. */
export function newAgainst(
  findings: readonly Finding[],
  scars: readonly Scar[],
  change: ChangeEvent,
  world: World,
  texts: readonly FileText[],
): Finding[] {
  let left = [...findings];
  for (const before of new Set(texts)) {
    if (left.length === 0 || before === change.before || (before === null && change.after !== null)) continue;
    const against = before === change.after ? [] : judge(scars, { ...change, before }, world).findings;
    // Pairing by line first decides which of several identical matches is kept.
    const excused = new Set(cancel(...cancel(left, against, (each) => `${keyOf(each)} ${each.line}`), keyOf)[0]);
    left = left.filter((finding) => !excused.has(finding));
  }
  return left;
}

const CONFLICT = /^<{7}(?: .*)?\n([\s\S]*?)(?:^\|{7}(?: .*)?\n[\s\S]*?)?^={7}\n([\s\S]*?)^>{7}(?: .*)?$\n?/gm;

/** Judges an event. Whoever settles a conflict in a file may keep either side as it stands. */
export function judgeEdit(scars: readonly Scar[], event: AgentEvent, world: World): Judgement {
  if (event.kind !== 'change' || !event.before?.includes('\n>>>>>>>')) return judge(scars, event, world);
  const { before } = event;
  return judgeOwn(scars, event, world, () => [before.replace(CONFLICT, '$1'), before.replace(CONFLICT, '$2')]);
}
