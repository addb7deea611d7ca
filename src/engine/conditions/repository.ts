// Conditions on the state of the repository where the action happens.

import type { ConditionOf } from '../../scar/types.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { describeGlobs } from '../describe.js';
import type { ConditionKind, Hit, Scope } from '../scope.js';
import { branchBefore, followsCleanUp } from './earlier-git.js';

export const branch: ConditionKind<ConditionOf<'branch'>> = {
  isAboutFile: false,
  needs: [],
  describe: ({ names }) => `the branch is one of ${describeGlobs(names)}`,
  parses: () => [],
  holds({ names }, hit, scope) {
    const folder = folderOf(hit, scope);
    if (folder === undefined) return undefined;
    const name = branchBefore(hit, scope, scope.world.branch?.(folder));
    if (typeof name !== 'string') return name === null ? false : undefined;
    hit.values = { branch: name, ...hit.values };
    return matchesGlobs(names, name);
  },
};

export const dirty: ConditionKind<ConditionOf<'dirty'>> = {
  isAboutFile: false,
  needs: [],
  describe: (condition) => `the working tree has ${condition.dirty ? '' : 'no '}uncommitted changes`,
  parses: () => [],
  holds(condition, hit, scope) {
    const folder = folderOf(hit, scope);
    const isDirty = folder === undefined || followsCleanUp(hit, scope) ? undefined : scope.world.dirty?.(folder);
    return isDirty === undefined ? undefined : isDirty === condition.dirty;
  },
};

export const changed: ConditionKind<ConditionOf<'changed'>> = {
  isAboutFile: false,
  needs: [],
  describe: ({ paths }) => `the change includes ${describeGlobs(paths)}`,
  parses: () => [],
  holds: ({ paths }, _hit, { world }) => world.changed?.()?.some((path) => matchesGlobs(paths, path)),
};

function folderOf({ invocation }: Hit, { world }: Scope): string | undefined {
  return invocation ? invocation.cwd : world.root;
}
