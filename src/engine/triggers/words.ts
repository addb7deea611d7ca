import type { TriggerOf } from '../../scar/types.js';
import { firstMatch } from '../../syntax/regex/pattern.js';
import type { TriggerKind } from '../scope.js';

/** `prompt` and `reply`: a regex on the event of the same name. */
export const wordsTrigger: TriggerKind<TriggerOf<'prompt' | 'reply'>> = {
  covers: ({ kind }, { event }) => event.kind === kind,
  find({ pattern }, { event }) {
    const match = 'text' in event ? firstMatch(pattern, event.text) : undefined;
    return match ? [{ code: match.text, values: match.groups }] : [];
  },
};
