import { resultOf, UNKNOWN_FILES } from '../../engine/events-of.js';
import { judge } from '../../engine/judge.js';
import { judgesEvent } from '../../engine/kinds.js';
import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import { withAnswers } from '../../hosts/questions.js';
import { notesFor } from '../notes.js';
import { eventsOfCall, isOwnFinding, type Routed, route } from '../routing.js';
import type { Guard, HookRun, Located } from '../run.js';
import { isWatched } from '../turn/baseline.js';
import { callKeyOf } from '../turn/call-identity.js';
import { noteEvasions } from '../turn/evasion.js';
import { withoutTwinFindings } from '../turn/fired.js';
import { lookAfterCall } from '../turn/look.js';
import { noteApproval, withoutRepeats } from '../turn/reminders.js';
import { noteToolInput, noteTyping, writingCommands } from '../turn/work.js';
import { LEADS, tell, together } from '../wording.js';

type Run = HookRun<HookCallAt<'after'>>;

export async function afterTool(run: Run): Promise<HookAnswer> {
  const { call, session } = run;
  const events = eventsOfCall(run, withAnswers(run.adapter, call.actions, call.output), UNKNOWN_FILES);
  // A command that fails may have done part of its work; a tool that fails has done none.
  if (call.ok === false && !events.some(({ kind }) => kind === 'command')) return {};
  const routed = await route(run, events);
  // A package's conditions ask about the whole conversation, wherever in the repository it went on.
  const isTool = events.some(({ kind }) => kind === 'tool');
  const elsewhere = isTool || run.guards.every(({ scars }) => scars.length === 0) ? await run.guardsOfTurn() : [];
  const guards = run.guards.filter(({ scars }) => scars.length > 0);
  if (guards.length === 0) return {};

  const key = callKeyOf(call);
  session.turn.add({ t: 'done', call: key });
  noteApproval(run, key);
  noteEvasions(run, events);
  noteToolInput(run, routed);
  for (const guard of guards) {
    const own = routed.filter((each) => each.guard === guard);
    rememberActions(run, guard, own);
    if (own.length === 0 && elsewhere.includes(guard))
      run.remember(guard, ...events.filter(({ kind }) => kind === 'tool'));
  }
  const commands = writingCommands(routed);
  const isLate = wasUnseen(run, key, routed);
  if (isLate) noteTyping(run, key, routed);
  const found = commands.length > 0 || isLate ? await lookAfterCall(run, key, routed, commands) : [];
  // The result comes last, so that a formatter's run is not made stale by its own edits.
  const ofResults: Located[] = [];
  for (const event of events) {
    const home = guards.find(({ project }) => project.root === run.project.root) ?? guards[0];
    if (!home || event.kind !== 'command') continue;
    const result = resultOf(event, call);
    for (const { guard } of routed.filter((each) => each.event === event)) {
      const judgement = judge(
        guard.scars.filter((scar) => judgesEvent(scar, 'result')),
        result,
        guard.world,
      );
      run.count(guard, judgement.covered);
      ofResults.push(...run.take(guard, judgement).filter((finding) => isOwnFinding(run, guard, finding)));
    }
    run.remember(home, result);
  }

  const announce = (all: readonly Located[], lead: string, ofCall?: string): string | undefined => {
    const findings = withoutRepeats(run, all);
    run.fire(findings, ({ level }) => (level === 'shadow' ? 'logged' : 'injected'), ofCall);
    return tell(
      findings.filter(({ level }) => level !== 'shadow'),
      lead,
      LEADS.remindedAfter,
    );
  };
  const told = [announce(found, LEADS.written), announce(withoutTwinFindings(ofResults), LEADS.warned, key)];
  return {
    context: together(...warningsFor(run, key), ...told, notesFor(run, routed)),
  };
}

function rememberActions(run: Run, guard: Guard, routed: readonly Routed[]): void {
  const { root } = guard.project;
  const events = routed.map(({ event }) => event);
  const waiting = guard.scars.filter(({ when }) => when === 'stop');
  run.remember(
    guard,
    ...events.filter(
      (event) => event.kind === 'tool' || event.kind === 'read' || (event.kind === 'change' && !event.indirect),
    ),
  );
  run.session.turn.add(
    ...events
      .flatMap((event) => (event.kind === 'change' && !event.indirect ? [event.path, event.from ?? []].flat() : []))
      .map((path) => ({ t: 'touched' as const, root, path })),
    ...events
      .filter((event) => event.kind !== 'change' && judge(waiting, event, { root }).covered.length > 0)
      .map((event) => ({ t: 'event' as const, root, event, agent: run.call.agent })),
  );
}

/** Some hosts report an edit only once it is made. */
function wasUnseen({ session }: Run, key: string, routed: readonly Routed[]): boolean {
  const isWatchedEdit = routed.some(({ guard, event }) => event.kind === 'change' && isWatched(guard, event.path));
  return isWatchedEdit && !session.turn.all('call', key).some((entry) => entry.call === key);
}

function warningsFor({ session }: Run, key: string): string[] {
  const warnings = session.turn.all('warning', key).filter(({ call }) => call === key);
  const claimed = session.turn.claim(warnings.map(({ id }) => id));
  return warnings.filter(({ id }) => claimed.has(id)).map(({ text }) => text);
}
