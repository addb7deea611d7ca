import { ScarsError } from '../errors.js';
import type { HostAdapter } from '../hosts/adapter.js';
import { ADAPTERS } from '../hosts/adapters.js';
import type { ProjectOptions } from '../project/project.js';
import { suggest } from '../syntax/suggest.js';
import { answerRequest } from './answer.js';

export interface HookOptions extends ProjectOptions {
  /** A built-in host's name, or an adapter of your own. */
  host: string | HostAdapter;
  /** The host's parsed JSON. */
  payload: unknown;
  /** For hosts whose payload does not name the event. */
  event?: string;
}

/** What `scars hook` would print, or undefined for silence. */
export async function hook({
  host,
  payload,
  event,
  cwd = process.cwd(),
  env = process.env,
}: HookOptions): Promise<object | undefined> {
  if (typeof host === 'string' && !Object.hasOwn(ADAPTERS, host))
    throw new ScarsError(`"${host}" is not a host.`, suggest(host, Object.keys(ADAPTERS)));
  const adapter = typeof host === 'string' ? (ADAPTERS[host] as HostAdapter) : host;
  return answerRequest(adapter, { payload, event, env, cwd }, { startedAt: process.uptime() * 1000 });
}
