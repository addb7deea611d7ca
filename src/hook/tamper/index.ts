// The agent may not quietly weaken a scar or the hook. This is a guardrail against shortcuts, and not a sandbox.

import { countAllows } from '../../engine/allow.js';
import { coversPath, isScarData } from '../../engine/coverage.js';
import type { ChangeEvent, CommandEvent } from '../../engine/events.js';
import { judgesEvent } from '../../engine/kinds.js';
import { basename, resolve } from '../../syntax/paths.js';
import type { Routed } from '../routing.js';
import type { Guard, HookRun } from '../run.js';
import { weakeningCommands } from './commands.js';
import { scarFileWeakening } from './scar-files.js';
import { settingsWeakening } from './settings.js';

/** Why the user must be asked about these events, a line for each reason. */
export async function tamperingIn(run: HookRun, routed: readonly Routed[]): Promise<string[]> {
  const reasons: (string | undefined)[] = [];
  for (const { guard, event } of routed) {
    if (event.kind === 'command') reasons.push(...weakeningCommands(event, guard), ...exceptionsIn(guard, event));
    if (event.kind !== 'change' || (event.before === event.after && event.after !== undefined && !event.from)) continue;
    reasons.push(...exceptionsIn(guard, event));
    for (const change of isRefiled(event) ? [event] : withoutMove(event)) {
      const absolute = { ...change, path: resolve(guard.project.root, change.path) };
      reasons.push(await scarFileWeakening(run, guard, absolute), settingsWeakening(absolute));
    }
  }
  return [...new Set(reasons)].flatMap((reason) => (reason ? `- ${reason}` : []));
}

function exceptionsIn({ scars }: Guard, event: ChangeEvent | CommandEvent): string[] {
  const [before, after] = event.kind === 'command' ? ['', event.command] : [event.before, event.after];
  if (!after || !/scars-allow/i.test(after)) return [];
  const applies = (scar: Guard['scars'][number]): boolean =>
    judgesEvent(scar, event.kind) &&
    (event.kind === 'command' || (coversPath(scar, event.path) && !isScarData(event.path)));
  return scars
    .filter(
      (scar) =>
        (scar.level === 'block' || scar.level === 'ask') &&
        applies(scar) &&
        countAllows(after, scar.id) > countAllows(before, scar.id),
    )
    .map(
      (scar) =>
        `The agent adds a scars-allow exception to ${scar.id}${event.kind === 'change' ? ` in ${event.path}` : ''}: ${scar.message}`,
    );
}

/** A scar's id is its file's name, so it is the same scar in any of the folders that hold scars. */
function isRefiled({ path, from }: ChangeEvent): boolean {
  const inScars = /^\.scars\/(?:[^./][^/]*\/)*[^/]+\.md$/;
  return from !== undefined && inScars.test(from) && inScars.test(path) && basename(from) === basename(path);
}

function withoutMove({ from, ...change }: ChangeEvent): ChangeEvent[] {
  return from === undefined
    ? [change]
    : [
        { ...change, path: from, after: null },
        { ...change, before: null },
      ];
}
