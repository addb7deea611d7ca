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
  for (const before of judgement.findings.length > 0 ? otherTexts() : []) {
    if (before === null && change.after !== null) continue;
    const against = before === change.after ? [] : judge(scars, { ...change, before }, world).findings;
    const excused = new Set(cancel(judgement.findings, against, keyOf)[0]);
    judgement.findings = judgement.findings.filter((finding) => !excused.has(finding));
  }
  return judgement;
}

const CONFLICT = /^<{7}(?: .*)?\n([\s\S]*?)(?:^\|{7}(?: .*)?\n[\s\S]*?)?^={7}\n([\s\S]*?)^>{7}(?: .*)?$\n?/gm;

/** Judges an event. Whoever settles a conflict in a file may keep either side as it stands. */
export function judgeEdit(scars: readonly Scar[], event: AgentEvent, world: World): Judgement {
  if (event.kind !== 'change' || !event.before?.includes('\n>>>>>>>')) return judge(scars, event, world);
  const { before } = event;
  return judgeOwn(scars, event, world, () => [before.replace(CONFLICT, '$1'), before.replace(CONFLICT, '$2')]);
}
