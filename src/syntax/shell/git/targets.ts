// What a git command acts on: its working tree, and the branches that a push lands on.
import { resolve, within } from '../../paths.js';
import { pathOf } from '../locate.js';
import { callOf, hasOption, optionValues } from '../options.js';
import type { Invocation, Word } from '../script.js';

/** A name, `HEAD` for the branch that is checked out, or `*` for all. git's settings may lead an `unspecified` one elsewhere. */
export type PushTarget = { branch: string; unspecified?: boolean } | undefined;

const CURRENT_BRANCH =
  /^(?:HEAD|@|(?:\$\(|`)git (?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref (?:-q )?--short HEAD)[)`])$/;

/** The folder after `--work-tree`, `--git-dir` and their variables. It is unknown when the two belong to different repositories. */
export function workTreeOf(invocation: Invocation): string | undefined {
  const { cwd, env } = invocation;
  const call = callOf(invocation);
  const tree = optionValues(call, 'work-tree').at(-1) ?? env.GIT_WORK_TREE;
  const store = optionValues(call, 'git-dir').at(-1) ?? env.GIT_DIR;
  const top = tree ? pathOf(tree, cwd) : cwd;
  if (top === undefined || (store && pathOf(store, cwd) !== resolve(top, '.git'))) return undefined;
  return cwd !== undefined && within(top, cwd) !== undefined ? cwd : top;
}

/** Undefined for any other command than `git push`. In the list, undefined is a target that the line does not fix. */
export function pushTargets(invocation: Invocation): PushTarget[] | undefined {
  if (invocation.program !== 'git') return undefined;
  const call = callOf(invocation);
  const [subcommand, , ...refspecs] = call.operands;
  if (subcommand?.value !== 'push') return undefined;
  if (hasOption(call, 'all', 'mirror')) return [{ branch: '*' }];
  if (refspecs.length === 0) return hasOption(call, 'tags') ? [] : [{ branch: 'HEAD', unspecified: true }];
  return refspecs.flatMap((word, at) =>
    word.value === 'tag' || refspecs[at - 1]?.value === 'tag' ? [] : targetsOf(word),
  );
}

function targetsOf({ value, known }: Word): PushTarget[] {
  const refspec = value.replace(/^\+/, '');
  if (refspec === ':') return [{ branch: '*' }];
  const name = refspec.slice(refspec.lastIndexOf(':') + 1).replace(/^(?:refs\/)?heads\//, '');
  if (CURRENT_BRANCH.test(name)) return [{ branch: 'HEAD' }];
  if (name.startsWith('refs/')) return [];
  if (name !== '*' && (name.includes('*') || (!known && /[$`)}]/.test(name)))) return [undefined];
  return [{ branch: name, unspecified: !refspec.includes(':') }];
}
