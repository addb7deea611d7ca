import type { Command } from '@commander-js/extra-typings';
import { stats } from '../../measure/stats.js';
import { statsMarkdown } from '../../report/stats/markdown.js';
import { formatStats } from '../../report/stats/terminal.js';
import { formatOption, print, report, withProgress } from '../terminal.js';
import { daysOption, periodOption } from '../window-options.js';

export function register(program: Command): void {
  program
    .command('stats')
    .description('show whether each scar works: outcomes, false alarms, recurrence and misses')
    .addOption(daysOption())
    .addOption(periodOption())
    .option('--no-replay', 'leave out recurrence and misses, which replay commits and transcripts')
    .addOption(formatOption('markdown'))
    .action(async ({ format, period, days = period || undefined, replay }) => {
      const result = await withProgress((show) => {
        show('Reading the log and the history…');
        return stats({ days, replay });
      });
      if (format === 'markdown') print(statsMarkdown(result));
      else report(format, result, formatStats);
    });
}
