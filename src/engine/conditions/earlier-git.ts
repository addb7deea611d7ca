// `git switch -c fix && git commit` is judged before any of it runs, so what comes earlier on the line counts.
import { within } from '../../syntax/paths.js';
import { callOf, hasOption, optionValues, type ProgramCall } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { Hit, Scope } from '../scope.js';
import { scriptOf } from '../shell/scripts.js';

/** The folder may be another working tree by the time that the command runs in it. */
const MAKES_TREE = /^(?:git (?:init|clone|worktree add)|gh repo clone)(?: |$)/;
const MOVES_HEAD =
  /^(?:gh pr checkout|glab mr checkout|gt (?:create|checkout)|git (?:stash branch|bisect|symbolic-ref))(?: |$)/;
const CLEANS_UP = /^git (?:commit|stash(?! (?:pop|apply|list|show|drop|clear)))(?: |$)/;

/** The branch on which the hit's command would run, given the one that is checked out now. */
export function branchBefore(hit: Hit, scope: Scope, current: string | null | undefined): string | null | undefined {
  let branch = current;
  for (const earlier of earlierOnLine(hit, scope)) {
    const call = callOf(earlier);
    const words = wordsOf(earlier);
    if (entersNewTree(earlier, hit, scope)) return undefined;
    if (!sharesTree(earlier, hit, scope)) continue;
    if (MOVES_HEAD.test(words) || (words.startsWith('git branch') && hasOption(call, 'm', 'M'))) branch = undefined;
    else if (/^git (?:checkout|switch)(?: |$)/.test(words) && !restoresFiles(earlier, call)) {
      // From another folder it may be a nested repository's branch that changes.
      branch = earlier.cwd === hit.invocation?.cwd ? targetOf(call) : undefined;
    }
  }
  return branch;
}

/** Whether the line commits or stashes before the hit's command, so that the tree may be clean by then. */
export function followsCleanUp(hit: Hit, scope: Scope): boolean {
  return earlierOnLine(hit, scope).some(
    (earlier) =>
      entersNewTree(earlier, hit, scope) || (sharesTree(earlier, hit, scope) && CLEANS_UP.test(wordsOf(earlier))),
  );
}

function earlierOnLine({ invocation, script }: Hit, { event }: Scope): Invocation[] {
  if (!invocation || event.kind !== 'command') return [];
  const { invocations } = script ?? scriptOf(event);
  return invocations
    .slice(0, Math.max(0, invocations.indexOf(invocation)))
    .filter(({ program }) => /^(?:git|gh|glab|gt)$/.test(program));
}

function wordsOf(invocation: Invocation): string {
  return [
    invocation.program,
    ...callOf(invocation)
      .operands.slice(0, 2)
      .map(({ value }) => value),
  ].join(' ');
}

function entersNewTree(earlier: Invocation, { invocation }: Hit, { event }: Scope): boolean {
  return event.kind === 'command' && invocation?.cwd !== event.cwd && MAKES_TREE.test(wordsOf(earlier));
}

function sharesTree({ cwd }: Invocation, { invocation }: Hit, { world }: Scope): boolean {
  const there = invocation?.cwd;
  if (cwd === undefined || there === undefined) return true;
  const isIn = (folder: string, path: string): boolean => within(folder, path) !== undefined;
  return isIn(cwd, there) || isIn(there, cwd) || (isIn(world.root, cwd) && isIn(world.root, there));
}

function restoresFiles({ args }: Invocation, call: ProgramCall): boolean {
  if (hasOption(call, 'b', 'B', 'c', 'C', 'orphan')) return false;
  return (
    args.slice(0, -1).includes('--') ||
    call.operands.length > 2 ||
    call.operands[1]?.value === '.' ||
    hasOption(call, 'p')
  );
}

function targetOf(call: ProgramCall): string | undefined {
  const target = optionValues(call, 'b', 'B', 'c', 'C', 'orphan')[0] ?? call.operands[1];
  const isPlainName = target?.known && /^\w[\w./-]*$/.test(target.value);
  return isPlainName && !hasOption(call, 'd', 'detach', 't', 'track') ? target.value : undefined;
}
