import type { Command } from '@commander-js/extra-typings';
import { log } from '../../measure/log/index.js';
import { formatLog } from '../../report/log.js';
import { formatOption, positiveInteger, report } from '../terminal.js';

const SCREENFUL = 20;

export function register(program: Command): void {
  program
    .command('log')
    .description('list the fires, newest first, with what came of each')
    .option('-n, --limit <count>', `at most this many (default: ${SCREENFUL}, and all in JSON)`, positiveInteger)
    .option('--scar <id>', 'only this scar')
    .option('--session <id>', 'only this conversation')
    .addOption(formatOption())
    .action(async ({ format, limit = format === 'json' ? undefined : SCREENFUL, scar, session }) => {
      const isFiltered = scar !== undefined || session !== undefined;
      report(format, await log({ scar, session, limit }), (result, style) => formatLog(result, style, isFiltered));
    });
}
