// What a conversation can be shown to have done to files: the text that it typed, and the times at which its commands ran.

import type { ChangeEvent, CommandEvent } from '../../engine/events.js';
import type { HookCallAt } from '../../hosts/adapter.js';
import type { Journal } from '../../project/journal.js';
import { resolve } from '../../syntax/paths.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { parseShell } from '../../syntax/shell/parse.js';
import { isReadOnly } from '../../syntax/shell/read-only.js';
import type { ShellName } from '../../syntax/shell/script.js';
import type { Routed } from '../routing.js';
import type { HookRun } from '../run.js';
import type { WorkEntry } from '../session.js';
import { hasBaseline, isWatched } from './baseline.js';

/** A longer command is not kept, and is taken for one that writes code. */
const LONGEST_COMMAND = 2000;
/** Hosts end a command sooner, so one that has not reported by then was refused or interrupted. */
export const LONGEST_RUN_MS = 15 * 60_000;
/** Between a command's end and the hook's start, on a busy machine. */
const REPORT_MS = 5000;
/** Applying it later writes what was typed now. */
export const PATCH_FILE = /\.(?:patch|diff)$/;
/** Such a tool may write a file without saying which, as an MCP server's can. */
const WRITING_TOOL = /write|edit|replace|insert|create|patch|append/i;

/** While a command ran, by the clock of the file system. */
export interface Span {
  call: string;
  from: number;
  /** Missing while it has not reported. */
  to?: number;
  agent?: string;
  cwd: string;
  command?: string;
  shell?: ShellName;
}

export function writingCommands(routed: readonly Routed[]): CommandEvent[] {
  const commands = routed.flatMap(({ event }) => (event.kind === 'command' ? event : []));
  return [...new Set(commands)].filter(
    ({ command, cwd, shell }) => !isReadOnly(parseShell(command, cwd, undefined, shell)),
  );
}

/** Notes a call that is about to run. True if it types into a file that some scar watches. */
export function noteCall(run: HookRun<HookCallAt<'before'>>, call: string, routed: readonly Routed[]): boolean {
  const { session } = run;
  const [command] = run.guards.some(({ project }) => hasBaseline(run, project)) ? writingCommands(routed) : [];
  if (command) {
    const kept = command.command.length <= LONGEST_COMMAND ? maskSecrets(command.command) : undefined;
    session.work.add({
      t: 'began',
      call,
      at: session.now(),
      agent: run.call.agent,
      cwd: command.cwd,
      command: kept,
      shell: command.shell,
    });
  }
  return noteTyping(run, call, routed);
}

/** True if anything was typed into a file that some scar watches. */
export function noteTyping({ session, call: { agent } }: HookRun, call: string, routed: readonly Routed[]): boolean {
  const typed = new Map<string, Pick<ChangeEvent, 'from'> & ReturnType<typeof differenceOf>>();
  for (const { guard, event } of routed) {
    if (event.kind !== 'change' || event.after === undefined || event.indirect || guard.scars.length === 0) continue;
    const names = [event.path, event.from ?? []].flat();
    if (!names.some((path) => isWatched(guard, path) || PATCH_FILE.test(path))) continue;
    const [file = '', from] = names.map((path) => resolve(guard.project.root, path));
    typed.set(file, { from, ...differenceOf(event) });
  }
  if (typed.size === 0) return false;
  const at = session.now();
  return session.work.add(
    ...[...typed].map(([file, change]) => ({ t: 'typed' as const, call, at, agent, file, ...change })),
  );
}

/** Notes what a tool that scars does not know was given to write. */
export function noteToolInput(run: HookRun<HookCallAt<'after'>>, routed: readonly Routed[]): void {
  const event = routed[0]?.event;
  if (event?.kind !== 'tool' || event.subagent || !WRITING_TOOL.test(event.name) || !hasBaseline(run, run.project))
    return;
  run.session.work.add({ t: 'given', agent: run.call.agent, text: maskSecrets(event.input) });
}

/** Notes that a command has ended, and returns when. */
export function noteEnd({ session }: HookRun, call: string): number {
  const at = session.now();
  session.work.add({ t: 'ended', call, at });
  return at;
}

/** When the command that has just ended began. The wait for the user's permission is not part of it. */
export function startOf({ session, call: { ms } }: HookRun<HookCallAt<'after'>>, call: string, end: number): number {
  const announced = session.work.all('began', call).at(-1)?.at ?? 0;
  return Math.max(announced, ms === undefined ? 0 : end - ms - REPORT_MS);
}

export function spansIn(work: Journal<WorkEntry>): Span[] {
  const ends = work.all('ended');
  return work.all('began').map(({ call, at, agent, cwd, command, shell }) => {
    const end = ends.find((each) => each.at >= at && (each.call === undefined || each.call === call));
    return { call, from: at, to: end?.at, agent, cwd, command, shell };
  });
}

export function isDuring({ from, to = from + LONGEST_RUN_MS }: Pick<Span, 'from' | 'to'>, time: number): boolean {
  return time >= from && time <= to;
}

/** The lines from the first that differs to the last. */
function differenceOf({ before, after }: ChangeEvent): { added: string; removed: string } {
  if (!before || !after) return { added: after ?? '', removed: before ?? '' };
  const [old, next] = [before.split('\n'), after.split('\n')];
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const middle = (lines: string[]): string => lines.slice(head, lines.length - tail).join('\n');
  return { added: middle(next), removed: middle(old) };
}
