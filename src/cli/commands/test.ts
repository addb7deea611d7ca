import type { Command } from '@commander-js/extra-typings';
import { testScars } from '../../prove/test.js';
import { formatTests } from '../../report/tests.js';
import { EXIT, formatOption, report } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('test')
    .description('run each scar on its own examples')
    .argument('[ids...]', 'only these scars')
    .addOption(formatOption())
    .action(async (ids, { format }) => {
      const result = await testScars({ ids });
      report(format, result, formatTests);
      process.exitCode = result.passed ? EXIT.clean : EXIT.findings;
    });
}
