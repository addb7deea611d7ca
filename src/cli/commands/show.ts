import type { Command } from '@commander-js/extra-typings';
import { showScar } from '../../keep/show.js';
import { formatScarPage } from '../../report/scars.js';
import { formatOption, report } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('show')
    .description('print one scar')
    .argument('<id>')
    .addOption(formatOption())
    .action(async (id, { format }) => report(format, await showScar({ id }), formatScarPage));
}
