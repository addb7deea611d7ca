// A scar with `once` fires at most once in its turn or conversation.
import { triggerKindNamed } from '../../engine/kinds.js';
import type { Outcome } from '../../project/fire-log.js';
import { fingerprint } from '../../syntax/text.js';
import type { HookRun, Located } from '../run.js';
import type { TurnFire } from '../session.js';
import { callKeyOf } from './call-identity.js';

const MARK = 'reminded';

export function isReminder({ scar }: Located): boolean {
  return scar.once !== undefined;
}

/**
 * Drops the reminders that have been given, and marks the others as given. Where that cannot be written down they are
 * all dropped, since a reminder that stopped every try would be a ban.
 */
export function withoutRepeats(run: HookRun, findings: readonly Located[]): Located[] {
  const { session } = run;
  const due = findings.filter((finding) => isReminder(finding) && !finding.mention);
  if (due.length > 0) recordTry(run, due);
  const claimed = (span: 'turn' | 'conversation'): Set<string> =>
    session[span].claim(due.filter(({ scar }) => scar.once === span).map(claimOf));
  const fresh = new Set([...claimed('turn'), ...claimed('conversation')]);
  return findings.filter((finding) => !due.includes(finding) || fresh.has(claimOf(finding)));
}

/** Drops the questions that the user has said yes to. */
export function withoutApproved({ session }: HookRun, questions: readonly Located[]): Located[] {
  return questions.filter((question) => {
    const claims =
      question.scar.once === 'turn' ? session.turn.all('claim', MARK) : session.conversation.all('claim', MARK);
    return !claims.some(({ key }) => key === claimOf(question));
  });
}

/** A call that was put to the user has run, so they said yes. */
export function noteApproval({ session }: HookRun, call: string): void {
  const asked = session.turn.all('fire', call).filter(({ once, action }) => once && action === 'asked');
  const keys = asked.map(({ root, scar }) => claimFor(root, scar));
  for (const span of [session.turn, session.conversation]) span.claim(keys);
}

/** A prompt that a reminder stopped began no turn, so the one that the user sends in its place must not be stopped too. */
export function remindersToCarry({ session: { turn } }: HookRun): string[] {
  const stopped = turn
    .all('fire')
    .filter(
      ({ once, action, trigger }) => once && action === 'blocked' && triggerKindNamed(trigger)?.about === 'prompt',
    );
  return stopped.length === 0 ? [] : turn.all('claim', MARK).map(({ key }) => key);
}

/**
 * Whether the agent did anything about a reminder that stopped it: it made another call before it tried again, tried
 * something else, or did not try again. After one that stopped nothing, it is known only when the agent did no more.
 */
export function outcomeOfReminder({ session: { turn }, call }: HookRun, fire: TurnFire): Outcome {
  const isHeard = fire.action === 'blocked' || (fire.action === 'injected' && fire.call !== undefined);
  const [first, second] = turn.all('tried').filter(({ root, scar }) => root === fire.root && scar === fire.scar);
  if (!isHeard || !first || triggerKindNamed(fire.trigger)?.about === 'prompt') return 'unknown';
  const [done, hasEnded] = [turn.all('done'), call.phase === 'stop'];
  // Without an id, a call and its retry have one key, so a call has run as it was only if it was not tried again first.
  const wentAhead = fire.action === 'injected' && done.slice(0, second?.done).some((entry) => entry.call === fire.call);
  if (wentAhead) return hasEnded && done.at(-1)?.call === fire.call ? 'ignored' : 'unknown';
  if (!second) return hasEnded ? 'heeded' : 'unknown';
  return second.done === first.done && second.subject === first.subject ? 'ignored' : 'heeded';
}

function recordTry({ session: { turn }, call }: HookRun, due: readonly Located[]): void {
  // One call may be delivered twice, and is then no second try.
  const isCopy = call.phase === 'before' && call.callId && turn.all('call', callKeyOf(call)).length > 0;
  if (isCopy || (call.phase !== 'before' && call.phase !== 'stop')) return;
  const subject = call.phase === 'before' ? fingerprint(JSON.stringify(call.actions)) : '';
  const done = turn.all('done').length;
  const reminders = new Map(due.map((finding) => [claimOf(finding), finding]));
  turn.add(
    ...[...reminders.values()].map(({ guard, scar }) => ({
      t: 'tried' as const,
      root: guard.project.root,
      scar: scar.id,
      subject,
      done,
    })),
  );
}

function claimOf({ guard, scar }: Located): string {
  return claimFor(guard.project.root, scar.id);
}

function claimFor(root: string, id: string): string {
  return `${MARK} ${root} ${id}`;
}
