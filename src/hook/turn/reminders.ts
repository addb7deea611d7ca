// A scar with `once` fires at most once in its turn or conversation.
import { triggerKindNamed } from '../../engine/kinds.js';
import type { HookRun, Located } from '../run.js';

const MARK = 'reminded';

export function isReminder({ scar }: Located): boolean {
  return scar.once !== undefined;
}

/**
 * Drops the reminders that have been given, and marks the others as given. Where that cannot be written down they are
 * all dropped, since a reminder that stopped every try would be a ban.
 */
export function withoutRepeats({ session }: HookRun, findings: readonly Located[]): Located[] {
  const due = findings.filter((finding) => isReminder(finding) && !finding.mention);
  const claimed = (span: 'turn' | 'conversation'): Set<string> =>
    session[span].claim(due.filter(({ scar }) => scar.once === span).map(claimOf));
  const fresh = new Set([...claimed('turn'), ...claimed('conversation')]);
  return findings.filter((finding) => !due.includes(finding) || fresh.has(claimOf(finding)));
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

function claimOf({ guard, scar }: Located): string {
  return `${MARK} ${guard.project.root} ${scar.id}`;
}
