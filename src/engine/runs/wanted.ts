// Whether a remembered run is the one that a condition names, and how it ended.
import type { CommandMatcher, WantedRun } from '../../scar/types.js';
import { within } from '../../syntax/paths.js';
import { isRehearsal, matchesRun } from '../../syntax/shell/match.js';
import type { Scope } from '../scope.js';
import { matchesCommand } from '../triggers/command-keys.js';
import type { World } from '../world.js';
import { namesOf } from './checks.js';
import { exitAs } from './kind.js';
import { type Exit, invocationOf, type Run } from './run.js';
import { standsInFor } from './stand-ins.js';
import { type Unfolded, unfold, verdictOf } from './unfold.js';

const RUNS_EVERYTHING = /check|verify|validate|(?:^|[^a-z])(?:ci|all|qa)(?![a-z])|pre-?(?:commit|push)/;

/** Undefined when it is another run. */
export function exitAsWanted(wanted: WantedRun, run: Run, scope: Scope): Exit | undefined {
  if (!isHere(run, scope)) return undefined;
  const exitOfOne = (one: Run): Exit | undefined =>
    'matcher' in wanted ? exitOf(wanted.matcher, one, scope) : exitAs(wanted.runKind, one, scope.world);
  const own = exitOfOne(run);
  if (own !== undefined && own !== 'unknown') return own;
  return (
    standsInFor(run, scope.peers ?? [])
      .map(exitOfOne)
      .find(Boolean) ?? own
  );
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
