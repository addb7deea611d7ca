import { HOSTS } from '../hosts/hosts.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { join } from '../syntax/paths.js';
import { removeBlocks } from './blocks.js';
import { removeGitHooks } from './git-hooks.js';
import { runSetup, type SetupResult } from './init.js';
import { removeGapInstruction } from './instructions.js';
import { LAUNCHER_FILE } from './launcher.js';
import { endResident, residentsOf } from './resident/folder.js';
import { removeScarsReadme } from './scars-readme.js';
import { excludeFile, hostsNamed, type Setup } from './setup.js';
import { removeSkills } from './skills.js';
import { isWired, unwire } from './wire.js';

export interface UninstallOptions extends ProjectOptions {
  /** Only these agents. With neither this nor `git`, everything that `init` added is removed. */
  agents?: readonly string[];
  /** Only the git hooks. */
  git?: boolean;
  /** From the user's own settings, and not from the project. */
  user?: boolean;
  /** Work out the changes, and make none. */
  dryRun?: boolean;
}

/** Takes out what `init` added. The scars and their log stay. */
export async function uninstall(options: UninstallOptions = {}): Promise<SetupResult> {
  const project = openProject(options);
  const user = options.user === true;
  const everything = !options.agents && !options.git;
  const hosts = everything ? HOSTS : hostsNamed(options.agents ?? []);
  const wired = HOSTS.filter((host) => isWired(project, host, user));
  const [leaving, staying] = [
    wired.filter((host) => hosts.includes(host)),
    wired.filter((host) => !hosts.includes(host)),
  ];
  const result = await runSetup(project, options, leaving, (setup) => {
    for (const host of hosts) unwire(setup, host);
    removeSkills(setup, hosts, staying);
    if (options.git || (everything && !user)) removeGitHooks(setup);
    if (everything && !user) removeTheRest(setup);
    const elsewhere = hosts.filter((host) => !user && isWired(project, host, true)).map((host) => host.title);
    if (elsewhere.length > 0)
      setup.changeSet.notes.push(
        `Your own settings still start scars for ${elsewhere.join(', ')}: run \`scars uninstall --user\`.`,
      );
  });
  // An agent that is still set up starts another at its next call.
  if (result.applied && hosts.length > 0) for (const resident of residentsOf(project, user)) endResident(resident);
  return result;
}

function removeTheRest(setup: Setup): void {
  const { project, changeSet } = setup;
  removeGapInstruction(setup);
  removeScarsReadme(setup);
  const exclude = excludeFile(project);
  if (exclude) removeBlocks(changeSet, exclude, "kept this machine's settings out of git");
  if (project.git) changeSet.write(join(project.git.commonDir, LAUNCHER_FILE), null, 'where this machine keeps scars');
}
