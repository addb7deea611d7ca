import type { Claim, TriggerOf } from '../../scar/types.js';
import { truncate } from '../../syntax/text.js';
import { type Backing, backingOf } from '../claims/backing.js';
import { findClaims } from '../claims/detect.js';
import type { Hit, TriggerKind } from '../scope.js';
import { isSourceFile } from '../source-files.js';

const CHECKS: Record<Claim, string> = { tests: 'test run', build: 'build', lint: 'lint run', types: 'type check' };
/** Enough for the agent to recognise its run. */
const COMMAND_CHARS = 80;

export const claimsTrigger: TriggerKind<TriggerOf<'claims'>> = {
  events: ['reply'],
  about: 'reply',
  side: undefined,
  inCommits: undefined,
  needs: ['reply', 'conversation', 'baseline'],
  describe: ({ claims }) => `a reply that claims, with no run to back it, that a check passes (${claims.join(', ')})`,
  contentOf: () => undefined,
  covers: () => true,

  find({ claims }, scope) {
    const { event, world, note } = scope;
    if (event.kind !== 'reply') return [];
    const steps = world.steps?.();
    if (steps && !steps.some((step) => step.kind === 'edit' && isSourceFile(step.path, world))) {
      note?.('No source file has been edited, so no claim needs a run.');
      return [];
    }
    const made = findClaims(event.text).filter(({ claim }) => claims.includes(claim));
    if (!steps) return made.length === 0 ? [] : undefined;
    const judged = made.map((assertion) => ({ ...assertion, backing: backingOf(assertion, steps, scope) }));
    const hits = new Map<string, Hit>();
    for (const { claim, sentence, partial, backing } of judged) {
      if (backing.state === 'passed' || backing.state === 'unknown') continue;
      if (partial && backing.state === 'failed') continue;
      const mention = backing.state === 'stale';
      const key = `${mention}${sentence}`;
      const detail = [hits.get(key)?.detail, describe(claim, backing)].filter(Boolean).join(' ');
      hits.set(key, { code: sentence, detail, ...(mention && { mention }) });
    }
    return hits.size === 0 && judged.some(({ backing }) => backing.state === 'unknown')
      ? undefined
      : [...hits.values()];
  },
};

function describe(claim: Claim, backing: Backing): string {
  if (!('command' in backing)) return `There has been no ${CHECKS[claim]} in this conversation.`;
  const run = `The last ${CHECKS[claim]} (\`${truncate(backing.command, COMMAND_CHARS)}\`)`;
  return backing.state === 'failed' ? `${run} failed.` : `${run} passed, but code was edited after it.`;
}
