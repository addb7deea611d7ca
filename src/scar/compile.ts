import { compileConditions } from './compile-conditions.js';
import { compileTrigger } from './compile-triggers.js';
import { compileLanguages, eachOf, globs, KeyError, optional, type ScarSetting, under } from './keys.js';
import type { FrontMatter } from './schema.js';
import type { Condition, Scar, Trigger } from './types.js';

type Check = Pick<Scar, 'when' | 'once' | 'agentOnly' | 'paths' | 'languages' | 'triggers' | 'if' | 'unless'>;

/** It throws a `KeyError`. `file` is the scar's own, for finding a script. */
export function compileCheck(spec: FrontMatter, file: string, warn: ScarSetting['warn']): Check {
  const setting = { file, warn, languages: under('language', () => compileLanguages(spec.language)) };
  const triggers = under('match', () => eachOf(spec.match, (one) => compileTrigger(one, setting)));
  const conditions = {
    if: under('if', () => compileConditions(spec.if, setting)),
    unless: under('unless', () => compileConditions(spec.unless, setting)),
  };
  if (triggers.length === 0 && (spec.if || spec.unless)) {
    throw new KeyError(
      [spec.if ? 'if' : 'unless'],
      'A condition needs a trigger. Add "match", or remove the condition to keep a note.',
    );
  }
  if (triggers.length === 0 && spec.once)
    throw new KeyError(['once'], 'A reminder needs a trigger, which says when it is due. Add "match".');
  return {
    when: whenOf(spec, triggers, [...conditions.if, ...conditions.unless]),
    once: spec.once,
    agentOnly: spec.agent_only,
    paths: under('paths', () => optional(spec.paths, globs)),
    languages: setting.languages,
    triggers,
    ...conditions,
  };
}

/** A companion file cannot be missed before the agent has had the chance to write it. */
function whenOf({ when = 'now' }: FrontMatter, triggers: readonly Trigger[], shared: Condition[]): Scar['when'] {
  const waits = (trigger: Trigger, conditions: readonly Condition[]): boolean =>
    trigger.kind === 'file' && conditions.some(({ kind }) => kind === 'changed');
  if (when === 'stop' || triggers.some((trigger) => waits(trigger, shared))) return 'stop';
  const waiting = triggers.filter((trigger) => waits(trigger, [...(trigger.if ?? []), ...(trigger.unless ?? [])]));
  if (waiting.length === 0) return 'now';
  if (waiting.length === triggers.length) return 'stop';
  throw new KeyError(
    ['match'],
    '"file" with "changed" is judged at the end of the turn, and the other triggers at once. ' +
      'Give it a scar of its own, or add "when: stop".',
  );
}
