import type { FileText } from '../../engine/events.js';
import { combine } from '../../engine/judge.js';
import { writingOf } from '../../engine/shell/own-files.js';
import { dueNow } from '../../engine/turn.js';
import { judgeEdit } from '../../engine/violation.js';
import type { World } from '../../engine/world.js';
import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import type { FireAction } from '../../project/fire-log.js';
import { uniqueId } from '../../project/journal.js';
import type { Level } from '../../scar/types.js';
import { diskFiles, eventsOfCall, isOwnFinding, type Routed, route } from '../routing.js';
import type { Guard, HookRun, Located } from '../run.js';
import { tamperingIn } from '../tamper/index.js';
import { enterProject, hasBaseline, isWatched } from '../turn/baseline.js';
import { callKeyOf, isRepeatDelivery } from '../turn/call-identity.js';
import { withoutTwinFindings } from '../turn/fired.js';
import { withoutPutBack } from '../turn/put-back.js';
import { isReminder, withoutApproved, withoutRepeats } from '../turn/reminders.js';
import { noteCall } from '../turn/work.js';
import { findingLines, LEADS, say, tell } from '../wording.js';

type Run = HookRun<HookCallAt<'before'>>;

export async function beforeTool(run: Run): Promise<HookAnswer> {
  const { call, adapter, session } = run;
  const events = eventsOfCall(run, call.actions, diskFiles(run));
  const routed = await route(run, events);
  const found = run.guards.flatMap((guard) =>
    judgeCall(
      run,
      guard,
      routed.filter((each) => each.guard === guard),
    ),
  );
  const canAsk = adapter.canAsk(call);
  const findings = dueFindings(run, withoutTwinFindings(found), canAsk);
  const decision = decide(findings, await tamperingIn(run, routed), canAsk);
  const isDenied = decision?.kind === 'deny';
  const writings = isDenied || run.guards.every(({ scars }) => scars.length === 0) ? [] : events.flatMap(writingOf);
  if (writings.length > 0)
    session.conversation.add(...writings.map((writing) => ({ t: 'wrote' as const, ...writing })));
  const key = callKeyOf(call);
  if (!isDenied) prepareForChanges(run, routed);
  const hasTyped = !isDenied && noteCall(run, key, routed);
  if (run.opportunities.length === 0 && !hasTyped) return { decision };

  if (isRepeatDelivery(run, key)) {
    run.opportunities.length = 0;
    return { decision };
  }
  const actions: Record<Level, FireAction> = {
    block: 'blocked',
    ask: isDenied ? 'blocked' : 'asked',
    warn: 'injected',
    shadow: 'logged',
    off: 'logged',
  };
  // A warning about a call that never runs is not given, and so is no fire. A reminder is part of the denial.
  run.fire(
    findings.filter((finding) => !isDenied || finding.level !== 'warn' || isReminder(finding)),
    ({ level }) => actions[level],
    key,
  );
  const warning = isDenied
    ? undefined
    : tell(
        findings.filter(({ level }) => level === 'warn'),
        LEADS.warned,
        LEADS.remindedAfter,
      );
  const isKept = warning !== undefined && session.turn.add({ t: 'warning', id: uniqueId(), call: key, text: warning });
  return { decision, context: isKept ? undefined : warning };
}

function decide(findings: readonly Located[], tampering: string[], canAsk: boolean): HookAnswer['decision'] {
  const at = (level: Level): Located[] => findings.filter((finding) => finding.level === level);
  const [blocks, reminders] = [at('block'), at('warn').filter(isReminder)];
  const questions = [...findingLines(at('ask')), ...tampering];
  const denial =
    blocks.length > 0
      ? tell([...blocks, ...reminders], LEADS.denied, LEADS.reminded)
      : say(LEADS.cannotAsk, canAsk || questions.length === 0 ? [] : [...questions, ...findingLines(reminders)]);
  if (denial) return { kind: 'deny', reason: denial };
  const question = say(LEADS.asked, questions);
  return question ? { kind: 'ask', reason: question } : undefined;
}

/**
 * A reminder at `ask` is the user's to answer, so it waits for a try that is not denied anyway, and is put until they
 * agree. Where the host cannot ask, the agent does, and the answer is never known.
 */
function dueFindings(run: Run, found: readonly Located[], canAsk: boolean): Located[] {
  const isQuestion = (finding: Located): boolean => isReminder(finding) && finding.level === 'ask';
  const others = withoutRepeats(
    run,
    found.filter((finding) => !isQuestion(finding)),
  );
  if (others.some(({ level }) => level === 'block')) return others;
  return [...others, ...(canAsk ? withoutApproved : withoutRepeats)(run, found.filter(isQuestion))];
}

function judgeCall(run: Run, guard: Guard, routed: readonly Routed[]): Located[] {
  const events = routed.map(({ event }) => event);
  const written = new Map(
    events.flatMap((event) => (event.kind === 'change' && !event.partial ? [[event.path, event.after] as const] : [])),
  );
  const world = withPendingWrites(guard.world, written);
  // A command reads the files as they are when it starts.
  const judgement = combine(
    events.map((event) => {
      const own = judgeEdit(dueNow(guard.scars, event), event, event.kind === 'command' ? guard.world : world);
      return event.kind === 'change' ? { ...own, findings: withoutPutBack(run, guard, event, own.findings) } : own;
    }),
  );
  run.count(guard, judgement.covered);
  const findings = run.take(guard, judgement).filter((finding) => isOwnFinding(run, guard, finding));
  // A file with two names, through a link, has each violation once.
  const isAlias = (finding: Located, other: Located): boolean =>
    other.scar === finding.scar &&
    other.path !== finding.path &&
    other.line === finding.line &&
    other.code === finding.code;
  return run.call.actions.length === 1 && 'path' in (run.call.actions[0] ?? {})
    ? findings.filter(
        (finding, index) => !findings.slice(0, events.length > 1 ? index : 0).some((other) => isAlias(finding, other)),
      )
    : findings;
}

/** A patch that writes two files is judged as if both were there. */
function withPendingWrites(world: World, written: ReadonlyMap<string, FileText>): World {
  if (written.size < 2) return world;
  return {
    ...world,
    read: (path) => (written.has(path) ? written.get(path) : world.read?.(path)),
    search(literals) {
      const found = world.search?.(literals);
      return found && [...found, ...written.keys()];
    },
  };
}

/** Makes sure that the end of the turn can tell what this call changed. */
function prepareForChanges(run: Run, routed: readonly Routed[]): void {
  for (const guard of run.guards) enterProject(run, guard);
  for (const { guard, event } of routed) {
    if (event.kind !== 'change' || event.before === undefined || event.partial) continue;
    if (!isWatched(guard, event.path) || hasBaseline(run, guard.project)) continue;
    const { root } = guard.project;
    if (run.session.turn.claim([`original ${root}/${event.path}`]).size > 0)
      run.session.turn.add({ t: 'original', root, path: event.path, text: event.before });
  }
}
