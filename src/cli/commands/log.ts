import type { Command } from '@commander-js/extra-typings';
import { log } from '../../measure/log.js';
import { formatLog } from '../../report/log.js';
import { formatOption, positiveInteger, report } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('log')
    .description('list the fires, newest first')
    .option('-n, --limit <count>', 'at most this many', positiveInteger)
    .option('--scar <id>', 'only this scar')
    .option('--session <id>', 'only this conversation')
    .addOption(formatOption())
    .action(async ({ format, ...options }) => report(format, await log(options), formatLog));
}
