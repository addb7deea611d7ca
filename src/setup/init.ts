import { ScarsError } from '../errors.js';
import type { Host } from '../hosts/host.js';
import { adviceOnParsers } from '../keep/languages.js';
import { realPath } from '../project/files.js';
import { userHome } from '../project/home.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { takenIds } from '../project/scar-files.js';
import { resolveStarter, starterText } from '../project/starters.js';
import { withLock } from '../project/user-files.js';
import { join } from '../syntax/paths.js';
import type { FileChange } from './change-set.js';
import { addGitHooks } from './git-hooks.js';
import { placeGapInstruction } from './instructions.js';
import { LAUNCHER_FILE, launcherFileText } from './launcher.js';
import { writeScarsReadme } from './scars-readme.js';
import { beginSetup, hostsNamed, type Setup, saveTraces } from './setup.js';
import { installSkills } from './skills.js';
import { detectHosts, isWired, wire } from './wire.js';

export interface InitOptions extends ProjectOptions {
  /** Default: the agents that the project or this machine uses. */
  agents?: readonly string[];
  /** Also judge each commit, in git's pre-commit and commit-msg hooks. */
  git?: boolean;
  /** Register in the user's own settings, for every project, and write nothing in this one. */
  user?: boolean;
  /** The ids of starter scars to switch on. Default: none. */
  starters?: readonly string[];
  /** Add a line to the instruction file that has the agent log a gap before it fixes a mistake. */
  gapInstruction?: boolean;
  /** Work out the changes, and make none. */
  dryRun?: boolean;
}

export interface SetupResult {
  root: string;
  agents: string[];
  changes: FileChange[];
  /** False after a dry run. */
  applied: boolean;
  /** What the user still has to do or know, such as an approval that a host asks for. */
  notes: string[];
}

/** Registers scars with the project's agents. If any file cannot be merged into, it throws and changes none. */
export async function init(options: InitOptions = {}): Promise<SetupResult> {
  const project = openProject(options);
  const user = options.user === true;
  if (!user && project.root === realPath(userHome(project.env))) {
    throw new ScarsError(
      `${project.root} is your home folder, and not a project.`,
      'Run it in a project, or add --user to guard every project.',
    );
  }
  const hosts = options.agents ? hostsNamed(options.agents) : detectHosts(project, user);
  const onParsers = user ? [] : await adviceOnParsers(project);
  return runSetup(project, options, hosts, (setup) => {
    if (!user) prepareProject(setup);
    if (!user) draftStarters(setup, options.starters ?? []);
    for (const host of hosts) wire(setup, host);
    installSkills(setup, hosts);
    if (!user) placeGapInstruction(setup, hosts, options.gapInstruction === true);
    if (options.git) addGitHooks(setup);
    setup.changeSet.notes.push(...adviceFor(setup, hosts, options), ...onParsers);
  });
}

/** Drafts the changes with `plan`, and makes them unless this is a dry run. */
export async function runSetup(
  project: Project,
  { user = false, dryRun = false }: Pick<InitOptions, 'user' | 'dryRun'>,
  hosts: readonly Host[],
  plan: (setup: Setup) => void,
): Promise<SetupResult> {
  const run = (): SetupResult => {
    const setup = beginSetup(project, user);
    plan(setup);
    saveTraces(setup);
    const { changeSet } = setup;
    if (!dryRun) changeSet.apply();
    const agents = hosts.map((host) => host.name);
    return {
      root: project.root,
      agents,
      changes: changeSet.changes(),
      applied: !dryRun,
      notes: [...new Set(changeSet.notes)],
    };
  };
  return dryRun ? run() : withLock(project, "the agents' settings", run);
}

function prepareProject(setup: Setup): void {
  const { project, changeSet } = setup;
  writeScarsReadme(setup);
  if (project.git) {
    const text = launcherFileText(project);
    changeSet.write(join(project.git.commonDir, LAUNCHER_FILE), text, 'where this machine keeps scars');
  }
}

function draftStarters({ project, changeSet }: Setup, ids: readonly string[]): void {
  const wanted = ids.flatMap((id) => resolveStarter(project, id));
  const taken = wanted.length > 0 ? takenIds(project) : new Set();
  for (const id of wanted)
    if (!taken.has(id)) changeSet.write(join(project.scarsDir, `${id}.md`), starterText(id), 'a starter scar');
}

function adviceFor({ project, user }: Setup, hosts: readonly Host[], options: InitOptions): string[] {
  if (hosts.length === 0 && !options.git)
    return ['No agent was found. Name yours with --agent, or add --git to check commits.'];
  const twice = hosts.filter((host) => isWired(project, host, !user));
  return [
    ...hosts.map((host) => `${host.title}: ${host.advice}`),
    ...twice.map(
      (host) =>
        `${host.title} now starts scars from both your settings and the project's, which costs time. Remove one with \`scars uninstall\`.`,
    ),
  ];
}
