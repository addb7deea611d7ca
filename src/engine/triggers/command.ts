import type { TriggerOf } from '../../scar/types.js';
import { isProgram } from '../../syntax/shell/match.js';
import { parseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { describeCommand } from '../describe.js';
import type { AgentEvent } from '../events.js';
import type { Hit, TriggerKind } from '../scope.js';
import { matchesCommand } from './command-keys.js';
import { findInLine } from './command-line.js';

/** Conditions look back over the line for each hit, and nobody needs more than a few. */
export const MOST_HITS = 10;

export const commandTrigger: TriggerKind<TriggerOf<'command'>> = {
  events: ['command'],
  about: 'call',
  side: undefined,
  inCommits: undefined,
  needs: [],
  describe: ({ matcher }) => `a run of ${describeCommand(matcher)}`,
  contentOf: () => undefined,
  covers: ({ matcher }, { event }) =>
    (matcher.line !== undefined && event.kind === 'command') ||
    invocationsOf(event).some((invocation) => matcher.run.some((run) => isProgram(run, invocation))),

  find({ matcher }, { event, world, note }) {
    if (matcher.line) return event.kind === 'command' ? findInLine(matcher.line, event.command, event.cwd) : [];
    const background = event.kind === 'command' && event.background;
    const hits = new Map<string, Hit>();
    let isUnknown = false;
    for (const invocation of invocationsOf(event)) {
      if (hits.size === MOST_HITS) break;
      const answer = matchesCommand(matcher, invocation, world.root, { note, background });
      isUnknown ||= answer === undefined;
      // A wrapper and what it starts, or the rounds of a loop, are one place in the command.
      const place = `${invocation.cwd}\0${invocation.text}`;
      if (answer && !hits.has(place)) hits.set(place, { code: invocation.text, invocation });
    }
    return hits.size === 0 && isUnknown ? undefined : [...hits.values()];
  },
};

export function invocationsOf(event: AgentEvent): Invocation[] {
  return event.kind === 'command' ? parseShell(event.command, event.cwd).invocations : [];
}
