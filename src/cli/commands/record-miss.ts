import { type Command, Option } from '@commander-js/extra-typings';
import { recordMiss } from '../../enforce/review/misses.js';
import { formatRecordedMiss } from '../../report/review.js';
import { SEVERITIES } from '../../scar/types.js';
import { formatOption, report, scarFileOption, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('record-miss')
    .description('record a mistake that a review missed, so that its return is blocked')
    .requiredOption('--what-missed <text>', 'what was missed, and what to do instead')
    .requiredOption('--pattern <regex>', 'a regex that would have caught it, in any letter case')
    .addOption(new Option('--severity <severity>', 'how much it costs (default: warning)').choices(SEVERITIES))
    .option('--example <code>', 'code that the pattern must match')
    .addOption(scarFileOption())
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, ...options }) => report(format, await recordMiss(options), formatRecordedMiss));
}
