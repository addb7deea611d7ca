import { judge } from '../../engine/judge.js';
import { dueNow } from '../../engine/turn.js';
import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import { trackedProjects } from '../../project/layers.js';
import type { HookRun } from '../run.js';
import { enterProject, topOf } from '../turn/baseline.js';
import { judgeTurn } from '../turn/ending.js';
import { withoutTwinFindings } from '../turn/fired.js';
import { hasUnsettledFires, settleOutcomes } from '../turn/outcomes.js';
import { remindersToCarry, withoutRepeats } from '../turn/reminders.js';
import { findingLines, LEADS, say, tell } from '../wording.js';

/** With the baseline's own limit, this must fit in the ten seconds that hosts give a hook. */
const LISTING_MS = 2000;

/** Only words that a person typed begin a turn. */
export async function onPrompt(run: HookRun<HookCallAt<'prompt'>>): Promise<HookAnswer> {
  const guards = await run.guardsOf();
  if (!run.call.typed) return {};
  // The packages of a monorepo are entered now, since any program may write in them.
  const top = await run.guardOf(topOf(run, run.project));
  const entered = new Set(guards);
  for (const project of trackedProjects(top.project, top.config, LISTING_MS)) entered.add(await run.guardOf(project));
  const home = [...entered].find(({ scars }) => scars.length > 0);
  if (!home) return {};
  const event = { kind: 'prompt', text: run.call.text } as const;
  // An interrupted turn has had no end.
  if (hasUnsettledFires(run)) settleOutcomes(run, await judgeTurn(run, undefined));
  const carried = guards.some(({ scars }) => scars.some(({ once }) => once === 'turn')) ? remindersToCarry(run) : [];
  run.session.beginTurn();
  run.session.turn.claim(carried);
  run.session.work.add({ t: 'prompted' });
  for (const guard of entered) enterProject(run, guard);
  run.remember(home, event);

  const found = guards.flatMap((guard) => {
    const judgement = judge(dueNow(guard.scars, event), event, guard.world);
    run.count(guard, judgement.covered);
    return run.take(guard, judgement);
  });
  const findings = withoutRepeats(run, withoutTwinFindings(found));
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
