import type { TriggerOf } from '../../scar/types.js';
import { firstMatch } from '../../syntax/regex/pattern.js';
import { describePattern } from '../describe.js';
import type { Hit, Scope, TriggerKind } from '../scope.js';

export const promptTrigger: TriggerKind<TriggerOf<'prompt'>> = {
  events: ['prompt'],
  about: 'prompt',
  side: undefined,
  inCommits: undefined,
  needs: [],
  describe: ({ pattern }) => `a prompt that matches ${describePattern(pattern)}`,
  contentOf: () => undefined,
  covers: () => true,
  find: findWords,
};

export const replyTrigger: TriggerKind<TriggerOf<'reply'>> = {
  events: ['reply'],
  about: 'reply',
  side: undefined,
  inCommits: undefined,
  needs: ['reply'],
  describe: ({ pattern }) => `a turn's last reply, if it matches ${describePattern(pattern)}`,
  contentOf: () => undefined,
  covers: () => true,
  find: findWords,
};

function findWords({ pattern }: TriggerOf<'prompt' | 'reply'>, { event }: Scope): Hit[] {
  const match = 'text' in event ? firstMatch(pattern, event.text) : undefined;
  return match ? [{ code: match.text, values: match.groups }] : [];
}
