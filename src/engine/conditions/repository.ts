// Conditions on the state of the repository where the action happens.

import type { ConditionOf } from '../../scar/types.js';
import { type Globs, matchesGlobs } from '../../syntax/globs.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import { describeGlobs } from '../describe.js';
import type { ConditionKind, Hit, Scope } from '../scope.js';
import { not, someHolds, type Truth } from '../truth.js';
import type { PartOfTree } from '../world.js';
import { branchBefore, followsCleanUp } from './earlier-git.js';
import { landingBranches } from './pushes.js';

export const branch: ConditionKind<ConditionOf<'branch'>> = {
  isAboutFile: false,
  needs: [],
  describe: ({ names }) => `the branch is one of ${describeGlobs(names)}`,
  parses: () => [],
  holds({ names }, hit, scope, isException) {
    const landings = landingBranches(hit, scope);
    if (landings) return landsOn(names, landings, hit, isException);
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
    const isDirty =
      folder === undefined || followsCleanUp(hit, scope) ? undefined : scope.world.dirty?.(folder, reachOf(hit));
    return isDirty === undefined ? undefined : isDirty === condition.dirty;
  },
};

export const changed: ConditionKind<ConditionOf<'changed'>> = {
  isAboutFile: false,
  needs: [],
  describe: ({ paths }) => `the change includes ${describeGlobs(paths)}`,
  parses: () => [],
  holds({ paths }, _hit, { world }, isException) {
    const isChanged = world.changed?.()?.some((path) => matchesGlobs(paths, path));
    // Nobody could have changed a file before it existed.
    return isChanged === false && isException && world.hadAny?.(paths) === false ? undefined : isChanged;
  },
};

/** A push to several branches meets `if` when one of them matches, and is excused by `unless` only when all do. */
function landsOn(names: Globs, landings: readonly (string | undefined)[], hit: Hit, isException: boolean): Truth {
  const answers = landings.map((name) =>
    name === undefined ? undefined : name === '*' ? !isException : matchesGlobs(names, name),
  );
  const found = landings[answers.indexOf(!isException)];
  if (found) hit.values = { branch: found === '*' ? describeGlobs(names) : found, ...hit.values };
  return isException && answers.length > 0 ? not(someHolds(answers.map(not))) : someHolds(answers);
}

/** `git restore docs/faq.md` can lose only what that file holds, and `git reset` no file that git does not track. */
function reachOf({ invocation }: Hit): PartOfTree | undefined {
  if (invocation?.program !== 'git') return undefined;
  const call = callOf(invocation);
  const [subcommand, ...operands] = call.operands;
  const name = subcommand?.value ?? '';
  if (name === 'reset' && hasOption(call, 'hard') && operands.every(({ value }) => value === 'HEAD'))
    return { paths: [], files: 'tracked' };
  if (!/^(?:restore|checkout|clean)$/.test(name) || hasOption(call, 'pathspec-from-file')) return undefined;
  const afterMark = invocation.args.includes('--')
    ? invocation.words.slice(invocation.args.indexOf('--') + 1)
    : undefined;
  // Without the mark, an operand of `checkout` may be a branch.
  const paths = afterMark ?? (name !== 'checkout' || operands[0]?.value === '.' ? operands : []);
  // With -x, ignored files go too, of which git's status says nothing.
  if (paths.length === 0 && name === 'clean' && !hasOption(call, 'x', 'X')) return { paths: ['.'], files: 'untracked' };
  if (paths.length === 0 || paths.some(({ known }) => !known)) return undefined;
  const isFromCommit = hasOption(call, 'source') || operands.length > paths.length;
  const files = name === 'clean' ? 'untracked' : isFromCommit ? 'all' : 'tracked';
  return { paths: paths.map(({ value }) => value), files };
}

function folderOf({ invocation }: Hit, { world }: Scope): string | undefined {
  return invocation ? invocation.cwd : world.root;
}
