import type { Command } from '@commander-js/extra-typings';
import { doctorLines } from '../../report/doctor.js';
import { doctor } from '../../setup/doctor/index.js';
import { EXIT, formatOption, report } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('fire the installed hooks, and say what is not being checked')
    .addOption(formatOption())
    .action(async ({ format }) => {
      const result = await doctor();
      report(format, result, doctorLines);
      process.exitCode = result.healthy ? EXIT.clean : EXIT.findings;
    });
}
