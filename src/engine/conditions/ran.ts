import type { ConditionOf } from '../../scar/types.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { isAbsolute } from '../../syntax/paths.js';
import { callOf } from '../../syntax/shell/options.js';
import { type Invocation, precedents } from '../../syntax/shell/script.js';
import { fileSteps, type Step } from '../conversation.js';
import { describeRun } from '../describe.js';
import { runsOfGitHook } from '../runs/git-hooks.js';
import { type Exit, invocationOf, isPlumbing, toRun } from '../runs/run.js';
import { exitAsWanted } from '../runs/wanted.js';
import type { ConditionKind, Hit, Scope } from '../scope.js';
import { scriptOf } from '../shell/scripts.js';
import { isSourceFile } from '../source-files.js';

type Wanted = ConditionOf<'ran'>['commands'][number];
/** `stale`: an edit came after any run. `never`: there has been neither. */
type Standing = Exit | 'stale' | 'never';

const HANDS_OVER = /^(?:git (?:commit|push)|gh pr|glab mr)$/;

const REASONS: Partial<Record<Standing, string>> = {
  failed: 'failed the last time it ran.',
  suspect: 'last ran in a chain that failed.',
  unreached: 'was last part of a command that failed.',
  hidden: 'ran, but a pipe, `;` or `||` hid its status. Run it alone, or join it with `&&`.',
  background: 'was sent to the background, so its result is not known.',
  stale: 'has not run since the last edit.',
  never: 'has not run yet.',
};

export const ran: ConditionKind<ConditionOf<'ran'>> = {
  isAboutFile: false,
  needs: ['conversation', 'baseline'],
  describe: ({ commands }) =>
    `every edit that counts, if there is one, was followed by a pass of ${commands.map(describeRun).join(' and ')}`,
  parses: () => [],
  holds(condition, hit, scope, isException) {
    const earlier = scope.world.steps?.();
    const steps = [...(earlier ?? []), ...stepsOnLine(hit, scope)];
    let answer: boolean | undefined = true;
    for (const wanted of condition.commands) {
      const standing = standingOf(wanted, steps, scope);
      if (standing === 'passed') continue;
      // An agent that has edited nothing is committing or pushing the user's own work, which needs no run.
      if (
        isException &&
        standingOf(wanted, sinceLastCommit(steps, hit), scope) === 'never' &&
        earlier &&
        handsOver(hit, scope)
      )
        continue;
      if (isLeftToGitHook(wanted, hit, scope)) continue;
      if (!earlier || standing === 'unknown') {
        answer = undefined;
        continue;
      }
      const name = 'matcher' in wanted && wanted.matcher.run.length > 1 ? 'The required command' : describeRun(wanted);
      hit.detail ??= `${name.replace(/^the/, 'The')} ${REASONS[standing]}`;
      return false;
    }
    return answer;
  },
};

/** A commit answers for the edits since the one before it, which was judged in its time. */
function sinceLastCommit(steps: readonly Step[], { invocation }: Hit): readonly Step[] {
  const isCommit = (one: Invocation): boolean => one.program === 'git' && callOf(one).operands[0]?.value === 'commit';
  if (!invocation || !isCommit(invocation)) return steps;
  const last = steps.findLastIndex(
    (step) => step.kind === 'run' && step.exit === 'passed' && isCommit(invocationOf(step)),
  );
  return steps.slice(last + 1);
}

/** The commit's own hook runs it, and stops the commit if it fails. */
function isLeftToGitHook(wanted: Wanted, { invocation }: Hit, scope: Scope): boolean {
  const runs = invocation ? runsOfGitHook(invocation, scope.world) : [];
  return runs.some((run) => exitAsWanted(wanted, run, scope) === 'passed');
}

function handsOver({ invocation }: Hit, { event }: Scope): boolean {
  if (!invocation) return event.kind === 'reply';
  return HANDS_OVER.test(`${invocation.program} ${callOf(invocation).operands[0]?.value}`);
}

/** What the same command line does before it reaches the hit. */
function stepsOnLine({ invocation, script }: Hit, { event, world }: Scope): Step[] {
  if (!invocation || event.kind !== 'command') return [];
  const { effects, invocations } = script ?? scriptOf(event);
  const isHit = (one: Invocation): boolean =>
    one === invocation || (!invocations.includes(invocation) && one.text === invocation.text);
  const end = effects.findIndex((effect) => effect.kind === 'run' && isHit(effect.invocation));
  const passed = precedents(invocation);
  return effects.slice(0, Math.max(end, 0)).flatMap((effect) => {
    const edits = fileSteps(effect, world.root);
    if (effect.kind !== 'run' || isPlumbing(effect.invocation) || invocation.via.includes(effect.invocation))
      return edits;
    return [...edits, toRun(effect.invocation, passed.has(effect.invocation) ? 'passed' : 'hidden', undefined)];
  });
}

function standingOf(wanted: Wanted, steps: readonly Step[], scope: Scope): Standing {
  const { since } = wanted;
  let weak: Exit | undefined;
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at];
    if (
      step?.kind === 'edit' &&
      (since ? !isAbsolute(step.path) && matchesGlobs(since, step.path) : isSourceFile(step.path, scope.world))
    ) {
      return weak ?? 'stale';
    }
    const exit = step?.kind === 'run' ? exitAsWanted(wanted, step, scope) : undefined;
    if (exit === 'passed' || exit === 'failed' || exit === 'unknown') return exit;
    weak ??= exit;
  }
  return weak ?? 'never';
}
