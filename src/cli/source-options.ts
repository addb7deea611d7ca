import { type Command, Option } from '@commander-js/extra-typings';
import { positiveInteger } from './terminal.js';
import { commitsOption, daysOption } from './window-options.js';

/** The flags that say where lessons come from. With none, every local source is read. */
export function withSources<Args extends unknown[]>(command: Command<Args>) {
  return command
    .option('--instructions', 'from CLAUDE.md, AGENTS.md and other rule files')
    .option('--history', 'from fix and revert commits')
    .option('--transcripts', "from your agents' conversations")
    .option('--commit <rev>', 'from one fix')
    .option('--pr <n>', "from a pull request's review comments and CI runs")
    .addOption(new Option('--prs [n]', 'from the latest n pull requests').preset('20').argParser(positiveInteger))
    .option('--gaps', 'from the gap log')
    .addOption(commitsOption())
    .addOption(daysOption())
    .option('--all', "read every project's transcripts; finds from others become personal scars");
}

/** The flags that say what drafts are proven on. */
export function withProofOptions<Args extends unknown[]>(command: Command<Args>) {
  return command
    .option('--lesson <id>', 'the lesson that they were drafted from')
    .option('--commit <rev>', 'the fix that they were drafted from')
    .addOption(commitsOption(200))
    .addOption(daysOption())
    .option('--all', "read every project's transcripts");
}
