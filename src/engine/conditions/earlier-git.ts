// `git switch -c fix && git commit` is judged before any of it runs, so what comes earlier on the line counts.
import { parseShell } from '../../syntax/shell/parse.js';
import type { Hit, Scope } from '../scope.js';

const NEW_BRANCH = new Set(['-b', '-B', '-c', '-C', '--create', '--force-create', '--orphan']);

/** The branch on which the hit's command would run, given the one that is checked out now. */
export function branchBefore(hit: Hit, scope: Scope, current: string | null | undefined): string | null | undefined {
  let branch = current;
  for (const [subcommand, ...args] of earlierGit(hit, scope)) {
    if (subcommand === 'branch' && args.some((arg) => /^(?:-[mM]|--move)$/.test(arg))) branch = undefined;
    if (subcommand !== 'checkout' && subcommand !== 'switch') continue;
    const flag = args.findIndex((arg) => NEW_BRANCH.has(arg));
    const operands = args.filter((arg) => arg === '-' || !arg.startsWith('-'));
    if (flag === -1 && (args.includes('--') || operands.length > 1 || operands[0] === '.')) continue;
    const target = flag === -1 ? operands[0] : args[flag + 1];
    const isPlainName = target !== undefined && /^\w[\w./-]*$/.test(target) && !args.includes('--detach');
    branch = isPlainName ? target : undefined;
  }
  return branch;
}

/** Whether the line commits or stashes before the hit's command, so that the tree may be clean by then. */
export function followsCleanUp(hit: Hit, scope: Scope): boolean {
  return earlierGit(hit, scope).some(
    ([subcommand, action]) =>
      subcommand === 'commit' || (subcommand === 'stash' && !/^(?:pop|apply|list|show|drop)$/.test(action ?? '')),
  );
}

/** The arguments, from the subcommand on, of each earlier git command in the same folder. */
function earlierGit({ invocation }: Hit, { event }: Scope): string[][] {
  if (!invocation || event.kind !== 'command') return [];
  const { invocations } = parseShell(event.command, event.cwd);
  return invocations
    .slice(0, Math.max(0, invocations.indexOf(invocation)))
    .filter(({ program, cwd }) => program === 'git' && cwd === invocation.cwd)
    .map(({ args }) =>
      args.slice(args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[cC]$/.test(args[index - 1] ?? ''))),
    );
}
