import { type Command, Option } from '@commander-js/extra-typings';
import { MODEL_HOSTS } from '../../hosts/model.js';
import { parseChoice } from '../choice.js';
import { runLearn } from '../learn-flow.js';
import { withSources } from '../source-options.js';
import { formatOption, positiveInteger, yesOption } from '../terminal.js';

export function register(program: Command): void {
  const command = program
    .command('learn')
    .description('propose proven scars from your instructions, fixes and transcripts');
  withSources(command)
    .addOption(new Option('--model <host>', 'have your agent draft for the open lessons').choices(MODEL_HOSTS))
    .option('--limit <n>', 'with --model: the most lessons in this run (default: 12)', positiveInteger)
    .option('--apply <all|1,3>', 'write these proposals of the list that was shown', parseChoice)
    .option('--reject <all|1,3>', 'never propose these again', parseChoice)
    .option('--raise <all|1,3>', 'start these at the level of their draft, and not in shadow', parseChoice)
    .option('--again', 'also propose what was rejected or removed')
    .option('--declined', 'list what gave no proposal, and why')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(({ format, yes, declined, ...options }) => runLearn(options, { format, yes, declined }));
}
