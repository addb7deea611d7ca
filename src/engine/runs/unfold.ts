import { tryParseShell } from '../../syntax/shell/parse.js';
import type { World } from '../world.js';
import { checksOf } from './checks.js';
import { sourceRunElsewhere } from './elsewhere.js';
import { exitsOf } from './exits.js';
import { type Exit, invocationOf, isPlumbing, type Run, toRun } from './run.js';
import { type Task, taskOf } from './tasks.js';

export interface Unfolded {
  run: Run;
  /** Undefined for a program that is no task of the project's. */
  task: Task | undefined;
}

/** Tasks may start each other without end, and no project's check has this many steps. */
const MOST_RUNS = 200;

/** A run, then everything that it starts through the project's scripts and targets, or in a container. */
export function unfold(run: Run, world: World): Unfolded[] {
  const found: Unfolded[] = [];
  const seen = new Set<string>();
  const pending = [run];
  for (let next = pending.shift(); next && found.length < MOST_RUNS; next = pending.shift()) {
    // A container is taken to hold the same project.
    const source = sourceRunElsewhere(invocationOf(next));
    const task = source === undefined ? taskOf(invocationOf(next), world) : { source, cwd: next.cwd ?? world.root };
    const script = typeof task === 'object' ? tryParseShell(task.source, task.cwd) : undefined;
    const isUnreadable = typeof task === 'object' && (!script || script.broken);
    found.push({ run: next, task: isUnreadable ? 'unreadable' : task });
    if (typeof task !== 'object' || !script || seen.has(task.cwd + task.source)) continue;
    seen.add(task.cwd + task.source);
    const { exit, summaries } = next;
    const exitOf = exitsOf(script, { ok: exit === 'passed', output: '' });
    for (const inner of script.invocations.filter((one) => !isPlumbing(one)).slice(0, MOST_RUNS)) {
      pending.push(toRun(inner, exit === 'passed' || exit === 'failed' ? exitOf(inner) : exit, summaries));
    }
  }
  return found;
}

/** How a run ended, by its status and by its own summary line in the output. */
export function verdictOf(run: Run): Exit {
  if (run.exit === 'background' || run.exit === 'failed') return run.exit;
  const checks = checksOf(invocationOf(run));
  const said = checks.map((claim) => run.summaries?.[claim]);
  // A script can swallow a runner's status, while a linter that exits 0 may still list what it has mended.
  const isRed =
    run.exit === 'passed' ? run.summaries?.tests === false && checks.includes('tests') : said.includes(false);
  if (isRed) return 'failed';
  return said.includes(true) && run.exit !== 'unreached' ? 'passed' : run.exit;
}
