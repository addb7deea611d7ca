import type { Command } from '@commander-js/extra-typings';
import { listLanguages } from '../../keep/languages.js';
import { formatLanguages } from '../../report/languages.js';
import { EXIT, formatOption, report } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('languages')
    .description('list the languages, and which of their parsers this machine has')
    .option('--install', 'fetch the parsers that this project needs')
    .addOption(formatOption())
    .action(async ({ format, install }) => {
      const result = await listLanguages({ install });
      report(format, result, formatLanguages);
      const lacks = result.languages.some(({ needed, parser }) => needed && parser === 'not installed');
      process.exitCode = lacks ? EXIT.findings : EXIT.clean;
    });
}
