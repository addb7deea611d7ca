// Lefthook rewrites the files in git's hooks folder, so scars goes into its configuration for one machine.

import fs from 'node:fs';
import type { Repository } from '../project/project.js';
import { join } from '../syntax/paths.js';
import { BLOCK_MARK } from './blocks.js';
import { asOneCommand } from './hook-command.js';
import { keepOutOfGit, type Setup } from './setup.js';
import { withYamlEntries, yamlWithoutBlocks } from './yaml-blocks.js';

const WHAT = 'git hooks, through lefthook';
const STEMS = ['lefthook', '.lefthook', '.config/lefthook'];
const FORMATS = ['yml', 'yaml', 'toml', 'json', 'jsonc'];

function findConfig({ top }: Repository, suffix: string): string | undefined {
  return STEMS.flatMap((stem) => FORMATS.map((format) => join(top, `${stem}${suffix}.${format}`))).find((file) =>
    fs.existsSync(file),
  );
}

export function usesLefthook(repository: Repository): boolean {
  return findConfig(repository, '') !== undefined;
}

export function lefthookLocalFile(repository: Repository): string {
  return (
    findConfig(repository, '-local') ??
    (findConfig(repository, '') ?? join(repository.top, 'lefthook.yml')).replace(/\.\w+$/, '-local.yml')
  );
}

export function addToLefthook(
  setup: Setup,
  repository: Repository,
  scripts: (readonly [hook: string, steps: string[]])[],
): void {
  const { changeSet } = setup;
  const file = lefthookLocalFile(repository);
  const name = changeSet.name(file);
  let text = /\.ya?ml$/.test(file) ? yamlWithoutBlocks(changeSet, file) : undefined;
  for (const [hook, steps] of scripts) {
    const run = asOneCommand(steps) + (hook === 'commit-msg' ? ' "{1}"' : '');
    if (text !== undefined) text = withYamlEntries(name, text, [hook, 'commands'], { 'scars-check': { run } });
  }
  if (text === undefined) {
    changeSet.notes.push(
      `No git hook was written: ${name} is not plain YAML. ` +
        'Add `scars check --staged` to its pre-commit and `scars check --message-file {1}` to its commit-msg.',
    );
    return;
  }
  changeSet.write(file, text, WHAT);
  keepOutOfGit(setup, file);
  changeSet.notes.push('Run `lefthook install`, so that git calls lefthook for both pre-commit and commit-msg.');
}

export function removeFromLefthook({ changeSet }: Setup, repository: Repository): void {
  const file = lefthookLocalFile(repository);
  if (changeSet.readIfItHolds(file, BLOCK_MARK)) changeSet.write(file, yamlWithoutBlocks(changeSet, file), WHAT);
}
