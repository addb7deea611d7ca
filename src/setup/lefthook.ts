// Lefthook rewrites the files in git's hooks folder, so scars goes into its configuration. That is the team's where it
// can be: lefthook looks for the local one in the checkout alone, and no other worktree has it.
import { BLOCK_MARK } from './blocks.js';
import { GIT_HOOK_NAMES, type GitHook } from './git-hook-files.js';
import { asOneCommand } from './hook-command.js';
import { keepOutOfGit, type Setup } from './setup.js';
import { withYamlEntries, yamlWithoutBlocks } from './yaml-blocks.js';

const WHAT = 'git hooks, through lefthook';

/** False when neither file can take our lines. */
export function addToLefthook(
  setup: Setup,
  [shared, local]: [string, string],
  stepsOf: (hook: GitHook) => string[],
): boolean {
  const { changeSet } = setup;
  for (const file of [shared, local]) {
    const text = withCommands(setup, file, stepsOf);
    if (text === undefined) continue;
    removeFromLefthook(setup, [file === shared ? local : shared]);
    changeSet.write(file, text, WHAT);
    changeSet.notes.push('Run `lefthook install`, so that git calls lefthook for both pre-commit and commit-msg.');
    if (file === shared) return true;
    keepOutOfGit(setup, local);
    changeSet.notes.push(
      `${changeSet.name(local)} holds for this checkout alone: run \`scars init --git\` in each worktree.`,
    );
    return true;
  }
  changeSet.notes.push(
    `No git hook was written: ${changeSet.name(local)} is not plain YAML. ` +
      'Add `scars check --staged` to its pre-commit and `scars check --message-file {1}` to its commit-msg.',
  );
  return false;
}

function withCommands(
  { changeSet }: Setup,
  file: string,
  stepsOf: (hook: GitHook) => string[],
): string | null | undefined {
  let text = /\.ya?ml$/.test(file) ? yamlWithoutBlocks(changeSet, file) : undefined;
  for (const hook of GIT_HOOK_NAMES) {
    const run = asOneCommand(stepsOf(hook)) + (hook === 'commit-msg' ? ' "{1}"' : '');
    if (text !== undefined)
      text = withYamlEntries(changeSet.name(file), text, [hook, 'commands'], { 'scars-check': { run } });
  }
  return text;
}

export function removeFromLefthook({ changeSet }: Setup, files: readonly string[]): void {
  for (const file of files)
    if (changeSet.readIfItHolds(file, BLOCK_MARK)) changeSet.write(file, yamlWithoutBlocks(changeSet, file), WHAT);
}
