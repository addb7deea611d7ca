import { judge } from '../../engine/judge.js';
import { dueNow } from '../../engine/turn.js';
import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import type { HookRun } from '../run.js';
import { enterProject } from '../turn/baseline.js';
import { judgeTurn } from '../turn/ending.js';
import { hasUnsettledFires, settleOutcomes } from '../turn/outcomes.js';
import { remindersToCarry, withoutRepeats } from '../turn/reminders.js';
import { findingLines, LEADS, say, tell } from '../wording.js';
import { remember } from './after.js';

/** Only words that a person typed begin a turn. */
export async function onPrompt(run: HookRun<HookCallAt<'prompt'>>): Promise<HookAnswer> {
  const guard = await run.guardOf();
  if (!run.call.typed || guard.scars.length === 0) return {};
  const event = { kind: 'prompt', text: run.call.text } as const;
  // An interrupted turn has had no end.
  if (hasUnsettledFires(run)) settleOutcomes(run, await judgeTurn(run, undefined));
  const carried = guard.scars.some(({ once }) => once === 'turn') ? remindersToCarry(run) : [];
  run.session.beginTurn();
  run.session.turn.claim(carried);
  enterProject(run, guard);
  remember(run, guard, event);

  const judgement = judge(dueNow(guard.scars, event), event, guard.world);
  run.count(guard, judgement.covered);
  const findings = withoutRepeats(run, run.take(guard, judgement));
  run.fire(findings, ({ level }) => (level === 'shadow' ? 'logged' : level === 'block' ? 'blocked' : 'injected'));
  const refusal = tell(
    findings.filter(({ level }) => level === 'block'),
    LEADS.denied,
    LEADS.reminded,
  );
  return {
    decision: refusal ? { kind: 'deny', reason: refusal } : undefined,
    context: say(LEADS.prompted, findingLines(findings.filter(({ level }) => level !== 'shadow'))),
  };
}
