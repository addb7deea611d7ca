import type { Command } from '@commander-js/extra-typings';
import { listScars } from '../../keep/list.js';
import { formatList } from '../../report/scars.js';
import { formatOption, report, scarFileOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('list')
    .alias('list-scars')
    .description('list the scars, and any that are broken')
    .addOption(scarFileOption())
    .addOption(formatOption())
    .action(async ({ format, scarFile }) => report(format, await listScars({ scarFile }), formatList));
}
