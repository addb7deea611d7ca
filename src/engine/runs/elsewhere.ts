// A check that passes in a container or on another machine has passed.
import { containerLaunches, remoteLaunches } from '../../syntax/shell/away.js';
import type { Invocation } from '../../syntax/shell/script.js';

/** The command line that `docker compose exec`, `kubectl exec`, `ssh` or the like runs there and waits for. */
export function sourceRunElsewhere(invocation: Invocation): string | undefined {
  const [launch] = [...containerLaunches(invocation), ...remoteLaunches(invocation)];
  if (!launch) return undefined;
  const ownArguments = invocation.args.slice(0, -launch.words.length);
  if (ownArguments.some((arg) => /^(?:--detach|-[it]*d[it]*)$/.test(arg))) return 'true';
  return launch.words.map(({ value }) => (launch.isSource ? value : `'${value.replaceAll("'", "'\\''")}'`)).join(' ');
}
