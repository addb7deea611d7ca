import { ScarsError } from '../../errors.js';
import type { CommandMatcher, TriggerOf } from '../../scar/types.js';
import { isProgram } from '../../syntax/shell/match.js';
import type { Invocation, Script } from '../../syntax/shell/script.js';
import { spelledPushes } from '../conditions/pushes.js';
import { describeCommand } from '../describe.js';
import type { AgentEvent, CommandEvent } from '../events.js';
import type { Hit, Scope, TriggerKind } from '../scope.js';
import { scriptOf, scriptThrough } from '../shell/scripts.js';
import { matchesCommand } from './command-keys.js';
import { findInLine } from './command-line.js';

/** Conditions look back over the line for each hit, and nobody needs more than a few. */
export const MOST_HITS = 10;
/** Conditions may ask git about each round of a loop. */
const MOST_ROUNDS = 24;

export const commandTrigger: TriggerKind<TriggerOf<'command'>> = {
  events: ['command'],
  about: 'call',
  side: undefined,
  inCommits: undefined,
  needs: [],
  describe: ({ matcher }) => `a run of ${describeCommand(matcher)}`,
  contentOf: () => undefined,
  covers({ matcher }, { event, world }) {
    if (event.kind !== 'command') return false;
    const hasProgram = ({ invocations }: Script): boolean =>
      invocations.some((invocation) => matcher.run.some((run) => isProgram(run, invocation)));
    const { line, through } = matcher;
    return (
      line !== undefined ||
      hasProgram(scriptOf(event)) ||
      (through !== undefined && hasProgram(scriptThrough(event, through, world)))
    );
  },

  find({ matcher }, scope) {
    const { event, world } = scope;
    if (event.kind !== 'command') return [];
    if (matcher.line) return findInLine(matcher.line, event);
    try {
      const script = matcher.through ? scriptThrough(event, matcher.through, world) : scriptOf(event);
      return findIn(script, matcher, event, scope);
    } catch (error) {
      // A task that is past a limit must not hide what the line itself does.
      const hits = error instanceof ScarsError && matcher.through && findIn(scriptOf(event), matcher, event, scope);
      if (hits && hits.length > 0) return hits;
      throw error;
    }
  },
};

function findIn(script: Script, matcher: CommandMatcher, event: CommandEvent, scope: Scope): Hit[] | undefined {
  const { world, note } = scope;
  const { background } = event;
  const hits = new Map<string, (Hit & { invocation: Invocation })[]>();
  let isUnknown = false;
  for (const invocation of script.invocations) {
    if (hits.size === MOST_HITS) break;
    if (!matcher.run.some((run) => isProgram(run, invocation))) continue;
    const hit = { code: invocation.text, invocation, ...(matcher.through && { script }) };
    const asksWhere = matcher.args !== undefined || matcher.run.some((run) => run[1] === 'push' && run.length > 2);
    let answer = matchesCommand(matcher, invocation, world.root, { note, background });
    if (
      !answer &&
      asksWhere &&
      spelledPushes(invocation, hit, scope).some((push) => matchesCommand(matcher, push, world.root, { background }))
    )
      answer = true;
    isUnknown ||= answer === undefined;
    if (!answer) continue;
    // A wrapper and what it starts are one hit. The rounds of a loop are not: each may name another file or branch.
    const place = `${invocation.cwd}\0${invocation.text}`;
    const rounds = hits.get(place) ?? [];
    const isRepeat = rounds.some(
      ({ invocation: one }) => invocation.via.includes(one) || `${one.args}` === `${invocation.args}`,
    );
    if (!isRepeat && rounds.length < MOST_ROUNDS)
      hits.set(place, [...rounds, { ...hit, code: quoted(invocation, event) }]);
  }
  return hits.size === 0 && isUnknown ? undefined : [...hits.values()].flat();
}

/** A command that stands in a file or an alias is named together with what leads to it. */
function quoted({ text, via: [outer] }: Invocation, { command }: CommandEvent): string {
  return outer && !command.includes(text) ? `${text} (by ${outer.text})` : text;
}

export function invocationsOf(event: AgentEvent): Invocation[] {
  return event.kind === 'command' ? scriptOf(event).invocations : [];
}
