import type { Claim } from '../../scar/types.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { Step } from '../conversation.js';
import { checksOf, isInert, namesOf } from '../runs/checks.js';
import { invocationOf, type Run } from '../runs/run.js';
import { type Unfolded, unfold, verdictOf } from '../runs/unfold.js';
import { isSourceFile } from '../source-files.js';
import { OPAQUE_RUNNERS } from '../words/programs.js';
import type { World } from '../world.js';
import { type Assertion, findClaims } from './detect.js';

export type Backing = { state: 'passed' | 'unknown' | 'none' } | { state: 'stale' | 'failed'; command: string };

type Evidence = 'passed' | 'failed' | 'unknown' | undefined;

/** A task whose name promises several checks. */
const GENERAL = /check|verif|validat|(?:^|[^a-z])(?:ci|all|qa|gate)(?![a-z])|pre-?(?:commit|push|flight)/i;
const NO_CHECK =
  /^(?:dev|start|serve|watch|clean|install|setup|format|fmt|gen|generate|codegen|migrate|seed|db|docs?)(?![a-z])/;
const COMPILES = /^(?:go|cargo|dotnet|swift|zig|mix|flutter|dart|deno)$/;
const FORMATS = /^(?:prettier|black|gofmt|fmt|format)/;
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
export function backingOf({ claim, narrow }: Assertion, steps: readonly Step[], world: World): Backing {
  let isStale = false;
  let isOtherCode = false;
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at];
    if (step?.kind === 'edit') isStale ||= isSourceFile(step.path);
    if (step?.kind === 'subagent' || step?.kind === 'runner') return { state: 'unknown' };
    // The user may have run it and said so.
    if (step?.kind === 'prompt' && !isStale && findClaims(step.text).some((said) => said.claim === claim))
      return { state: 'unknown' };
    if (step?.kind !== 'run') continue;
    const evidence = evidenceOf(claim, step, world);
    const command = step.words.join(' ');
    isOtherCode ||= RESTORES_WORK.test(command);
    if (evidence === 'failed') {
      const isExcused = isOtherCode || (narrow && hasOwnPass(claim, step, steps.slice(0, at), world));
      return isExcused ? { state: 'unknown' } : { state: 'failed', command };
    }
    if (evidence === 'passed' && isStale) return { state: 'stale', command };
    if (evidence) return { state: evidence };
  }
  return { state: 'none' };
}

/** Whether another run of the same code passed, which a claim about some of the tests may rest on. */
function hasOwnPass(claim: Claim, red: Run, earlier: readonly Step[], world: World): boolean {
  const lastEdit = earlier.findLastIndex((step) => step.kind === 'edit' && isSourceFile(step.path));
  const nameOf = ({ cwd, words }: Run): string => [cwd, ...words].join(' ');
  return earlier
    .slice(lastEdit + 1)
    .some((step) => step.kind === 'run' && nameOf(step) !== nameOf(red) && evidenceOf(claim, step, world) === 'passed');
}

function evidenceOf(claim: Claim, run: Run, world: World): Evidence {
  if (run.wraps) return undefined;
  const invocation = invocationOf(run);
  if (isInert(invocation)) return mayStartChecks(invocation, run, claim, world) ? 'unknown' : undefined;
  const parts = unfold(run, world).filter((part) => !part.run.wraps);
  const checks = parts.map((part) => part.run).filter((part) => checksOf(invocationOf(part)).includes(claim));
  const said = run.summaries?.[claim];
  if (checks.length === 0)
    return said !== undefined || parts.some((part) => mayCheck(claim, part)) ? 'unknown' : undefined;
  // A coverage threshold or a later step fails the command although every test has passed.
  if (said === true && run.exit !== 'background') return run.exit === 'failed' ? 'unknown' : 'passed';
  if (said === undefined && isScratchScript(invocation)) return 'unknown';
  const verdicts = checks.map(verdictOf);
  if (verdicts.includes('failed')) return 'failed';
  if (verdicts.includes('passed')) return 'passed';
  return verdicts.every((verdict) => verdict === 'unreached') ? undefined : 'unknown';
}

/** `go run /tmp/test_dates.go` is as likely an experiment as the project's tests. */
function isScratchScript(invocation: Invocation): boolean {
  const [program = '', ...words] = namesOf(invocation);
  const runsFile = /^(?:python[\d.]*|node|tsx|ts-node|ruby|php)$/.test(program) || words[0] === 'run';
  return runsFile && /\.[a-z]{2,3}$/.test(words.at(-1) ?? '') && !words.includes('test');
}

function mayCheck(claim: Claim, { run, task }: Unfolded): boolean {
  const invocation = invocationOf(run);
  if (typeof task === 'object' || isInert(invocation)) return false;
  const names = namesOf(invocation);
  const checks = checksOf(invocation);
  // Compiling checks types, and is what "it builds" often means.
  const compiles = checks.includes('build') || checks.includes('types') || COMPILES.test(names[0] ?? '');
  if ((claim === 'build' || claim === 'types') && compiles) return true;
  if (claim === 'build' && hasOption(callOf(invocation), 'build')) return true;
  if (claim === 'lint' && names.some((name) => FORMATS.test(name))) return true;
  if (checks.length > 0 && !/^(?:gradle|mvn|ninja)$/.test(names[0] ?? '')) return false;
  if (task) return !NO_CHECK.test(names.at(-1) ?? '');
  if (COMPILES.test(names[0] ?? '') && names[1] === 'check') return claim === 'lint';
  return (
    invocation.program === '' || OPAQUE_RUNNERS.includes(names[0] ?? '') || names.some((name) => GENERAL.test(name))
  );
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
