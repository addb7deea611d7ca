import type { Command } from '@commander-js/extra-typings';
import { importScars } from '../../import/index.js';
import { formatImport } from '../../report/import.js';
import { withPreview } from '../setup-consent.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('import')
    .description('bring in the lessons, rules and fires of Scar, hookify and fscars')
    .option('--dry-run', 'show what would be imported, and write nothing')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, ...flags }) => {
      const result = await withPreview(
        flags,
        (dryRun) => importScars({ dryRun }),
        (plan, style) => (plan.scars.length + plan.fires > 0 ? formatImport(plan, style) : []),
      );
      if (result) report(format, result, formatImport);
    });
}
