import { messageOf } from '../../errors.js';
import { type HookAnswer, type HookCallAt, MESSAGE_MARK } from '../../hosts/adapter.js';
import { staleNotice } from '../../learn/lessons/stale-notice.js';
import { tidyLogs } from '../../measure/log/rollup.js';
import { auditReminder } from '../../measure/reminder.js';
import { gapReminder } from '../../notice/gaps/reminder.js';
import type { Project } from '../../project/project.js';
import { displayProblems } from '../../project/scars.js';
import { scarsLeftOut } from '../../project/sparse.js';
import { worktreesOf } from '../../project/worktrees.js';
import type { Scar } from '../../scar/types.js';
import type { HookRun } from '../run.js';
import { removeOldSessions } from '../session.js';

/** One line for the user at the start of a session, or nothing. */
type Notice = (project: Project, scars: readonly Scar[]) => string | undefined | Promise<string | undefined>;

const NOTICES: readonly Notice[] = [staleNotice, gapReminder, auditReminder];

export async function onStart(run: HookRun<HookCallAt<'start'>>): Promise<HookAnswer> {
  const { call, session, project } = run;
  // Loading now fills the cache before the first tool call.
  const scars = (await run.guardsOf()).flatMap((guard) => guard.scars);
  if (call.source !== 'subagent') run.problems.push(...displayProblems(project, scarsLeftOut(project)));
  else if (call.agent && scars.length > 0) session.turn.add({ t: 'subagent', id: call.agent, running: true });
  if (call.source === 'compact' && scars.length > 0) session.conversation.add({ t: 'compacted' });
  if (scars.length > 0 && call.source !== 'subagent') tidyLogs(project);
  if (call.source !== 'startup') return {};
  removeOldSessions(project);
  // Asking keeps them on record, for when they have been removed.
  worktreesOf(project);
  const lines = await Promise.all(
    NOTICES.map(async (notice) => notice(project, scars)).map((line) => line.catch(messageOf)),
  );
  return {
    notice:
      lines
        .filter(Boolean)
        .map((line) => `${MESSAGE_MARK} ${line}`)
        .join('\n') || undefined,
  };
}
