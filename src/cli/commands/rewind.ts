import type { Command } from '@commander-js/extra-typings';
import { rewind } from '../../prove/rewind/index.js';
import { formatRewind } from '../../report/rewind.js';
import { formatOption, report, withProgress } from '../terminal.js';
import { commitsOption, daysOption } from '../window-options.js';

export function register(program: Command): void {
  program
    .command('rewind')
    .description('show what scars would have caught in past commits and transcripts')
    .argument('[scars...]', 'ids, or draft scar files (default: every check)')
    .addOption(commitsOption())
    .addOption(daysOption())
    .option('--all', 'read the transcripts of every project on this machine')
    .addOption(formatOption())
    .action(async (scars, { format, ...window }) => {
      const result = await withProgress((show) => {
        show('Replaying history');
        return rewind({ ...window, scars });
      });
      report(format, result, formatRewind);
    });
}
