// The programs of a command event: those that the agent spelt out, and those that a scar with `through` sees besides.
import type { Through } from '../../scar/types.js';
import { join, within } from '../../syntax/paths.js';
import { containerLaunches, remoteLaunches } from '../../syntax/shell/away.js';
import { isRehearsal } from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import { parseFurther, parseShell } from '../../syntax/shell/parse.js';
import { type Invocation, knownWord, type Script } from '../../syntax/shell/script.js';
import type { Launch } from '../../syntax/shell/wrappers.js';
import type { CommandEvent } from '../events.js';
import { sureTasksOf } from '../runs/tasks.js';
import type { World } from '../world.js';

const WAYS: Record<Through, (invocation: Invocation, world: World) => Launch[]> = {
  tasks: taskLaunches,
  containers: containerLaunches,
  remote: remoteLaunches,
};

/** Each trigger of each scar asks in turn. */
const followed = new WeakMap<CommandEvent, Map<string, Script>>();

export function scriptOf({ command, cwd, answers, shell }: CommandEvent): Script {
  return parseShell(command, cwd, answers, shell);
}

/** It throws a `ScarsError` when what lies beyond unfolds past a limit. */
export function scriptThrough(event: CommandEvent, through: readonly Through[], world: World): Script {
  const scripts = followed.get(event) ?? new Map<string, Script>();
  followed.set(event, scripts);
  const key = `${world.root} ${through}`;
  const known = scripts.get(key);
  if (known) return known;
  const further = (invocation: Invocation, isAway: boolean): Launch[] =>
    through.flatMap((way) => (isAway && way === 'tasks' ? [] : WAYS[way](invocation, world)));
  const own = scriptOf(event);
  const leadsFurther = own.invocations.some((invocation) => further(invocation, false).length > 0);
  const script = leadsFurther ? parseFurther(event.command, event.cwd, event.answers, further, event.shell) : own;
  scripts.set(key, script);
  return script;
}

function taskLaunches(invocation: Invocation, world: World): Launch[] {
  const tasks = sureTasksOf(invocation, world);
  if (tasks.length === 0 || isRehearsal(invocation) || mayBeUpToDate(invocation, world)) return [];
  const parameters = invocation.file.includes('/') || invocation.file.endsWith('.sh') ? invocation.words : undefined;
  return tasks.map(({ source, cwd }) => ({
    words: [knownWord(source)],
    cwd,
    isSource: true,
    parameters,
    task: `${cwd}\0${source}`,
  }));
}

/** make passes over a target that is a file, unless what it is made from is newer. */
function mayBeUpToDate(invocation: Invocation, world: World): boolean {
  const { program, operands } = callOf(invocation);
  const paths = program === 'make' ? operands.map(({ value }) => join(invocation.cwd ?? world.root, value)) : [];
  return paths.length > 0 && paths.every((path) => typeof world.read?.(within(world.root, path) ?? path) === 'string');
}
