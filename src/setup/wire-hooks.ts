import type { Host } from '../hosts/host.js';
import type { HookEvent, HooksWiring } from '../hosts/install.js';
import type { Project } from '../project/project.js';
import { join } from '../syntax/paths.js';
import { hookCommand, launcherKindIn } from './hook-command.js';
import {
  absoluteLauncher,
  fallbackLauncher,
  isTracked,
  type Launcher,
  sharedLauncher,
  userLauncher,
} from './launcher.js';
import { addHooks, removeHooks } from './merge-hooks.js';
import { obstaclesIn } from './obstacles.js';
import { findRegistrations, type Registration, validateSettings } from './registrations.js';
import { keepOutOfGit, type Setup } from './setup.js';

export function settingsFiles(project: Project, host: Host, wiring: HooksWiring, user: boolean): string[] {
  if (user) return [join(host.home(project.env), wiring.user)];
  return [wiring.shared, ...(wiring.local ? [wiring.local] : [])].map((file) => join(project.root, file));
}

/** Our hooks in `file`. It throws when the file could not take one. */
function ourHooks({ changeSet }: Setup, host: Host, wiring: HooksWiring, file: string): Registration[] {
  const text = changeSet.read(file);
  if (!text?.trim()) return [];
  validateSettings(changeSet.name(file), text, wiring);
  return findRegistrations(text, host.name, wiring).filter((found) => found.ours);
}

function register(setup: Setup, host: Host, wiring: HooksWiring, file: string, launcher: Launcher): void {
  const { changeSet, traces } = setup;
  const name = changeSet.name(file);
  if (ourHooks(setup, host, wiring, file).length === 0) traces[name] = {};
  const handlerFor = (event: HookEvent): object => wiring.handler(hookCommand(host.name, wiring, event, launcher));
  const text = addHooks(changeSet.read(file), host.name, wiring, handlerFor, traces[name] ?? {});
  changeSet.write(file, text, `${host.title} hooks`);
  for (const { message, fix } of obstaclesIn({ file, name, text }, host, wiring))
    changeSet.notes.push(`${message} ${fix}`);
}

function unregister(setup: Setup, host: Host, wiring: HooksWiring, file: string): void {
  const { changeSet, traces } = setup;
  const text = changeSet.readIfItHolds(file, 'scars');
  if (text === undefined) return;
  const name = changeSet.name(file);
  validateSettings(name, text, wiring);
  const rest = removeHooks(text, host.name, wiring, traces[name]);
  changeSet.write(file, rest, `${host.title} hooks`);
  delete traces[name];
  if (rest && findRegistrations(rest, host.name, wiring).length > 0) {
    changeSet.notes.push(`${name} also starts scars from a command of your own, which was left as it is.`);
  }
}

export function wireHooks(setup: Setup, host: Host, wiring: HooksWiring): void {
  const { project, user } = setup;
  const files = settingsFiles(project, host, wiring, user);
  const [[present] = []] = files.map((file) => ourHooks(setup, host, wiring, file));
  const [shared = '', local] = files;
  const portable = user
    ? userLauncher(project.env)
    : sharedLauncher(project, present && launcherKindIn(present.command));
  const isLocal = !portable && local !== undefined && !isTracked(project, local);
  const target = isLocal ? local : shared;
  for (const file of files) if (file !== target) unregister(setup, host, wiring, file);
  register(setup, host, wiring, target, portable ?? (isLocal ? absoluteLauncher(project) : fallbackLauncher(project)));
  if (isLocal) keepOutOfGit(setup, target);
}

export function unwireHooks(setup: Setup, host: Host, wiring: HooksWiring): void {
  for (const file of settingsFiles(setup.project, host, wiring, setup.user)) unregister(setup, host, wiring, file);
}
