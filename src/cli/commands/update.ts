import type { Command } from '@commander-js/extra-typings';
import { updatePacks } from '../../keep/packs/index.js';
import { withPackConsent } from '../pack-consent.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('update')
    .description("show what the packs' newer versions change, and take them")
    .argument('[packs...]', 'their names (default: all)')
    .option('--to <ref>', 'follow this branch, tag or commit from now on')
    .option('--reset', "take the pack's text of files that were edited here too, and set yours aside")
    .option('--dry-run', 'only show')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (names, flags) => {
      const result = await withPackConsent(flags, (approve) =>
        updatePacks({ names, to: flags.to, reset: flags.reset, approve }),
      );
      report(flags.format, result, () => []);
    });
}
