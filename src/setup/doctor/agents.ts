import fs from 'node:fs';
import type { Host } from '../../hosts/host.js';
import type { PluginWiring } from '../../hosts/install.js';
import { lastCallFile } from '../../project/fire-log.js';
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { mayStartPnpFile, mayStartProjectScript } from '../launcher.js';
import { stamped } from '../own-files.js';
import { isUsedIn, isWired } from '../wire.js';
import { wiredFile, wiredText } from '../wire-file.js';
import { initCommand } from './command.js';
import { type Checkup, ok, warn } from './diagnosis.js';
import { examineHooks } from './hooks.js';
import { probePlugin } from './probe.js';

function* examinePlugin(project: Project, host: Host, wiring: PluginWiring): Generator<Checkup> {
  const scopes = [true, false].filter((user) => isWired(project, host, user));
  for (const user of scopes) {
    const file = wiredFile(project, host, wiring, user);
    const name = displayPath(project, file);
    const source = wiredText(project, wiring, user);
    const init = `Run ${initCommand(host, user)}.`;
    if (tryReadInside(project, file) !== stamped(file, source))
      yield warn(
        `${name} is not what this copy of scars writes, so it was not fired.`,
        `If you edited it, remove it. ${init}`,
      );
    else if (!mayStartProjectScript(project) || !mayStartPnpFile(project))
      yield warn(
        `${name} starts a node_modules/scars or .pnp.cjs that may have come with the project's files, so it was not fired.`,
        "Install the project's dependencies afresh.",
      );
    else {
      const observation = probePlugin(project, wiring, source, init);
      yield { ...observation, message: `${name}: ${observation.message}` };
    }
  }
  if (scopes.length > 1)
    yield warn(
      'The plugin is in both your settings and the project, so scars starts twice.',
      `Keep one: \`scars uninstall --agent ${host.name}\`.`,
    );
}

function lastCall(project: Project, host: Host): Checkup {
  const file = lastCallFile(project, host.name);
  if (!fs.existsSync(file)) return warn('It has not yet called scars in this project.', host.advice);
  return ok(`It last called at ${fs.statSync(file).mtime.toISOString().slice(0, 16).replace('T', ' ')} UTC.`);
}

/** Empty when the host is not set up. */
export function examineAgent(project: Project, host: Host, hasScars: boolean): Checkup[] {
  const { wiring } = host;
  if (wiring.kind === 'lint' || wiring.kind === 'rules') {
    return [true, false].some((user) => isWired(project, host, user)) ? [ok(`It is set up. ${host.advice}`)] : [];
  }
  const found = [
    ...(wiring.kind === 'hooks' ? examineHooks({ project, host, wiring }) : examinePlugin(project, host, wiring)),
  ];
  // While there are no scars, calls are not recorded.
  const isExplained = found.some(({ fix }) => fix === host.advice);
  return found.length > 0 && hasScars && !isExplained ? [...found, lastCall(project, host)] : found;
}

export function unguardedAgent(project: Project, host: Host): Checkup[] {
  return isUsedIn(project, host)
    ? [warn('The project has files for it, but it is not set up.', `Run ${initCommand(host, false)}.`)]
    : [];
}
