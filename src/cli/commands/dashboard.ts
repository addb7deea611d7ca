import type { Command } from '@commander-js/extra-typings';
import { dashboard } from '../../report/dashboard/index.js';
import { formatDashboard } from '../../report/dashboard/terminal.js';
import { formatOption, report, withProgress, yesOption } from '../terminal.js';
import { daysOption, periodOption } from '../window-options.js';

export function register(program: Command): void {
  program
    .command('dashboard')
    .description('write one page: the trend, each scar, and what needs you')
    .option('--out <file>', 'where to write it (default: beside the log)')
    .addOption(daysOption())
    .addOption(periodOption())
    .addOption(yesOption())
    .addOption(formatOption('html', 'markdown', 'md'))
    .action(async ({ format, out, period, days = period || undefined }) => {
      const result = await withProgress((show) => {
        show('Reading the log and the history…');
        return dashboard({ out, days, ...(['markdown', 'md'].includes(format) && { markdown: true }) });
      });
      report(format, result, formatDashboard);
    });
}
