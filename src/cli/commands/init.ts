import type { Command } from '@commander-js/extra-typings';
import { HOSTS } from '../../hosts/hosts.js';
import { setupLines } from '../../report/setup.js';
import { init } from '../../setup/init.js';
import { listOfNames, withConsent } from '../setup-consent.js';
import { formatOption, isInteractive, print, report } from '../terminal.js';

const HEADINGS = { unchanged: 'Everything is already set up.', done: 'scars is set up.' };

export function register(program: Command): void {
  program
    .command('init')
    .description("register scars with the project's coding agents")
    .option('--agent <names>', `of ${HOSTS.map((host) => host.name).join(', ')} (default: those in use)`, listOfNames)
    .option('--git', 'also check each commit, with git hooks')
    .option('--user', 'register in your own settings, for every project')
    .option('--gap-instruction', 'add a line that tells the agent to log a late catch with `scars gap`')
    .option('-y, --yes', 'ask nothing')
    .option('--dry-run', 'list the changes, and make none')
    .addOption(formatOption())
    .action(async (flags) => {
      const asks = isInteractive() && !flags.yes && !flags.dryRun && flags.format === 'pretty';
      const options = { agents: flags.agent, git: flags.git, user: flags.user, gapInstruction: flags.gapInstruction };
      const result = await withConsent(flags, (dryRun) => init({ ...options, dryRun }));
      if (!result) return print('Nothing was changed.');
      report(flags.format, result, (_, style) => setupLines(result, style, HEADINGS));
      if (flags.format === 'pretty' && !flags.dryRun && !flags.user)
        await (await import('../first-look.js')).firstLook(asks);
    });
}
