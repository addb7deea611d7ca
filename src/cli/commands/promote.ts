import type { Command } from '@commander-js/extra-typings';
import { promote } from '../../measure/promote/index.js';
import { formatMoves } from '../../report/moves.js';
import { parseChoice } from '../choice.js';
import { formatOption, report, withProgress, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('promote')
    .description('propose which scars to raise, lower, merge or retire')
    .option('--apply <moves>', 'apply these: all, or numbers as in 1,3', parseChoice)
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, apply }) => {
      const result = await withProgress((show) => {
        show('Reading the log and the history…');
        return promote({ apply });
      });
      report(format, result, formatMoves);
    });
}
