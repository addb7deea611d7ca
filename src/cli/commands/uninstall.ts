import type { Command } from '@commander-js/extra-typings';
import { setupLines } from '../../report/setup.js';
import { uninstall } from '../../setup/uninstall.js';
import { listOfNames, withConsent } from '../setup-consent.js';
import { formatOption, print, report } from '../terminal.js';

const HEADINGS = { unchanged: 'There is nothing to remove.', done: 'Removed. Your scars and their log are kept.' };

export function register(program: Command): void {
  program
    .command('uninstall')
    .description('take out what init added, and keep the scars')
    .option('--agent <names>', 'only from these agents', listOfNames)
    .option('--git', 'only the git hooks')
    .option('--user', 'from your own settings, and not from the project')
    .option('-y, --yes', 'ask nothing')
    .option('--dry-run', 'list the changes, and make none')
    .addOption(formatOption())
    .action(async (flags) => {
      const options = { agents: flags.agent, git: flags.git, user: flags.user };
      const result = await withConsent(flags, (dryRun) => uninstall({ ...options, dryRun }));
      if (!result) return print('Nothing was changed.');
      report(flags.format, result, (_, style) => setupLines(result, style, HEADINGS));
    });
}
