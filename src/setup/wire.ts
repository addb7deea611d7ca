import fs from 'node:fs';
import type { Host } from '../hosts/host.js';
import { HOSTS } from '../hosts/hosts.js';
import { tryReadInside } from '../project/links.js';
import { findProgram } from '../project/programs.js';
import type { Project } from '../project/project.js';
import { join } from '../syntax/paths.js';
import type { Setup } from './setup.js';
import { unwireFile, wiredFile, wireFile } from './wire-file.js';
import { settingsFiles, unwireHooks, wireHooks } from './wire-hooks.js';
import { unwireLint, wireLint } from './wire-lint.js';

export function wire(setup: Setup, host: Host): void {
  const { wiring } = host;
  if (wiring.kind === 'hooks') wireHooks(setup, host, wiring);
  else if (wiring.kind === 'lint') wireLint(setup, host, wiring);
  else wireFile(setup, host, wiring);
}

export function unwire(setup: Setup, host: Host): void {
  const { wiring } = host;
  if (wiring.kind === 'hooks') unwireHooks(setup, host, wiring);
  else if (wiring.kind === 'lint') unwireLint(setup, host, wiring);
  else unwireFile(setup, host, wiring);
}

/** The files through which the host may start scars. */
function filesOf(project: Project, host: Host, user: boolean): string[] {
  const { wiring } = host;
  if (wiring.kind === 'hooks') return settingsFiles(project, host, wiring, user);
  if (wiring.kind === 'lint') return user ? [] : [join(project.root, wiring.shared)];
  return [wiredFile(project, host, wiring, user)];
}

export function isWired(project: Project, host: Host, user: boolean): boolean {
  const mark = host.wiring.kind === 'hooks' ? `hook ${host.name}` : 'scars';
  return filesOf(project, host, user).some((file) => tryReadInside(project, file)?.includes(mark));
}

export function isUsedIn(project: Project, host: Host): boolean {
  return host.signs.some((sign) => fs.existsSync(join(project.root, sign)));
}

/** The hosts that the project has files for, and those with hooks that this machine has. */
export function detectHosts(project: Project, user: boolean): Host[] {
  const { env } = project;
  const isOnMachine = (host: Host): boolean =>
    host.program !== undefined && (fs.existsSync(host.home(env)) || findProgram(host.program, env) !== undefined);
  return HOSTS.filter((host) => isOnMachine(host) || (!user && isUsedIn(project, host)));
}
