import type { HookCallAt } from '../../hosts/adapter.js';
import { uniqueId } from '../../project/journal.js';
import { fingerprint } from '../../syntax/text.js';
import type { HookRun } from '../run.js';

/** The same before and after a tool call. Not every host gives calls an id. */
export function callKeyOf({ callId, agent, actions }: HookCallAt<'before' | 'after'>): string {
  const subjects = actions.map((action) => ('path' in action && callId ? action.path : action));
  return fingerprint(JSON.stringify([callId, agent, subjects]));
}

/**
 * Whether this is the second delivery of one call: through a plugin and the settings, or through a host's own hooks
 * and Claude Code's. Without an id, a call that comes again by the same route is a retry, and counts again.
 */
export function isRepeatDelivery({ call, session }: HookRun<HookCallAt<'before'>>, key: string): boolean {
  const mine = { t: 'call', call: key, route: call.sender ? 'guest' : 'own', by: uniqueId() } as const;
  session.turn.add(mine);
  const deliveries = session.turn.all('call', key).filter((entry) => entry.call === key);
  const earlier = deliveries.slice(
    0,
    Math.max(
      0,
      deliveries.findIndex(({ by }) => by === mine.by),
    ),
  );
  const byMyRoute = earlier.filter(({ route }) => route === mine.route).length;
  return call.callId ? earlier.length > 0 : earlier.length - byMyRoute > byMyRoute;
}
