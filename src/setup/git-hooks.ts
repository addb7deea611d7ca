import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { shellWord } from '../hosts/shell-word.js';
import { realPath, tryReadText } from '../project/files.js';
import { tryGit } from '../project/git/run.js';
import type { Project, Repository } from '../project/project.js';
import { basename, dirname, join, within } from '../syntax/paths.js';
import { BLOCK_MARK, block, removeBlocks, withBlock, withoutBlocks } from './blocks.js';
import {
  blockIn,
  GIT_HOOK_NAMES,
  type GitHook,
  hooksFolder,
  isExecutable,
  isWrittenByPreCommit,
  KEPT_BY_PRE_COMMIT,
  lefthookConfigs,
  possibleHookFiles,
} from './git-hook-files.js';
import { gateSteps, launcherKindIn } from './hook-command.js';
import { absoluteLauncher, fallbackLauncher, type Launcher, pnpFile, pnpLauncher, sharedLauncher } from './launcher.js';
import { addToLefthook, removeFromLefthook } from './lefthook.js';
import type { Setup } from './setup.js';

/** What each hook has scars do. `$file` is the hook's first argument. */
const GIT_HOOKS: Record<GitHook, string> = {
  'pre-commit': 'check --staged',
  'commit-msg': 'check --message-file "$file"',
};

const SHEBANG = '#!/bin/sh\n';
const SHELL_SHEBANG = /^#!.*\b(?:ba|da|z|k)?sh\b/;
const LOOKS_AT_OWN_NAME = /basename|argv\[0\]|\$\{0##|PROGRAM_NAME/;
const DISPLACED = '.before-scars';

/** Git starts hooks at the top of the working tree, and the project may lie below it. */
function stepsFor(project: Project, repository: Repository, name: GitHook, launcher: Launcher): string[] {
  const below = within(repository.top, project.root);
  const steps = gateSteps(launcher, GIT_HOOKS[name]);
  if (!below) return steps;
  const makeAbsolute = 'case $1 in /* | ?:*) ;; *) set -- "$PWD/$1" ;; esac';
  return [makeAbsolute, 'export GIT_WORK_TREE="$PWD"', `cd ${shellWord(`./${below}`)} || exit 0`, ...steps];
}

function launcherFor(project: Project, repository: Repository, file: string): Launcher {
  const isShared = within(repository.top, file) !== undefined && within(repository.commonDir, file) === undefined;
  if (!isShared) return pnpFile(project) ? pnpLauncher(project) : absoluteLauncher(project);
  const present = blockIn(project, file);
  return sharedLauncher(project, present ? launcherKindIn(present) : undefined) ?? fallbackLauncher(project);
}

/** Whether our lines can go into the hook itself: it is a shell script that runs, and no link to a file elsewhere. */
function takesLines(file: string, husky: boolean): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return true;
  const text = stats.isFile() ? tryReadText(file) : undefined;
  if (typeof text !== 'string') return false;
  const isOurs = text !== SHEBANG && withoutBlocks(text) === SHEBANG;
  return husky || isOurs || (isExecutable(file) && (!text.startsWith('#!') || SHELL_SHEBANG.test(text)));
}

/** False when the user has to add it by hand. */
function addHook({ changeSet }: Setup, file: string, name: GitHook, steps: string[], husky: boolean): boolean {
  const what = `git's ${name} hook`;
  const displaced = join(dirname(file), name + DISPLACED);
  // A subshell, so that the hook's own arguments, variables and `set -e` are as they were.
  const lines = ['(', ...['set +eu', ...steps].map((step) => `  ${step}`), ') </dev/null || exit 1'];
  if (takesLines(file, husky)) {
    const text = changeSet.read(file) ?? SHEBANG;
    const ours = block(fs.existsSync(displaced) ? [...lines, runDisplaced(name)] : lines);
    // Husky runs its files with `sh`, and the team's are committed with the mode that they have.
    const executable = !husky || !fs.existsSync(file);
    changeSet.write(file, withBlock(text, ours, text.startsWith('#!') ? 0 : -1), what, { executable });
    return true;
  }
  if (LOOKS_AT_OWN_NAME.test(tryReadText(file) ?? '') || fs.existsSync(displaced)) {
    const command = GIT_HOOKS[name].replace('$file', '$1');
    changeSet.notes.push(
      `${changeSet.name(file)} could not be added to or moved safely. Have it run: scars ${command}`,
    );
    return false;
  }
  changeSet.move(file, displaced, `your own hook, which now runs from ${name}${DISPLACED}`);
  changeSet.write(file, withBlock(SHEBANG, block([...lines, runDisplaced(name)])), what, { executable: true });
  return true;
}

function runDisplaced(name: string): string {
  const theirs = `"$(dirname "$0")/${name}${DISPLACED}"`;
  return `if [ -x ${theirs} ]; then ${theirs} "$@" || exit; fi`;
}

export function addGitHooks(setup: Setup): void {
  const { project, changeSet } = setup;
  const repository = project.git;
  if (!repository)
    throw new ScarsError(`${project.root} is not in a git repository.`, 'Run `git init`, or leave out --git.');
  const { folder, husky } = hooksFolder(project);
  const lefthook = husky ? ([] as const) : lefthookConfigs(repository);
  if (lefthook.length === 2) {
    if (
      addToLefthook(setup, lefthook, (name) =>
        stepsFor(project, repository, name, launcherFor(project, repository, lefthook[0])),
      )
    )
      setup.gitHooks = [...GIT_HOOK_NAMES];
    return;
  }
  const isOwn = [repository.top, repository.commonDir].some((base) => within(base, realPath(folder)) !== undefined);
  const isUsable = !fs.existsSync(folder) || fs.statSync(folder).isDirectory();
  if (!isUsable || (!isOwn && !tryGit(project, ['config', '--local', 'core.hooksPath']))) {
    changeSet.notes.push(
      `No git hook was written: this repository's hooks come from ${folder}, which is not its own folder. ` +
        `Have pre-commit there run: scars check --staged`,
    );
    return;
  }
  setup.gitHooks = [];
  for (const name of GIT_HOOK_NAMES) {
    const called = join(folder, name);
    const file = isWrittenByPreCommit(project, called) ? called + KEPT_BY_PRE_COMMIT : called;
    // An older version wrote into the framework's own file.
    if (file !== called) removeBlocks(changeSet, called, `git's ${name} hook`);
    const steps = stepsFor(project, repository, name, launcherFor(project, repository, file));
    if (addHook(setup, file, name, steps, husky)) setup.gitHooks.push(name);
  }
}

export function removeGitHooks(setup: Setup): void {
  const { project } = setup;
  if (!project.git) return;
  setup.gitHooks = [];
  removeFromLefthook(setup, lefthookConfigs(project.git));
  // Since `init`, core.hooksPath may have changed, and another tool may have renamed our file.
  const folders = [hooksFolder(project).folder, join(project.git.commonDir, 'hooks'), join(project.git.top, '.husky')];
  for (const folder of new Set(folders))
    for (const name of GIT_HOOK_NAMES)
      for (const file of possibleHookFiles(folder, name)) removeHook(setup, file, name);
}

function removeHook({ changeSet }: Setup, file: string, name: GitHook): void {
  const text = changeSet.readIfItHolds(file, BLOCK_MARK);
  if (text === undefined) return;
  const rest = withoutBlocks(text);
  const displaced = join(dirname(file), name + DISPLACED);
  const hasDisplaced = text.includes(runDisplaced(name)) && fs.lstatSync(displaced, { throwIfNoEntry: false });
  if (hasDisplaced && rest === SHEBANG) changeSet.move(displaced, file, `your own hook, back at ${basename(file)}`);
  else changeSet.write(file, rest === SHEBANG ? null : rest, `git's ${name} hook`);
  if (hasDisplaced && rest !== SHEBANG)
    changeSet.notes.push(
      `${changeSet.name(file)} has been edited, so ${name}${DISPLACED} was not moved back and no longer runs.`,
    );
}
