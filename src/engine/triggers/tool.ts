import type { TriggerOf } from '../../scar/types.js';
import { firstMatch, testPattern } from '../../syntax/regex/pattern.js';
import type { TriggerKind } from '../scope.js';

export const toolTrigger: TriggerKind<TriggerOf<'tool'>> = {
  events: ['tool'],
  about: 'call',
  side: undefined,
  inCommits: undefined,
  needs: [],
  contentOf: () => undefined,
  covers({ name }, { event }) {
    if (event.kind !== 'tool') return false;
    return name === 'subagent' ? event.subagent === true : name === undefined || testPattern(name, event.name);
  },
  find({ input, without }, { event }) {
    if (event.kind !== 'tool' || (without && testPattern(without, event.input))) return [];
    if (!input) return [{ code: event.name }];
    const match = firstMatch(input, event.input);
    return match ? [{ code: `${event.name}: ${match.text}`, values: match.groups }] : [];
  },
};
