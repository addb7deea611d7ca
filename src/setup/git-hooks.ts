import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { shellWord } from '../hosts/shell-word.js';
import { realPath, tryReadText } from '../project/files.js';
import { git, tryGit } from '../project/git/run.js';
import { tryReadInside } from '../project/links.js';
import type { Project, Repository } from '../project/project.js';
import { basename, dirname, join, resolve, within } from '../syntax/paths.js';
import { BLOCK_MARK, block, findBlock, withBlock, withoutBlocks } from './blocks.js';
import { gateSteps, launcherKindIn } from './hook-command.js';
import { absoluteLauncher, fallbackLauncher, type Launcher, sharedLauncher } from './launcher.js';
import { addToLefthook, removeFromLefthook, usesLefthook } from './lefthook.js';
import type { Setup } from './setup.js';

/** What each hook has scars do. `$file` is the hook's first argument. */
const GIT_HOOKS = { 'pre-commit': 'check --staged', 'commit-msg': 'check --message-file "$file"' } as const;
type GitHook = keyof typeof GIT_HOOKS;
export const GIT_HOOK_NAMES = Object.keys(GIT_HOOKS) as GitHook[];

const SHEBANG = '#!/bin/sh\n';
const SHELL_SHEBANG = /^#!.*\b(?:ba|da|z|k)?sh\b/;
const LOOKS_AT_OWN_NAME = /basename|argv\[0\]|\$\{0##|PROGRAM_NAME/;
const DISPLACED = '.before-scars';

/** Where hooks are written by hand. Husky keeps its own stubs in `_`, and runs the files in the folder above. */
export function hooksFolder(project: Project): { folder: string; husky: boolean } {
  const folder = resolve(project.root, git(project, ['rev-parse', '--git-path', 'hooks']).trim());
  const husky =
    basename(folder) === '_' && (basename(dirname(folder)) === '.husky' || fs.existsSync(join(folder, 'h')));
  return { folder: husky ? dirname(folder) : folder, husky };
}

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
  if (!isShared) return absoluteLauncher(project);
  const present = findBlock(tryReadInside(project, file) ?? null);
  return sharedLauncher(project, present ? launcherKindIn(present) : undefined) ?? fallbackLauncher(project);
}

/** Whether our lines can go into the hook itself: it is a shell script that runs, and no link to a file elsewhere. */
function takesLines(file: string, husky: boolean): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return true;
  const text = stats.isFile() ? tryReadText(file) : undefined;
  if (typeof text !== 'string') return false;
  const runs = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  return husky || (runs && (!text.startsWith('#!') || SHELL_SHEBANG.test(text)));
}

function addHook({ changeSet }: Setup, file: string, name: GitHook, steps: string[], husky: boolean): void {
  const what = `git's ${name} hook`;
  // A subshell, so that the hook's own arguments, variables and `set -e` are as they were.
  const lines = ['(', ...['set +eu', ...steps].map((step) => `  ${step}`), ') </dev/null || exit 1'];
  if (takesLines(file, husky)) {
    const text = changeSet.read(file) ?? SHEBANG;
    const displaced = fs.existsSync(file + DISPLACED) ? [runDisplaced(name)] : [];
    changeSet.write(file, withBlock(text, block([...lines, ...displaced]), text.startsWith('#!') ? 0 : -1), what, {
      executable: true,
    });
  } else if (LOOKS_AT_OWN_NAME.test(tryReadText(file) ?? '') || fs.existsSync(file + DISPLACED)) {
    changeSet.notes.push(
      `${changeSet.name(file)} could not be added to or moved safely. Have it run: scars ${GIT_HOOKS[name].replace('$file', '$1')}`,
    );
  } else {
    changeSet.move(file, file + DISPLACED, `your own hook, which now runs from ${name}${DISPLACED}`);
    changeSet.write(file, withBlock(SHEBANG, block([...lines, runDisplaced(name)])), what, { executable: true });
  }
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
  if (!husky && usesLefthook(repository)) {
    const scripts = GIT_HOOK_NAMES.map(
      (name) => [name, stepsFor(project, repository, name, { kind: 'recorded' })] as const,
    );
    addToLefthook(setup, repository, scripts);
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
  for (const name of GIT_HOOK_NAMES) {
    const file = join(folder, name);
    addHook(setup, file, name, stepsFor(project, repository, name, launcherFor(project, repository, file)), husky);
  }
}

export function removeGitHooks(setup: Setup): void {
  const { project, changeSet } = setup;
  if (!project.git) return;
  removeFromLefthook(setup, project.git);
  // core.hooksPath may have been set since.
  for (const folder of new Set([hooksFolder(project).folder, join(project.git.commonDir, 'hooks')])) {
    for (const name of GIT_HOOK_NAMES) {
      const file = join(folder, name);
      const text = changeSet.readIfItHolds(file, BLOCK_MARK);
      if (text === undefined) continue;
      const rest = withoutBlocks(text);
      const displaced = fs.lstatSync(file + DISPLACED, { throwIfNoEntry: false });
      if (displaced && rest === SHEBANG) changeSet.move(file + DISPLACED, file, `your own hook, back at ${name}`);
      else changeSet.write(file, rest === SHEBANG ? null : rest, `git's ${name} hook`);
      if (displaced && rest !== SHEBANG)
        changeSet.notes.push(
          `${changeSet.name(file)} has been edited, so ${name}${DISPLACED} was not moved back and no longer runs.`,
        );
    }
  }
}
