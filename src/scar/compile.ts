import { compileConditions } from './compile-conditions.js';
import { compileTrigger } from './compile-triggers.js';
import { compileLanguages, eachOf, globs, KeyError, optional, under } from './keys.js';
import type { FrontMatter } from './schema.js';
import type { Scar } from './types.js';

type Check = Pick<Scar, 'when' | 'agentOnly' | 'paths' | 'languages' | 'triggers' | 'if' | 'unless'>;

/** It throws a `KeyError`. `file` is the scar's own, for finding a script. */
export function compileCheck(spec: FrontMatter, file: string): Check {
  const setting = { file, languages: under('language', () => compileLanguages(spec.language)) };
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
  // A companion file cannot be missed before the agent has had the chance to write it.
  const waits =
    triggers.some(({ kind }) => kind === 'file') &&
    [...conditions.if, ...conditions.unless].some(({ kind }) => kind === 'changed');
  return {
    when: waits ? 'stop' : (spec.when ?? 'now'),
    agentOnly: spec.agent_only,
    paths: under('paths', () => optional(spec.paths, globs)),
    languages: setting.languages,
    triggers,
    ...conditions,
  };
}
