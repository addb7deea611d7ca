import type { Command } from '@commander-js/extra-typings';
import { propose } from '../../learn/try.js';
import { formatProposed } from '../../report/learn.js';
import { withProofOptions } from '../source-options.js';
import { formatOption, report } from '../terminal.js';

export function register(program: Command): void {
  const command = program
    .command('propose')
    .description("prove drafts, and number them for the user's pick")
    .argument('[drafts...]', 'scar files that are not in force (default: show the proposals that wait)');
  withProofOptions(command)
    .option('--replace', 'a draft may take the place of the scar that has its id')
    .option('--user', 'as personal scars, for every project')
    .option('--again', 'also propose what was rejected or removed')
    .addOption(formatOption())
    .action(async (drafts, { format, user, ...options }) =>
      report(format, await propose({ ...options, drafts, personal: user }), formatProposed),
    );
}
