// The health of one host's command hooks.

import fs from 'node:fs';
import { parse } from 'jsonc-parser';
import { ScarsError } from '../../errors.js';
import type { Host } from '../../hosts/host.js';
import type { HookEvent, HooksWiring } from '../../hosts/install.js';
import { fieldsOf } from '../../hosts/payload.js';
import { tryReadText } from '../../project/files.js';
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { join } from '../../syntax/paths.js';
import { hookCommand, launcherKindIn, scriptIn } from '../hook-command.js';
import {
  absoluteLauncher,
  installedCheckout,
  type Launcher,
  mayStartProjectScript,
  nearestScript,
  projectLauncher,
} from '../launcher.js';
import { obstaclesIn } from '../obstacles.js';
import { commandOf, findRegistrations, type Registration, validateSettings } from '../registrations.js';
import { settingsFiles } from '../wire-hooks.js';
import { type Checkup, fail, ok, warn } from './diagnosis.js';
import { probeCommand } from './probe.js';

interface Settings {
  file: string;
  name: string;
  text: string;
  /** The user's own file, which no clone can have written. */
  user: boolean;
  registrations: Registration[];
}

interface Subject {
  project: Project;
  host: Host;
  wiring: HooksWiring;
}

export const initCommand = (host: Host, user: boolean): string =>
  `\`scars init --agent ${host.name}${user ? ' --user' : ''}\``;

/** In the order in which one overrides another. */
function readSettings({ project, host, wiring }: Subject): Settings[] {
  return [true, false].flatMap((user) =>
    settingsFiles(project, host, wiring, user).flatMap((file) => {
      const text = tryReadInside(project, file);
      if (!text?.trim()) return [];
      return {
        file,
        name: displayPath(project, file),
        text,
        user,
        registrations: findRegistrations(text, host.name, wiring),
      };
    }),
  );
}

/** Empty when the host has no scars hook. */
export function* examineHooks(subject: Subject): Generator<Checkup> {
  const { host, wiring } = subject;
  const all = readSettings(subject);
  const wired = all.filter(({ text }) => text.includes(`hook ${host.name}`));
  const plugin = all
    .map(({ text }) => wiring.enablesPlugin?.(fieldsOf(parse(text))))
    .findLast((on) => on !== undefined);
  if (wired.length === 0 && !plugin) return;

  for (const settings of all) {
    if (wired.includes(settings)) yield* examineFile(subject, settings);
    else
      for (const { message, fix } of obstaclesIn(settings, host, { switchedOff: wiring.switchedOff }))
        yield fail(message, fix);
  }
  const places = [...wired.map(({ name }) => name), ...(plugin ? ['the scars plugin'] : [])];
  if (plugin && wired.length === 0) yield ok('It is guarded by the scars plugin, which doctor does not fire.');
  if (places.length > 1) {
    yield warn(
      `It is registered in ${places.join(' and in ')}. Each call is logged once, but may start scars twice.`,
      `Keep one: \`scars uninstall --agent ${host.name}\` removes the project's, and with --user your own.`,
    );
  }
}

function* examineFile(subject: Subject, settings: Settings): Generator<Checkup> {
  const { project, host, wiring } = subject;
  const { name, text, user, registrations } = settings;
  try {
    validateSettings(name, text, wiring);
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    return yield fail(error.message, `Mend the file: until then ${host.title} runs no hook from it.`);
  }
  for (const { message, fix } of obstaclesIn(settings, host, wiring)) yield fail(message, fix);

  const of = (event: HookEvent): Registration[] => registrations.filter((found) => found.event === event.name);
  const named = (events: HookEvent[]): string => events.map((event) => event.name).join(', ');
  const missing = wiring.events.filter((event) => of(event).length === 0);
  const doubled = wiring.events.filter((event) => of(event).length > 1);
  if (missing.length > 0)
    yield fail(`${name} has no scars hook for ${named(missing)}.`, `Run ${initCommand(host, user)}.`);
  if (doubled.length > 0)
    yield warn(`${name} starts scars twice for ${named(doubled)}.`, `Run ${initCommand(host, user)}.`);

  const event = wiring.events.find(({ phase }) => phase === 'before');
  const [before] = event ? of(event) : [];
  if (event && before) yield* examineCommand(subject, settings, event, before.command);

  const { approval } = wiring;
  if (approval && !approval.covers(tryReadText(join(host.home(project.env), approval.file)) ?? '', settings.file)) {
    yield warn(`The hooks in ${name} have not been approved, so they do not run yet.`, host.advice);
  }
}

function isGenerated({ project, host, wiring }: Subject, event: HookEvent, command: string): boolean {
  const launchers: Launcher[] = [
    { kind: 'project' },
    projectLauncher(project),
    { kind: 'path' },
    { kind: 'recorded' },
    absoluteLauncher(),
    absoluteLauncher(project),
  ];
  return launchers.some(
    (launcher) => commandOf(wiring.handler(hookCommand(host.name, wiring, event, launcher))) === command,
  );
}

function* examineCommand(
  subject: Subject,
  { name, user }: Settings,
  event: HookEvent,
  command: string,
): Generator<Checkup> {
  const { project, host, wiring } = subject;
  const init = `Run ${initCommand(host, user)}.`;
  if (/\b(?:npx|bunx|pnpx|dlx|npm exec)\b/.test(command)) {
    const fix = `Remove that hook. ${init}`;
    return yield warn(
      `${name} starts scars through a package runner, which is slow and may fetch somebody else's package of that name. It was not fired.`,
      fix,
    );
  }
  if (project.env.NODE_EXTRA_CA_CERTS && !command.includes('NODE_EXTRA_CA_CERTS= ')) {
    yield warn(`The command in ${name} leaves NODE_EXTRA_CA_CERTS set, which makes Node slow to start.`, init);
  }
  const script = scriptIn(command);
  const usesProjectCopy = launcherKindIn(command) === 'project';
  if (script && !fs.existsSync(script)) yield fail(`${name} starts ${script}, which is gone.`, init);
  else if (usesProjectCopy && !nearestScript(installedCheckout(project))) {
    yield fail(`${name} starts node_modules/scars, which is not installed.`, "Install the project's dependencies.");
  } else if (usesProjectCopy && !nearestScript(project) && !command.includes('--git-common-dir')) {
    yield fail(
      `${name} starts node_modules/scars, which only the main checkout has.`,
      `${init} The hook then finds it there.`,
    );
  } else if (!user && !isGenerated(subject, event, command)) {
    yield warn(`The command in ${name} is not one that this copy of scars writes, so it was not fired.`, init);
  } else if (!mayStartProjectScript(project) && command.includes('node_modules/scars')) {
    yield warn(
      `${name} starts a node_modules/scars that may have come with the project's files, so it was not fired.`,
      "Install the project's dependencies afresh, and run node_modules/.bin/scars doctor.",
    );
  } else {
    const observation = probeCommand(project, wiring, command, init);
    yield { ...observation, message: `${name}: ${observation.message}` };
  }
}
