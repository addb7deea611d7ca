import type { HookAnswer, HookCallAt } from '../../hosts/adapter.js';
import type { HookRun } from '../run.js';
import { removeOldSessions } from '../session.js';

export async function onStart(run: HookRun<HookCallAt<'start'>>): Promise<HookAnswer> {
  const { call, session, project } = run;
  // Loading now fills the cache before the first tool call.
  const { scars } = await run.guardOf();
  if (call.source === 'compact' && scars.length > 0) session.conversation.add({ t: 'compacted' });
  if (call.source === 'startup') removeOldSessions(project);
  return {};
}
