// Conditions on the file that the trigger fired in.

import type { ConditionOf } from '../../scar/types.js';
import { testPattern } from '../../syntax/regex/pattern.js';
import { isGenerated } from '../coverage.js';
import type { ConditionKind } from '../scope.js';

/** With a slash in front as well, so that `/src/` finds that folder at the root as it does further down. */
export const path: ConditionKind<ConditionOf<'path'>> = {
  needs: [],
  parses: () => [],
  holds: ({ pattern }, hit) =>
    hit.path === undefined ? undefined : testPattern(pattern, hit.path) || testPattern(pattern, `/${hit.path}`),
};

export const contains: ConditionKind<ConditionOf<'contains'>> = {
  needs: [],
  parses: () => [],
  holds: ({ pattern }, _hit, { event }) =>
    event.kind === 'change' && event.after !== undefined ? testPattern(pattern, event.after ?? '') : undefined,
};

export const generated: ConditionKind<ConditionOf<'generated'>> = {
  needs: [],
  parses: () => [],
  holds(condition, _hit, { event, world }) {
    if (event.kind !== 'change') return undefined;
    // Only a file that is there already can have been generated.
    return (event.before !== null && isGenerated(event, world)) === condition.generated;
  },
};
