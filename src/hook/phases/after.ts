import { stepsOf } from '../../engine/conversation.js';
import { coversPath } from '../../engine/coverage.js';
import type { AgentEvent, CommandEvent } from '../../engine/events.js';
import { resultOf, UNKNOWN_FILES } from '../../engine/events-of.js';
import { judge } from '../../engine/judge.js';
import { judgesEvent, needs, readsContent, triggerKind } from '../../engine/kinds.js';
import { dueNow } from '../../engine/turn.js';
import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import { withAnswers } from '../../hosts/questions.js';
import { parseShell } from '../../syntax/shell/parse.js';
import { isReadOnly } from '../../syntax/shell/read-only.js';
import { notesFor } from '../notes.js';
import { eventsOfCall, type Routed, route } from '../routing.js';
import type { Guard, HookRun, Located } from '../run.js';
import { sourcesOf } from '../turn/arrivals.js';
import { hasBaseline } from '../turn/baseline.js';
import { callKeyOf } from '../turn/call-identity.js';
import { noteEvasions } from '../turn/evasion.js';
import { beyond, standingFires } from '../turn/fired.js';
import { withoutRepeats } from '../turn/reminders.js';
import { sweep } from '../turn/sweep.js';
import { LEADS, tell, together } from '../wording.js';

type Run = HookRun<HookCallAt<'after'>>;

export async function afterTool(run: Run): Promise<HookAnswer> {
  const { call, session } = run;
  const events = eventsOfCall(run, withAnswers(run.adapter, call.actions, call.output), UNKNOWN_FILES);
  // A command that fails may have done part of its work; a tool that fails has done none.
  if (call.ok === false && !events.some(({ kind }) => kind === 'command')) return {};
  const routed = await route(run, events);
  const guards = run.guards.filter(({ scars }) => scars.length > 0);
  if (guards.length === 0) return {};

  const key = callKeyOf(call);
  session.turn.add({ t: 'done', call: key });
  noteEvasions(run, events);
  const mayHaveWritten = events.some(
    (event) => event.kind === 'command' && !isReadOnly(parseShell(event.command, event.cwd)),
  );
  const found = guards.flatMap((guard) => {
    const own = routed.filter((each) => each.guard === guard);
    rememberActions(run, guard, own);
    return (mayHaveWritten || wasUnseen(run, key, own)) && hasBaseline(run, guard) ? judgeWrites(run, guard, own) : [];
  });
  // The result comes last, so that a formatter's run is not made stale by its own edits.
  const ofResults: Located[] = [];
  for (const event of events) {
    const guard = guards.find(({ project }) => project.root === run.project.root) ?? guards[0];
    if (!guard || event.kind !== 'command') continue;
    const result = resultOf(event, call);
    const judgement = judge(
      guard.scars.filter((scar) => judgesEvent(scar, 'result')),
      result,
      guard.world,
    );
    run.count(guard, judgement.covered);
    ofResults.push(...run.take(guard, judgement));
    remember(run, guard, result);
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
  const told = [announce(found, LEADS.written), announce(ofResults, LEADS.warned, key)];
  return {
    context: together(...warningsFor(run, key), ...told, notesFor(run, routed)),
  };
}

export function remember(run: HookRun, { project, scars, world }: Guard, ...events: AgentEvent[]): void {
  const steps = events.flatMap((event) => stepsOf(event, world, (need) => scars.some((scar) => needs(scar, need))));
  run.session.conversation.add(...steps.map((step) => ({ t: 'step' as const, root: project.root, step })));
}

function rememberActions(run: Run, guard: Guard, routed: readonly Routed[]): void {
  const { root } = guard.project;
  const events = routed.map(({ event }) => event);
  const waiting = guard.scars.filter(({ when }) => when === 'stop');
  remember(
    run,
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
      .map((event) => ({ t: 'event' as const, root, event })),
  );
}

/** Some hosts report an edit only once it is made. */
function wasUnseen({ session }: Run, key: string, routed: readonly Routed[]): boolean {
  const isWatchedEdit = routed.some(
    ({ guard, event }) =>
      event.kind === 'change' &&
      dueNow(guard.scars, event).some((scar) => readsContent(scar) && coversPath(scar, event.path)),
  );
  return isWatchedEdit && !session.turn.all('call', key).some((entry) => entry.call === key);
}

/** The violations that have reached the disk since the last look, and that no fire accounts for. */
function judgeWrites(run: Run, guard: Guard, routed: readonly Routed[]): Located[] {
  const { turn } = run.session;
  const { root } = guard.project;
  const commands = routed.flatMap(({ event }) => (event.kind === 'command' ? event : []));
  const sources = commands.flatMap((command) => sourcesOf(guard.project, command));
  turn.add(...sources.map((revision) => ({ t: 'source' as const, root, revision })));
  const swept = sweep(run, guard);
  const seen: Record<string, string> = Object.assign(
    {},
    ...turn.all('swept').map((entry) => (entry.root === root ? entry.stamps : {})),
  );
  const fresh = [...(swept?.written ?? [])].filter(([path, stamp]) => seen[path] !== stamp);
  if (!swept || fresh.length === 0) return [];
  turn.add({ t: 'swept', root, stamps: Object.fromEntries(fresh) });
  const paths = fresh.map(([path]) => path);
  const touched = new Set(turn.all('touched').map(({ path }) => path));
  const unseen = commands.some(restoresStash) ? [] : paths.filter((path) => !touched.has(path) || path in seen);
  remember(
    run,
    guard,
    ...unseen.map((path) => ({ kind: 'change' as const, path, before: undefined, after: undefined, indirect: true })),
  );
  const scars = guard.scars.filter((scar) => scar.when === 'now' && readsContent(scar));
  const judgement = swept.judge(scars, paths);
  const findings = beyond(
    run.take(guard, judgement).filter(({ trigger }) => triggerKind(trigger).about !== 'file'),
    standingFires(run),
  );
  // A direct edit was counted when it was made.
  const isCounted = unseen.length === 0 || routed.some(({ event }) => event.kind === 'change' && event.after);
  run.count(guard, isCounted ? findings.map(({ scar }) => scar) : judgement.covered);
  return findings;
}

/** Work that is put aside and brought back is as it was, and leaves no run stale. */
function restoresStash({ command, cwd }: CommandEvent): boolean {
  return parseShell(command, cwd).invocations.some(
    ({ program, args }) => program === 'git' && /^stash (?:pop|apply)\b/.test(args.join(' ')),
  );
}

function warningsFor({ session }: Run, key: string): string[] {
  const warnings = session.turn.all('warning', key).filter(({ call }) => call === key);
  const claimed = session.turn.claim(warnings.map(({ id }) => id));
  return warnings.filter(({ id }) => claimed.has(id)).map(({ text }) => text);
}
