// `--help` and `--version`, in a small bundle that holds no command.
import fs from 'node:fs';
import { Command } from '@commander-js/extra-typings';
import { packageFile } from '../package.js';
import { runProgram } from './program.js';

export interface CommandSummary {
  stage: string;
  /** The name with its aliases and arguments. */
  term: string;
  description: string;
}

export function main(args: readonly string[]): Promise<void> {
  return runProgram(args, (program) => {
    const summaries = JSON.parse(fs.readFileSync(packageFile('dist/commands.json'), 'utf8')) as CommandSummary[];
    for (const { stage, term, description } of summaries)
      program.addCommand(new Command(term).description(description).helpGroup(stage));
  });
}
