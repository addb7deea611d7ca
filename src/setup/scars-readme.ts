// `.scars/README.md`: what the folder is, and how a teammate gets scars in this project.
import { packageFile } from '../package.js';
import { readText } from '../project/files.js';
import type { Project } from '../project/project.js';
import { join } from '../syntax/paths.js';
import { installCommand } from './hook-command.js';
import { sharedLauncher } from './launcher.js';
import { removeOwnFile, writeOwnFile } from './own-files.js';
import type { PackageManager } from './package-manager.js';
import type { Setup } from './setup.js';

const WHAT = "what the team's scars are, and how to install scars";
/** None of them fetches a package of that name when the project lacks it. */
const RUNNERS: Record<PackageManager, string> = { npm: 'npx --no', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bun run' };

export function writeScarsReadme({ project, changeSet }: Setup): void {
  const file = join(project.scarsDir, 'README.md');
  const isTheTeams = changeSet.read(file)?.includes('Written by `scars init`') === false;
  if (isTheTeams) return;
  const template = readText(packageFile('integrations/scars-folder.md')) ?? '';
  writeOwnFile(changeSet, file, template.replace('{{install}}', howToInstall(project)), WHAT);
}

export function removeScarsReadme({ project, changeSet }: Setup): void {
  removeOwnFile(changeSet, join(project.scarsDir, 'README.md'), WHAT);
}

function howToInstall(project: Project): string {
  const launcher = sharedLauncher(project, 'project') ?? { kind: 'path' };
  const manager = launcher.kind === 'pnp' ? 'yarn' : launcher.kind === 'project' ? launcher.manager : undefined;
  const command = installCommand(launcher).replace(/^[^,]+/, '`$&`');
  return manager
    ? `To get scars, run ${command}. Its commands then start with \`${RUNNERS[manager]} scars\`.`
    : `To get scars, run ${command}, and then \`scars init\` here. The package of that name on the npm registry is not this one.`;
}
