// Which scars judge an event: those of each project found by walking up from what the action touches.
import fs from 'node:fs';
import type { Action } from '../engine/actions.js';
import type { AgentEvent, ChangeEvent, ReadEvent } from '../engine/events.js';
import { eventsOf, type Files, relativeEvent } from '../engine/events-of.js';
import type { Finding } from '../engine/judge.js';
import { ownFileAt } from '../engine/shell/own-files.js';
import { scriptOf } from '../engine/shell/scripts.js';
import { messageOf } from '../errors.js';
import { describeSize, LIMITS } from '../limits.js';
import { readText, realPath, tryReadText } from '../project/files.js';
import { gitOutside } from '../project/git/settings.js';
import type { Project } from '../project/project.js';
import { filesBelow } from '../project/tree.js';
import { basename, dirname, join, resolve, within } from '../syntax/paths.js';
import type { Outside } from '../syntax/shell/outside.js';
import type { Invocation } from '../syntax/shell/script.js';
import { GIT_TIMEOUT_MS, type Guard, type HookRun } from './run.js';

/** `rm -r node_modules` must not make the hook read it all. */
const MOST_LISTED = 300;

export interface Routed {
  guard: Guard;
  /** With paths relative to the guard's root. */
  event: AgentEvent;
}

export function diskFiles(run: HookRun): Files {
  return {
    read(path) {
      try {
        return readText(path);
      } catch (error) {
        if (fs.existsSync(path) && /limit/.test(messageOf(error)))
          run.problems.push({
            file: path,
            message: `Its content was not checked: it is larger than the limit of ${describeSize(LIMITS.fileBytes)}.`,
          });
        return undefined;
      }
    },
    list: (folder, depth) => filesBelow(folder, { most: MOST_LISTED, depth }),
  };
}

/** The events of a tool call, with absolute paths. An action past a limit is reported and let through. */
export function eventsOfCall(run: HookRun, actions: readonly Action[], files: Files): AgentEvent[] {
  const outside: Outside = {
    ...gitOutside(run.env, GIT_TIMEOUT_MS),
    ownFile: (path) => ownFileAt(path, run.session.conversation.all('wrote', JSON.stringify(path)), tryReadText),
  };
  const unfollowed = (error: Error): unknown =>
    run.problems.push({ file: "A command's scripts and aliases were not followed", message: messageOf(error) });
  return actions.flatMap((action) => {
    try {
      return eventsOf(action, run.project.cwd, { ...files, outside, unfollowed });
    } catch (error) {
      run.problems.push({ file: 'A tool call was not checked', message: messageOf(error) });
      return [];
    }
  });
}

export async function route(run: HookRun, events: readonly AgentEvent[]): Promise<Routed[]> {
  const routed: Routed[] = [];
  for (const event of events.filter((each) => !goesWithItsCheckout(run, each, events))) {
    for (const [project, placed] of placesOf(run, event))
      routed.push({ guard: await run.guardOf(project), event: placed });
  }
  return routed;
}

/** A line such as `cd ../other && npm install` runs in two projects, and each judges only its own part. */
export function isOwnFinding(run: HookRun, { project }: Guard, { invocation }: Finding): boolean {
  return (
    !invocation || run.projectsAround(projectOfFolder(run, invocation.cwd)).some(({ root }) => root === project.root)
  );
}

/** Removing the whole of a worktree, a clone or a copy changes nothing in a project. The agent's main checkout is no such. */
function goesWithItsCheckout(run: HookRun, event: AgentEvent, all: readonly AgentEvent[]): boolean {
  if (event.kind !== 'change' || event.after !== null) return false;
  const { root, git, marked } = run.projectAt(dirname(event.path));
  const isMain = git
    ? git.dir === run.project.git?.commonDir
    : within(root, run.project.root) !== undefined || within(run.project.root, root) !== undefined;
  if (!marked || isMain) return false;
  const removes = ({ program, args, cwd }: Invocation): boolean =>
    program === 'rm' &&
    cwd !== undefined &&
    args.some((arg) => within(realPath(resolve(cwd, arg)), git?.top ?? root) !== undefined);
  return all.some((each) => each.kind === 'command' && scriptOf(each).invocations.some(removes));
}

function placesOf(run: HookRun, event: AgentEvent): [Project, AgentEvent][] {
  if (event.kind === 'change' || event.kind === 'read') return placesOfFile(run, event);
  const folders =
    event.kind === 'command' ? [event.cwd, ...scriptOf(event).invocations.map(({ cwd }) => cwd)] : [undefined];
  const around = [...new Set(folders)].flatMap((folder) => run.projectsAround(projectOfFolder(run, folder)));
  return [...new Map(around.map((project) => [project.root, project])).values()].map((project) => [project, event]);
}

/** A folder that belongs to no project stays with the agent's own, so that `cd /tmp` is no way round a scar. */
function projectOfFolder(run: HookRun, folder: string | undefined): Project {
  const project = folder === undefined ? run.project : run.projectAt(folder);
  return project.marked ? project : run.project;
}

/** A file reached through a link is judged under its own name and under its target's. */
function placesOfFile(run: HookRun, event: ChangeEvent | ReadEvent): [Project, AgentEvent][] {
  const inRealFolder = (path: string): string => join(realPath(dirname(path)), basename(path));
  const removesLink = event.kind === 'change' && event.after === null;
  const names = new Set([inRealFolder(event.path), ...(removesLink ? [] : [realPath(event.path)])]);
  if (within(run.project.root, event.path) !== undefined) names.add(event.path);
  const from = event.kind === 'change' && event.from ? inRealFolder(event.from) : undefined;
  const places = [...names].flatMap((path) => {
    const owner = run.projectAt(dirname(path));
    const isOwned =
      within(owner.root, path) !== undefined && (owner.marked || within(run.project.root, path) === undefined);
    const placed = { ...event, path, ...(from ? { from } : {}) };
    return run
      .projectsAround(isOwned ? owner : run.project)
      .map((project): [Project, AgentEvent] => [project, relativeEvent(project.root, placed)]);
  });
  if (from === undefined || event.kind !== 'change') return places;
  // A file that is moved out of a project is deleted from it.
  const left = run
    .projectsAround(projectOfFolder(run, dirname(from)))
    .filter(({ root }) => !places.some(([project]) => project.root === root));
  const deletion = { kind: 'change', path: from, before: event.before, after: null } as const;
  return [...places, ...left.map((project): [Project, AgentEvent] => [project, relativeEvent(project.root, deletion)])];
}
