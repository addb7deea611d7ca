// Conditions on the file that the trigger fired in.
import type { ConditionOf } from '../../scar/types.js';
import { testPattern } from '../../syntax/regex/pattern.js';
import type { ConditionKind } from '../scope.js';

/** With a slash in front as well, so that `/src/` finds that folder at the root as it does further down. */
export const path: ConditionKind<ConditionOf<'path'>> = ({ pattern }, hit) =>
  hit.path === undefined ? undefined : testPattern(pattern, hit.path) || testPattern(pattern, `/${hit.path}`);

export const contains: ConditionKind<ConditionOf<'contains'>> = ({ pattern }, _hit, { event }) =>
  event.kind === 'change' && event.after !== undefined ? testPattern(pattern, event.after ?? '') : undefined;
