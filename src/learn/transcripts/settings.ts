// Trouble with commands for which a check is the wrong fix.
import { checksOf } from '../../engine/runs/checks.js';
import { shapeOf } from '../../notice/retro/scan/calls.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import { plural } from '../../syntax/text.js';
import type { PermissionDraft } from '../draft.js';
import { countSessions, evidenceFrom, invocationsIn, type ShellCall } from './calls.js';
import { LEAST_SESSIONS } from './commands.js';

/** In so many conversations. It is more than for a failure, since each refusal may have had a reason of its own. */
const LEAST_REFUSALS = 3;
/** A program with a subcommand. A permission for a whole program would allow too much. */
const NARROW = /^[a-z][\w-]*(?: [a-z][\w:-]*)+$/;

/** Harmless commands that keep waiting for approval, and commands that the user refuses every time. */
export function learnPermissions(all: readonly ShellCall[]): PermissionDraft[] {
  const calls = all.filter(({ host, checkout }) => host === 'claude-code' && checkout.own);
  const stopped = new Map<string, ShellCall[]>();
  for (const call of calls.filter(({ unapproved, status }) => unapproved || status === 'refused')) {
    // In a line of several commands, nothing says which of them was stopped.
    const [invocation, other] = invocationsIn(call);
    const shape = invocation && !other ? shapeOf(invocation) : '';
    const written = [shape, shape.replace(' run ', ' ')].find((start) => `${call.command} `.startsWith(`${start} `));
    if (written && NARROW.test(written)) stopped.set(written, [...(stopped.get(written) ?? []), call]);
  }
  return [...stopped].flatMap(([start, group]): PermissionDraft[] => {
    const refused = group.filter(({ status }) => status === 'refused');
    const evidence = evidenceFrom(group.map((call) => ({ ...call, quote: call.command })));
    const draft = { kind: 'permission', source: 'transcript', rule: `Bash(${start}:*)`, evidence } as const;
    const where = `in ${plural(countSessions(refused.length > 0 ? refused : group), 'conversation')}`;
    if (refused.length === 0 && countSessions(group) >= LEAST_SESSIONS && group.every(isHarmless))
      return [
        { ...draft, list: 'allow', reason: `Claude Code could not run \`${start}\` ${where}, for want of approval.` },
      ];
    const hasRun = calls.some(
      ({ status, command }) => (status === 'ok' || status === 'failed') && command.includes(start),
    );
    if (countSessions(refused) < LEAST_REFUSALS || hasRun) return [];
    return [{ ...draft, list: 'deny', reason: `You refused \`${start}\` ${where}, and never let it run.` }];
  });
}

function isHarmless(call: ShellCall): boolean {
  // `gh api` and its like read or write by their options, and the rule would allow both.
  const readsAlways = /^git (?:status|diff|log|show|blame)\b/.test(call.command);
  return invocationsIn(call).every(
    (invocation) => (readsAlways && onlyReads(invocation)) || checksOf(invocation).length > 0,
  );
}
