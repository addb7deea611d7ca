import { type Command, Option } from '@commander-js/extra-typings';
import { MODEL_HOSTS } from '../../hosts/model.js';
import { parseChoice } from '../choice.js';
import { runLearn } from '../learn-flow.js';
import { formatOption, positiveInteger, yesOption } from '../terminal.js';
import { commitsOption, daysOption } from '../window-options.js';

export function register(program: Command): void {
  program
    .command('learn')
    .description('propose proven scars from your instructions, fixes and transcripts')
    .option('--instructions', 'from CLAUDE.md, AGENTS.md and other rule files')
    .option('--history', 'from fix and revert commits')
    .option('--transcripts', "from your agents' conversations")
    .option('--commit <rev>', 'from one fix')
    .option('--pr <n>', "from a pull request's review comments and CI runs")
    .addOption(new Option('--prs [n]', 'from the latest n pull requests').preset('20').argParser(positiveInteger))
    .addOption(new Option('--model <host>', 'have your agent draft what was declined').choices(MODEL_HOSTS))
    .option('--apply <all|1,3>', 'write these proposals of the list that was shown', parseChoice)
    .option('--reject <all|1,3>', 'never propose these again', parseChoice)
    .option('--again', 'also propose what was rejected or removed')
    .option('--declined', 'list what gave no proposal, and why')
    .addOption(commitsOption())
    .addOption(daysOption())
    .option('--all', "read every project's transcripts; finds from others become personal scars")
    .addOption(yesOption())
    .addOption(formatOption())
    .action(({ format, yes, declined, ...options }) => runLearn(options, { format, yes, declined }));
}
