import { keyOf } from '../../engine/violation.js';
import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import { uniqueId } from '../../project/journal.js';
import { displayProblems } from '../../project/scars.js';
import { scarsLeftOut } from '../../project/sparse.js';
import { isAtLeast } from '../../scar/types.js';
import type { Guard, HookRun, Located } from '../run.js';
import { type Ending, judgeTurn } from '../turn/ending.js';
import { beyond, standingFires } from '../turn/fired.js';
import { settleOutcomes } from '../turn/outcomes.js';
import { isReminder, withoutRepeats } from '../turn/reminders.js';
import { replyFromTranscript } from '../turn/reply.js';
import { findingLines, LEADS, say, tell, together } from '../wording.js';

type Run = HookRun<HookCallAt<'stop'>>;

/** Each finding sends the agent back once. This bounds the turn even if every mend brings a new one. */
const MOST_SEND_BACKS = 3;

export async function onStop(run: Run): Promise<HookAnswer> {
  const { conversation, turn, work } = run.session;
  // A subagent's files are judged with its parent's, which is the one to see to them.
  if (run.call.agent) {
    if (turn.all('subagent').length > 0) turn.add({ t: 'subagent', id: run.call.agent, running: false });
    return {};
  }
  await run.guardsOf();
  await run.guardsOfTurn();
  const home = run.guards.find(({ scars }) => scars.length > 0);
  const reply = run.call.reply ?? (await replyFromTranscript(run));
  const ending = await judgeTurn(run, reply);
  run.problems.push(...displayProblems(run.project, scarsLeftOut(run.project)));
  if (home) work.add({ t: 'ended', at: run.session.now() });
  const findings = withoutRepeats(run, ending.findings);
  countTurnEnd(run, ending);
  settleOutcomes(run, ending);
  if (reply && home) run.remember(home, { kind: 'reply', text: reply });

  const fires = standingFires(run);
  const fresh = new Set(beyond(findings, fires));
  // What the user approved, or the agent was only warned of, is settled.
  const unmet = findings.filter((finding) => finding.level !== 'shadow' && (isGated(finding) || fresh.has(finding)));
  const approved = fires.filter(({ action }) => action === 'asked');
  const open = beyond(unmet, approved);
  const gated = sendBack(run, open.filter(isGated));
  // Reminders that are due together arrive together.
  const sentBack =
    gated.length > 0 ? [...gated, ...open.filter((finding) => isReminder(finding) && isWarning(finding))] : [];
  run.fire(
    [...fresh].filter(({ mention }) => !mention),
    (finding) => (finding.level === 'shadow' ? 'logged' : gated.includes(finding) ? 'blocked' : 'injected'),
  );

  const warnings = open.filter((finding) => isWarning(finding) && !sentBack.includes(finding));
  const later = say(LEADS.lastTurn, findingLines(warnings));
  const reason = tell(sentBack, LEADS.sentBack, LEADS.remindedAtEnd);
  if (later) conversation.add({ t: 'held', id: uniqueId(), text: later });
  const shown = untold(
    run,
    open.filter((finding) => !reason || !(isGated(finding) || sentBack.includes(finding))),
  );
  const unblamed = (some: readonly Located[]): Located[] =>
    untold(
      run,
      beyond(some, fires).filter((finding) => finding.level !== 'shadow' && !isReminder(finding)),
      'named',
    );
  return {
    decision: reason ? { kind: 'send-back', reason } : undefined,
    notice: together(
      say(LEADS.unmet, findingLines(shown)),
      say(LEADS.unclear, findingLines(unblamed(ending.unclear))),
      say(LEADS.unfinished, findingLines(unblamed(ending.unfinished))),
      say(
        LEADS.weakened,
        run.guards.flatMap((guard) => weakenedScars(run, guard)),
      ),
    ),
  };
}

function isGated({ level, mention }: Located): boolean {
  return isAtLeast(level, 'ask') && !mention;
}

function isWarning(finding: Located): boolean {
  return !isGated(finding) && !finding.mention;
}

/** A turn ends once, however often the agent is sent back. */
function countTurnEnd(run: Run, { opportunities }: Ending): void {
  const nameOf = ({ guard, scar }: Ending['opportunities'][number]): string =>
    `opportunity ${guard.project.root} ${scar.id}`;
  const first = run.session.turn.claim(opportunities.map(nameOf));
  run.opportunities.push(...opportunities.filter((opportunity) => first.delete(nameOf(opportunity))));
}

/** Nobody is sent back unless that is on record first, so the gate cannot loop, whatever the host reports. */
function sendBack({ session: { turn } }: Run, findings: readonly Located[]): Located[] {
  if (findings.length === 0 || turn.all('sent-back').length >= MOST_SEND_BACKS) return [];
  const claimed = turn.claim(findings.map((finding) => `sent back ${keyOf(finding)}`));
  return claimed.size > 0 && turn.add({ t: 'sent-back' })
    ? findings.filter((finding) => claimed.has(`sent back ${keyOf(finding)}`))
    : [];
}

function untold({ session: { turn } }: Run, findings: readonly Located[], how = 'shown'): Located[] {
  const claimed = turn.claim(findings.map((finding) => `${how} ${keyOf(finding)}`));
  return findings.filter((finding) => turn.failed || claimed.has(`${how} ${keyOf(finding)}`));
}

/** Catches what no single call showed, such as a script or `git checkout` that rewrote `.scars/`. */
function weakenedScars({ session: { turn } }: Run, { project, scars }: Guard): string[] {
  const atStart = turn.all('scars').find(({ root }) => root === project.root)?.strengths ?? {};
  const lines = Object.entries(atStart).flatMap(([id, [level, version]]) => {
    const now = scars.find((scar) => scar.id === id);
    if (!now) return `- ${id} is gone, broken or switched off.`;
    if (!isAtLeast(now.level, level)) return `- ${id} went from ${level} to ${now.level}.`;
    return now.version === version ? [] : `- ${id} checks something else now.`;
  });
  return [...turn.claim(lines)];
}
