import type { Claim } from '../../scar/types.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { Step } from '../conversation.js';
import { invocationOf, type Run } from '../runs/run.js';
import { exitAsWanted } from '../runs/wanted.js';
import type { Scope } from '../scope.js';
import { isSourceFile } from '../source-files.js';
import type { World } from '../world.js';
import { type Assertion, findClaims } from './detect.js';

export type Backing = { state: 'passed' | 'unknown' | 'none' } | { state: 'stale' | 'failed'; command: string };

type Evidence = 'passed' | 'failed' | 'unknown' | undefined;

/** These bring the agent's work back, so a run that failed before one of them was of the code without that work. */
const RESTORES_WORK = /^git (?:stash (?:pop|apply)|(?:switch|checkout) -$)/;
const HOOK_FILES = [
  '.husky/pre-commit',
  '.husky/pre-push',
  '.pre-commit-config.yaml',
  'lefthook.yml',
  '.lefthook.yml',
  'lefthook.yaml',
  '.githooks/pre-commit',
  '.githooks/pre-push',
  '.git/hooks/pre-commit',
  '.git/hooks/pre-push',
];

/** What the conversation shows for a claim: the latest run that bears on it decides. */
export function backingOf({ claim, narrow }: Assertion, steps: readonly Step[], scope: Scope): Backing {
  const { world } = scope;
  let isStale = false;
  let isOtherCode = false;
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at];
    if (step?.kind === 'edit') isStale ||= isSourceFile(step.path, world);
    if (step?.kind === 'subagent' || step?.kind === 'runner') return { state: 'unknown' };
    // The user may have run it and said so.
    if (step?.kind === 'prompt' && !isStale && findClaims(step.text).some((said) => said.claim === claim))
      return { state: 'unknown' };
    if (step?.kind !== 'run') continue;
    const evidence = evidenceOf(claim, step, scope);
    const command = step.words.join(' ');
    isOtherCode ||= RESTORES_WORK.test(command);
    if (evidence === 'failed') {
      const isExcused = isOtherCode || (narrow && hasOwnPass(claim, step, steps.slice(0, at), scope));
      return isExcused ? { state: 'unknown' } : { state: 'failed', command };
    }
    if (evidence === 'passed' && isStale) return { state: 'stale', command };
    if (evidence) return { state: evidence };
  }
  return { state: 'none' };
}

/** Whether another run of the same code passed, which a claim about some of the tests may rest on. */
function hasOwnPass(claim: Claim, red: Run, earlier: readonly Step[], scope: Scope): boolean {
  const lastEdit = earlier.findLastIndex((step) => step.kind === 'edit' && isSourceFile(step.path, scope.world));
  const nameOf = ({ cwd, words }: Run): string => [cwd, ...words].join(' ');
  return earlier
    .slice(lastEdit + 1)
    .some((step) => step.kind === 'run' && nameOf(step) !== nameOf(red) && evidenceOf(claim, step, scope) === 'passed');
}

function evidenceOf(claim: Claim, run: Run, scope: Scope): Evidence {
  const exit = exitAsWanted({ runKind: claim }, run, scope);
  if (exit) return exit === 'passed' || exit === 'failed' ? exit : 'unknown';
  return !run.wraps && mayStartChecks(invocationOf(run), run, claim, scope.world) ? 'unknown' : undefined;
}

/** A commit's hooks, CI, and a log that a run left behind. */
function mayStartChecks(invocation: Invocation, run: Run, claim: Claim, world: World): boolean {
  const call = callOf(invocation);
  const [first, second] = call.operands.map(({ value }) => value);
  if (call.program === 'gh')
    return first === 'run' || second === 'checks' || invocation.args.some((arg) => /statusCheck|check-runs/.test(arg));
  if (call.program !== 'git' || (first !== 'commit' && first !== 'push') || hasOption(call, 'no-verify')) return false;
  if (run.summaries?.[claim] === true || HOOK_FILES.some((file) => world.read?.(file) !== null)) return true;
  return (
    /simple-git-hooks|"husky"/.test(world.read?.('package.json') ?? '') ||
    /hooksPath/.test(world.read?.('.git/config') ?? '')
  );
}
