// Conditions on the file that the trigger fired in.

import type { ConditionOf } from '../../scar/types.js';
import { isAbsolute } from '../../syntax/paths.js';
import { testPattern } from '../../syntax/regex/pattern.js';
import { isGenerated } from '../coverage.js';
import { describePattern } from '../describe.js';
import type { ChangeEvent } from '../events.js';
import type { ConditionKind, Scope } from '../scope.js';
import { not, someHolds } from '../truth.js';

/** With a slash in front as well, so that `/src/` finds that folder at the root as it does further down. */
export const path: ConditionKind<ConditionOf<'path'>> = {
  isAboutFile: true,
  needs: [],
  describe: ({ pattern }) => `the file's path matches ${describePattern(pattern)}`,
  parses: () => [],
  holds: ({ pattern }, hit) =>
    hit.path === undefined ? undefined : testPattern(pattern, hit.path) || testPattern(pattern, `/${hit.path}`),
};

export const contains: ConditionKind<ConditionOf<'contains'>> = {
  isAboutFile: true,
  needs: [],
  describe: ({ pattern }) => `the file holds ${describePattern(pattern)}`,
  parses: () => [],
  holds({ pattern }, _hit, scope) {
    const text = asChange(scope)?.after;
    return text === undefined ? undefined : testPattern(pattern, text ?? '');
  },
};

export const generated: ConditionKind<ConditionOf<'generated'>> = {
  isAboutFile: true,
  needs: [],
  describe: (condition) => `the file is ${condition.generated ? '' : 'not '}marked as generated`,
  parses: () => [],
  holds(condition, _hit, scope) {
    const change = asChange(scope);
    if (!change || (scope.event.kind === 'read' && change.before === undefined)) return undefined;
    // Only a file that is there already can have been generated.
    return (change.before !== null && isGenerated(change, scope.world)) === condition.generated;
  },
};

export const inBase: ConditionKind<ConditionOf<'in_base'>> = {
  isAboutFile: true,
  needs: [],
  describe: (condition) =>
    `the file was ${condition.inBase ? '' : 'not '}there when this branch left the default branch`,
  parses: () => [],
  holds(condition, { path: name }, { event, world }) {
    if (name === undefined) return undefined;
    // A renamed file keeps its past.
    const names = event.kind === 'change' && event.from ? [name, event.from] : [name];
    const exists = someHolds(names.map((one) => (isAbsolute(one) ? undefined : world.inBase?.(one))));
    return condition.inBase ? exists : not(exists);
  },
};

/** A read is a change that leaves the file as it is. */
function asChange({ event, world }: Scope): ChangeEvent | undefined {
  if (event.kind !== 'read') return event.kind === 'change' ? event : undefined;
  const text = world.read?.(event.path);
  return { kind: 'change', path: event.path, before: text, after: text };
}
