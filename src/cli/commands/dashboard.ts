import type { Command } from '@commander-js/extra-typings';
import { dashboard } from '../../report/dashboard/index.js';
import { formatDashboard } from '../../report/dashboard/terminal.js';
import { formatOption, report, withProgress, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('dashboard')
    .description('write one HTML page: the trend, each scar, and what needs you')
    .option('--out <file>', 'where to write it (default: beside the log)')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, out }) => {
      const result = await withProgress((show) => {
        show('Reading the log and the history…');
        return dashboard({ out });
      });
      report(format, result, formatDashboard);
    });
}
