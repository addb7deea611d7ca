// Everything that stands against a turn as it ends.

import { combine, emptyJudgement, judge } from '../../engine/judge.js';
import { readsContent, triggerKind } from '../../engine/kinds.js';
import type { Guard, HookRun, Located } from '../run.js';
import { sweep } from './sweep.js';

export interface Ending {
  findings: Located[];
  /** The scars for which the end of the turn is itself the opportunity. */
  opportunities: HookRun['opportunities'];
  /** By root, the files that the turn wrote. A project is missing when its files could not be judged. */
  written: Map<string, ReadonlyMap<string, string>>;
  /** Whether the last message was at hand. */
  replied: boolean;
}

export async function judgeTurn(run: HookRun, reply: string | undefined): Promise<Ending> {
  const ending: Ending = { findings: [], opportunities: [], written: new Map(), replied: reply !== undefined };
  const home = await run.guardOf();
  for (const { root } of run.session.turn.all('root')) await run.guardOf(run.projectAt(root));
  for (const guard of run.guards) judgeProject(run, guard, guard === home ? reply : undefined, ending);
  return ending;
}

function judgeProject(run: HookRun, guard: Guard, reply: string | undefined, ending: Ending): void {
  const { root, git } = guard.project;
  const waiting = guard.scars.filter(({ when }) => when === 'stop');
  const watching = guard.scars.filter((scar) => scar.when === 'stop' || readsContent(scar));
  const swept = watching.length > 0 ? sweep(run, guard) : undefined;
  const world = swept && git ? { ...guard.world, changed: () => swept.changed } : guard.world;
  const files = swept?.judge(watching) ?? emptyJudgement();
  const words = reply === undefined ? emptyJudgement() : judge(guard.scars, { kind: 'reply', text: reply }, world);
  const held = run.session.turn.all('event').filter((entry) => entry.root === root);
  const judgement = combine([files, words, ...held.map(({ event }) => judge(waiting, event, world))]);

  if (swept && files.problems.length === 0) ending.written.set(root, swept.written);
  const due = new Set([...judgement.covered.filter(({ when }) => when === 'stop'), ...words.covered]);
  ending.opportunities.push(...[...due].map((scar) => ({ guard, scar })));
  // A `file` trigger that is not held back has had its say before the action.
  ending.findings.push(
    ...run
      .take(guard, judgement)
      .filter(({ scar, trigger }) => triggerKind(trigger).about !== 'file' || scar.when === 'stop'),
  );
}
