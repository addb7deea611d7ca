import type { Command } from '@commander-js/extra-typings';
import { lint } from '../../enforce/check/lint.js';
import { formatCheck } from '../../report/findings.js';
import { reportFindings } from '../findings.js';
import { formatOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('lint')
    .description("judge a file's latest change, committed or not, as Aider's lint command")
    .argument('<file>')
    .addOption(formatOption())
    .action(async (file, { format }) => reportFindings(format, await lint({ file }), formatCheck));
}
