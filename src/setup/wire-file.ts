import type { Host } from '../hosts/host.js';
import type { FileWiring } from '../hosts/install.js';
import { packageFile } from '../package.js';
import { readText } from '../project/files.js';
import type { Project } from '../project/project.js';
import { join } from '../syntax/paths.js';
import { installCommand } from './hook-command.js';
import { absoluteLauncher, sharedLauncher } from './launcher.js';
import { removeOwnFile, writeOwnFile } from './own-files.js';
import type { Setup } from './setup.js';

export function wiredFile(project: Project, host: Host, wiring: FileWiring, user: boolean): string {
  return user ? join(host.home(project.env), wiring.user) : join(project.root, wiring.shared);
}

/** A plugin is one file, so what it imports from beside itself is put in. A host may call whatever that exports. */
function sourceText(name: string): string {
  return (readText(packageFile('integrations', name)) ?? '').replace(
    /^import .* from '\.\/(.+)';$/m,
    (_, part: string) =>
      sourceText(part)
        .replace(/^\/\/.*\n|^export /gm, '')
        .trimEnd(),
  );
}

/** In a repository the plugin looks for scars by itself, so that the file is the same on every machine. */
export function wiredText(project: Project, wiring: FileWiring, user: boolean): string {
  const text = sourceText(wiring.source);
  const shared = user ? undefined : sharedLauncher(project, project.git && 'project');
  if (shared) return text.replace(/^const INSTALL = .*/m, () => `const INSTALL = '${installCommand(shared)}';`);
  if (!user && project.git) return text;
  const words = ['node', absoluteLauncher().script];
  return text.replace('const LAUNCHER = null;', () => `const LAUNCHER = ${JSON.stringify(words)};`);
}

const purpose = (host: Host, wiring: FileWiring): string => `${host.title} ${wiring.kind}`;

export function wireFile({ project, user, changeSet }: Setup, host: Host, wiring: FileWiring): void {
  writeOwnFile(
    changeSet,
    wiredFile(project, host, wiring, user),
    wiredText(project, wiring, user),
    purpose(host, wiring),
  );
}

export function unwireFile({ project, user, changeSet }: Setup, host: Host, wiring: FileWiring): void {
  removeOwnFile(changeSet, wiredFile(project, host, wiring, user), purpose(host, wiring));
}
