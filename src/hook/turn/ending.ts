// Everything that stands against a turn as it ends.

import { combine, emptyJudgement, judge } from '../../engine/judge.js';
import { readsContent } from '../../engine/kinds.js';
import type { Scar } from '../../scar/types.js';
import { within } from '../../syntax/paths.js';
import { isOwnFinding } from '../routing.js';
import type { Guard, HookRun, Located } from '../run.js';
import { withoutTwinFindings } from './fired.js';
import { type Sweep, sweepAll } from './sweep.js';
import { judgeWritten, worldOf } from './written.js';

export interface Ending {
  /** The agent's own. */
  findings: Located[];
  /** They are new, and nobody can say whose they are. */
  unclear: Located[];
  /** They are a subagent's, and one is still at work. */
  unfinished: Located[];
  /** The scars for which the end of the turn is itself the opportunity. */
  opportunities: HookRun['opportunities'];
  /** The roots of the projects whose files could all be judged. */
  judged: Set<string>;
  /** Whether the last message was at hand. */
  replied: boolean;
}

export async function judgeTurn(run: HookRun, reply: string | undefined): Promise<Ending> {
  const ending: Ending = {
    findings: [],
    unclear: [],
    unfinished: [],
    opportunities: [],
    judged: new Set(),
    replied: reply !== undefined,
  };
  await run.guardsOf();
  await run.guardsOfTurn();
  const sweeps = await sweepAll(
    run,
    run.guards.filter(({ scars }) => scars.some(isAboutFiles)).map(({ project }) => project),
  );
  const isHelped = hasRunningSubagent(run);
  for (const guard of run.guards) {
    const sweep = sweeps.find(({ guards }) => guards.includes(guard));
    judgeProject(run, guard, { sweep, reply: hearsReply(run, guard) ? reply : undefined, isHelped }, ending);
  }
  for (const kind of ['findings', 'unclear', 'unfinished'] as const) ending[kind] = withoutTwinFindings(ending[kind]);
  return ending;
}

function judgeProject(
  run: HookRun,
  guard: Guard,
  { sweep, reply, isHelped }: { sweep: Sweep | undefined; reply: string | undefined; isHelped: boolean },
  ending: Ending,
): void {
  const { root } = guard.project;
  const waiting = guard.scars.filter(({ when }) => when === 'stop');
  const world = sweep ? worldOf(sweep, guard) : guard.world;
  const files = sweep && judgeWritten(run, sweep, guard, guard.scars.filter(isAboutFiles), [...sweep.written.keys()]);
  for (const finding of files?.findings ?? []) {
    const { by, agent } = finding.author;
    ending[by !== 'agent' ? 'unclear' : agent && isHelped ? 'unfinished' : 'findings'].push(finding);
  }
  if (files?.isWhole) ending.judged.add(root);

  const words = reply === undefined ? emptyJudgement() : judge(guard.scars, { kind: 'reply', text: reply }, world);
  const held = run.session.turn.all('event').filter((entry) => entry.root === root);
  const acts = held.map(({ event, agent }) => ({ agent, judgement: judge(waiting, event, world) }));
  ending.findings.push(...run.take(guard, words));
  for (const { agent, judgement } of acts)
    ending[agent && isHelped ? 'unfinished' : 'findings'].push(
      ...run.take(guard, judgement).filter((finding) => isOwnFinding(run, guard, finding)),
    );
  const covered = [...(files?.covered ?? []), ...combine(acts.map(({ judgement }) => judgement)).covered];
  const due = new Set([...covered.filter(({ when }) => when === 'stop'), ...words.covered]);
  ending.opportunities.push(...[...due].map((scar) => ({ guard, scar })));
}

function isAboutFiles(scar: Scar): boolean {
  return scar.when === 'stop' || readsContent(scar);
}

/** The last message is for the agent's own project and those around it, and for each package inside that it edited. */
function hearsReply(run: HookRun, { project }: Guard): boolean {
  if (run.projectsAround(run.project).some(({ root }) => root === project.root)) return true;
  const isInside = project.git?.top === run.project.git?.top && within(run.project.root, project.root) !== undefined;
  return isInside && run.session.turn.all('touched').some(({ root }) => root === project.root);
}

/** Where the host does not say, one that has started and not ended is. */
function hasRunningSubagent({ call, session }: HookRun): boolean {
  if (call.phase === 'stop' && call.helped !== undefined) return call.helped;
  return [...new Map(session.turn.all('subagent').map(({ id, running }) => [id, running])).values()].includes(true);
}
