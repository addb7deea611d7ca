import type { Command } from '@commander-js/extra-typings';
import { demo } from '../../demo/index.js';
import { narrate } from '../../demo/narrate.js';
import { formatOption, report, withProgress, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('demo')
    .description('walk the whole loop in a throwaway repository')
    .option('--keep', 'leave the repository and its dashboard to look at')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, keep }) => {
      const result = await withProgress((show) => {
        show('Running the loop in a throwaway repository…');
        return demo({ keep });
      });
      report(format, result, narrate);
    });
}
