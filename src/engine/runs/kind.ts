// Whether a run was one of a kind, such as the tests, and how it ended as that.
import type { RunKind } from '../../scar/types.js';
import { isRehearsal, matchesRun } from '../../syntax/shell/match.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { OPAQUE_RUNNERS } from '../words/programs.js';
import type { World } from '../world.js';
import { checksOf, isFormatter, isInert, namesOf } from './checks.js';
import { type Exit, invocationOf, type Run } from './run.js';
import { type Unfolded, unfold, verdictOf } from './unfold.js';

/** A task whose name promises several checks. */
const GENERAL = /check|verif|validat|(?:^|[^a-z])(?:ci|all|qa|gate)(?![a-z])|pre-?(?:commit|push|flight)/i;
const NO_CHECK =
  /^(?:dev|start|serve|watch|clean|install|setup|format|fmt|gen|generate|codegen|migrate|seed|db|docs?)(?![a-z])/;
const COMPILES = /^(?:go|cargo|dotnet|swift|zig|mix|flutter|dart|deno)$/;

/** Undefined when it was no such run, and `unknown` also when it may have started one out of sight. */
export function exitAs(kind: RunKind, run: Run, world: World): Exit | undefined {
  const invocation = invocationOf(run);
  const isOwn = (one: Invocation): boolean =>
    world.commands?.[kind]?.some((words) => matchesRun(words, one) && !isRehearsal(one)) === true;
  if (isOwn(invocation)) return verdictOf(run);
  if (run.wraps || isInert(invocation)) return undefined;
  const isOfKind = (one: Invocation): boolean =>
    isOwn(one) || (kind === 'format' ? isFormatter(one) : checksOf(one).includes(kind));
  const parts = unfold(run, world).filter((part) => !part.run.wraps || isOwn(invocationOf(part.run)));
  const checks = parts.map((part) => part.run).filter((part) => isOfKind(invocationOf(part)));
  const said = kind === 'format' ? undefined : run.summaries?.[kind];
  if (checks.length === 0)
    return said !== undefined || parts.some((part) => mayCheck(kind, part)) ? 'unknown' : undefined;
  // A coverage threshold or a later step fails the command although every test has passed.
  if (said === true && run.exit !== 'background') return run.exit === 'failed' ? 'unknown' : 'passed';
  if (said === undefined && isScratchScript(invocation)) return 'unknown';
  const verdicts = checks.map(verdictOf);
  if (verdicts.includes('failed')) return 'failed';
  return verdicts.includes('passed') ? 'passed' : verdicts.find((verdict) => verdict !== 'unreached');
}

/** `go run /tmp/test_dates.go` is as likely an experiment as the project's tests. */
function isScratchScript(invocation: Invocation): boolean {
  const [program = '', ...words] = namesOf(invocation);
  const runsFile = /^(?:python[\d.]*|node|tsx|ts-node|ruby|php)$/.test(program) || words[0] === 'run';
  return runsFile && /\.[a-z]{2,3}$/.test(words.at(-1) ?? '') && !words.includes('test');
}

function mayCheck(kind: RunKind, { run, task }: Unfolded): boolean {
  const invocation = invocationOf(run);
  if (typeof task === 'object' || isInert(invocation)) return false;
  const names = namesOf(invocation);
  const checks = checksOf(invocation);
  // Compiling checks types, and is what "it builds" often means.
  const compiles = checks.includes('build') || checks.includes('types') || COMPILES.test(names[0] ?? '');
  if ((kind === 'build' || kind === 'types') && compiles) return true;
  if (kind === 'build' && hasOption(callOf(invocation), 'build')) return true;
  if (kind === 'lint' && isFormatter(invocation)) return true;
  if (kind === 'format' && /^biome (?:check|ci)$/.test(names.join(' '))) return true;
  if (checks.length > 0 && !/^(?:gradle|mvn|ninja)$/.test(names[0] ?? '')) return false;
  if (task) return !NO_CHECK.test(names.at(-1) ?? '');
  if (COMPILES.test(names[0] ?? '') && names[1] === 'check') return kind === 'lint';
  return (
    invocation.program === '' || OPAQUE_RUNNERS.includes(names[0] ?? '') || names.some((name) => GENERAL.test(name))
  );
}
