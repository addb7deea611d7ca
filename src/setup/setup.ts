import { ScarsError } from '../errors.js';
import type { Host } from '../hosts/host.js';
import { HOSTS } from '../hosts/hosts.js';
import { fieldsOf } from '../hosts/payload.js';
import { readState } from '../project/files.js';
import type { Project } from '../project/project.js';
import { join, within } from '../syntax/paths.js';
import { block, findBlock, withBlock } from './blocks.js';
import { ChangeSet } from './change-set.js';
import { type GitHook, recordedGitHooks, SETUP_RECORD } from './git-hook-files.js';
import type { Traces } from './merge-hooks.js';

/** One run of `init` or `uninstall`. */
export interface Setup {
  project: Project;
  /** The user's own settings, which hold in every project, and not the project's. */
  user: boolean;
  changeSet: ChangeSet;
  /** By settings file. */
  traces: Record<string, Traces>;
  /** The git hooks that are set up, so that it is noticed when one vanishes. */
  gitHooks: GitHook[];
}

function tracesFile({ project, user }: Pick<Setup, 'project' | 'user'>): string {
  return join(user ? project.home : project.stateDir, SETUP_RECORD);
}

export function beginSetup(project: Project, user: boolean): Setup {
  // The user's own files may be links to anywhere, as they are in a folder of dotfiles.
  const changeSet = new ChangeSet(user ? { ...project, root: project.home } : project);
  const traces = fieldsOf(readState<{ traces?: unknown }>(tracesFile({ project, user }))?.traces) as Setup['traces'];
  return { project, user, changeSet, traces, gitHooks: user ? [] : recordedGitHooks(project) };
}

export function saveTraces(setup: Setup): void {
  const { traces, gitHooks } = setup;
  const record = { version: 1, traces, ...(gitHooks.length > 0 && { gitHooks }) };
  const text = Object.keys(traces).length + gitHooks.length > 0 ? `${JSON.stringify(record)}\n` : null;
  setup.changeSet.write(tracesFile(setup), text, 'what uninstall and doctor need to know of this setup');
}

export function hostsNamed(names: readonly string[]): Host[] {
  // A host is also known by the name of its program.
  const wanted = names
    .map((name) => name.trim().toLowerCase())
    .map((name) => HOSTS.find(({ program }) => program === name)?.name ?? name);
  const unknown = wanted.find((name) => !HOSTS.some((host) => host.name === name));
  if (unknown === undefined) return HOSTS.filter((host) => wanted.includes(host.name));
  throw new ScarsError(
    `"${unknown}" is not an agent that scars knows.`,
    `Choose from: ${HOSTS.map((host) => host.name).join(', ')}.`,
  );
}

export function excludeFile(project: Project): string | undefined {
  return project.git && join(project.git.commonDir, 'info/exclude');
}

/** Keeps a file that holds this machine's paths out of `git status`. */
export function keepOutOfGit({ project, changeSet }: Setup, file: string): void {
  const exclude = excludeFile(project);
  const path = project.git && within(project.git.top, file);
  if (!exclude || !path) return;
  const text = changeSet.read(exclude);
  const patterns = new Set(findBlock(text)?.split('\n').slice(1, -1)).add(`/${path.replace(/[\\*?[]/g, '\\$&')}`);
  changeSet.write(exclude, withBlock(text, block([...patterns])), "keeps this machine's settings out of git");
}
