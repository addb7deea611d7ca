import type { CommandMatcher, ConditionOf } from '../../scar/types.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { isAbsolute, within } from '../../syntax/paths.js';
import { isRehearsal, matchesRun } from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import { parseShell } from '../../syntax/shell/parse.js';
import { type Invocation, precedents } from '../../syntax/shell/script.js';
import { editSteps, type Step } from '../conversation.js';
import { describeCommand } from '../describe.js';
import { namesOf } from '../runs/checks.js';
import { type Exit, invocationOf, isPlumbing, type Run, toRun } from '../runs/run.js';
import { type Unfolded, unfold, verdictOf } from '../runs/unfold.js';
import type { ConditionKind, Hit, Scope } from '../scope.js';
import { isSourceFile } from '../source-files.js';
import { matchesCommand } from '../triggers/command-keys.js';
import type { World } from '../world.js';

type Wanted = ConditionOf<'ran'>['commands'][number];
/** `stale`: an edit came after any run. `never`: there has been neither. */
type Standing = Exit | 'stale' | 'never';

const HANDS_OVER = /^(?:git (?:commit|push)|gh pr|glab mr)$/;
const RUNS_EVERYTHING = /check|verify|validate|(?:^|[^a-z])(?:ci|all|qa)(?![a-z])|pre-?(?:commit|push)/;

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
    `${commands.map(({ matcher }) => describeCommand(matcher)).join(' and ')} passed since the last edit`,
  parses: () => [],
  holds(condition, hit, scope, isException) {
    const earlier = scope.world.steps?.();
    const steps = [...(earlier ?? []), ...stepsOnLine(hit, scope)];
    let answer: boolean | undefined = true;
    for (const wanted of condition.commands) {
      const standing = standingOf(wanted, steps, scope);
      if (standing === 'passed') continue;
      // An agent that has edited nothing is committing or pushing the user's own work, which needs no run.
      if (earlier && standing === 'never' && handsOver(hit, scope) && isException) continue;
      if (!earlier || standing === 'unknown') {
        answer = undefined;
        continue;
      }
      const [only, other] = wanted.matcher.run;
      hit.detail ??= `${other ? 'The required command' : `\`${only?.join(' ')}\``} ${REASONS[standing]}`;
      return false;
    }
    return answer;
  },
};

function handsOver({ invocation }: Hit, { event }: Scope): boolean {
  if (!invocation) return event.kind === 'reply';
  return HANDS_OVER.test(`${invocation.program} ${callOf(invocation).operands[0]?.value}`);
}

/** What the same command line does before it reaches the hit. */
function stepsOnLine({ invocation }: Hit, { event, world }: Scope): Step[] {
  if (!invocation || event.kind !== 'command') return [];
  const { effects, invocations } = parseShell(event.command, event.cwd);
  const isHit = (one: Invocation): boolean =>
    one === invocation || (!invocations.includes(invocation) && one.text === invocation.text);
  const end = effects.findIndex((effect) => effect.kind === 'run' && isHit(effect.invocation));
  const passed = precedents(invocation);
  return effects.slice(0, Math.max(end, 0)).flatMap((effect) => {
    const edits = editSteps(effect, world.root);
    if (effect.kind !== 'run' || isPlumbing(effect.invocation) || invocation.via.includes(effect.invocation))
      return edits;
    return [...edits, toRun(effect.invocation, passed.has(effect.invocation) ? 'passed' : 'hidden', undefined)];
  });
}

function standingOf({ matcher, since }: Wanted, steps: readonly Step[], scope: Scope): Standing {
  let weak: Exit | undefined;
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at];
    if (
      step?.kind === 'edit' &&
      (since ? !isAbsolute(step.path) && matchesGlobs(since, step.path) : isSourceFile(step.path))
    ) {
      return weak ?? 'stale';
    }
    const exit = step?.kind === 'run' && isHere(step, scope) ? exitOf(matcher, step, scope) : undefined;
    if (exit === 'passed' || exit === 'failed' || exit === 'unknown') return exit;
    weak ??= exit;
  }
  return weak ?? 'never';
}

/** A run in another project proves nothing about this one. */
function isHere({ cwd }: Run, { event, world }: Scope): boolean {
  const isComparable = event.kind === 'command' && within(world.root, event.cwd) !== undefined;
  return (
    !isComparable || cwd === undefined || within(world.root, cwd) !== undefined || within(cwd, world.root) !== undefined
  );
}

function exitOf(matcher: CommandMatcher, run: Run, { world }: Scope): Exit | undefined {
  const runs = unfold(run, world);
  for (const inner of runs) {
    const matches = matchesCommand(matcher, invocationOf(inner.run), world.root);
    if (matches !== false) return matches ? verdictOf(inner.run) : 'unknown';
  }
  if (doesTheSame(matcher, runs, world)) return verdictOf(run);
  const mayHaveRunIt = runs.some(
    (inner) =>
      inner.task === 'unreadable' &&
      inner.run.exit === 'passed' &&
      RUNS_EVERYTHING.test(namesOf(invocationOf(inner.run)).join(' ')),
  );
  return mayHaveRunIt ? 'unknown' : undefined;
}

/** `npx eslint .` is `npm run lint` when that is all the script does. */
function doesTheSame(
  { run: alternatives, ...narrowing }: CommandMatcher,
  runs: readonly Unfolded[],
  world: World,
): boolean {
  const cwd = runs[0]?.run.cwd;
  if (Object.values(narrowing).some(Boolean)) return false;
  return alternatives.some((words) => {
    const [first, ...rest] = unfold({ kind: 'run', words, cwd, exit: 'passed' }, world);
    const leaves = rest.filter(({ task }) => task === undefined);
    const isDone = (leaf: Unfolded): boolean =>
      runs.some(
        ({ run }) =>
          run.exit === runs[0]?.run.exit &&
          matchesRun(leaf.run.words, invocationOf(run)) &&
          !isRehearsal(invocationOf(run)),
      );
    return typeof first?.task === 'object' && leaves.length > 0 && leaves.every(isDone);
  });
}
