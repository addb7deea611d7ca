// Whether one installed command can start scars. It is fired only when it can run nothing that came with a clone.
import fs from 'node:fs';
import type { Host } from '../../hosts/host.js';
import type { HookEvent, HooksWiring } from '../../hosts/install.js';
import type { Project } from '../../project/project.js';
import { hookCommand, installCommand, launcherKindIn, releasedCommand, scriptIn } from '../hook-command.js';
import {
  absoluteLauncher,
  installedCheckout,
  type Launcher,
  mayStartPnpFile,
  mayStartProjectScript,
  nearestPnpFile,
  nearestScript,
  pnpFile,
  pnpLauncher,
  projectLauncher,
} from '../launcher.js';
import { PACKAGE_MANAGERS } from '../package-manager.js';
import { commandsOf, type HookTexts } from '../registrations.js';
import { type Checkup, fail, warn } from './diagnosis.js';
import { probeCommand, shellFor } from './probe.js';

export interface HookedHost {
  project: Project;
  host: Host;
  wiring: HooksWiring;
}

interface SettingsName {
  name: string;
  /** The user's own file, which no clone can have written. */
  user: boolean;
}

export const initCommand = (host: Host, user: boolean): string =>
  `\`scars init --agent ${host.name}${user ? ' --user' : ''}\``;

/** Whether `write` gives this very text, for any launcher. */
function isWrittenBy(
  write: typeof hookCommand,
  { project, host, wiring }: HookedHost,
  event: HookEvent,
  hook: HookTexts,
): boolean {
  const launchers: Launcher[] = [
    { kind: 'project' },
    ...PACKAGE_MANAGERS.map((manager) => ({ ...projectLauncher(project), manager })),
    pnpLauncher(project),
    { kind: 'path' },
    { kind: 'recorded' },
    absoluteLauncher(),
    absoluteLauncher(project),
  ];
  const { field } = shellFor(project, hook);
  return launchers.some(
    (launcher) => commandsOf(wiring.handler(write(host.name, wiring, event, launcher)))[field] === hook[field],
  );
}

/** What keeps the command from finding a scars that works. */
function missingInstall(
  project: Project,
  command: string,
  { name, user }: SettingsName,
  init: string,
): Checkup | undefined {
  const [script, kind] = [scriptIn(command), launcherKindIn(command)];
  const install = (launcher: Launcher): string =>
    `Install the project's dependencies: \`${installCommand(launcher)}\`.`;
  if (script && !fs.existsSync(script)) return fail(`${name} starts ${script}, which is gone.`, init);
  if (!user && kind !== 'path' && kind !== 'pnp' && pnpFile(project))
    return fail(`${name} does not load Yarn's .pnp.cjs, without which the project's scars cannot run.`, init);
  if (kind === 'pnp' && !nearestPnpFile(project))
    return fail(
      `${name} starts scars through .pnp.cjs, which is not there.`,
      nearestScript(project) ? init : install(pnpLauncher(project)),
    );
  if (kind !== 'project') return undefined;
  if (!nearestScript(installedCheckout(project)))
    return fail(`${name} starts node_modules/scars, which is not installed.`, install(projectLauncher(project)));
  return nearestScript(project) || command.includes('--git-common-dir')
    ? undefined
    : fail(
        `${name} starts node_modules/scars, which only the main checkout has.`,
        `${init} The hook then finds it there.`,
      );
}

export function* examineCommand(
  subject: HookedHost,
  { name, user }: SettingsName,
  event: HookEvent,
  hook: HookTexts,
): Generator<Checkup> {
  const { project, host, wiring } = subject;
  const { command } = hook;
  const init = `Run ${initCommand(host, user)}.`;
  if (/\b(?:npx|bunx|pnpx|dlx|npm exec)\b/.test(command)) {
    return yield warn(
      `${name} starts scars through a package runner, which is slow and may fetch somebody else's package of that name. It was not fired.`,
      `Remove that hook. ${init}`,
    );
  }
  if (project.env.NODE_EXTRA_CA_CERTS && !command.includes('NODE_EXTRA_CA_CERTS= '))
    yield warn(`The command in ${name} leaves NODE_EXTRA_CA_CERTS set, which makes Node slow to start.`, init);
  const missing = missingInstall(project, command, { name, user }, init);
  if (missing) return yield missing;

  const isReleased = isWrittenBy(releasedCommand, subject, event, hook);
  if (!user && !isReleased && !isWrittenBy(hookCommand, subject, event, hook)) {
    yield warn(`The command in ${name} is not one that this copy of scars writes, so it was not fired.`, init);
  } else if (command.includes('node_modules/scars') && !mayStartProjectScript(project)) {
    yield warn(
      `${name} starts a node_modules/scars that may have come with the project's files, so it was not fired.`,
      "Install the project's dependencies afresh, and run node_modules/.bin/scars doctor.",
    );
  } else if (launcherKindIn(command) === 'pnp' && !mayStartPnpFile(project)) {
    yield warn(
      `${name} starts a .pnp.cjs that may have come with the project's files, so it was not fired.`,
      'Run `yarn scars doctor`.',
    );
  } else {
    const observation = probeCommand(project, wiring, hook, init);
    const upgrade = isReleased && observation.status === 'ok' && ` It is version 0.1's, which has no resident. ${init}`;
    yield { ...observation, message: `${name}: ${observation.message}${upgrade || ''}` };
  }
}
