import type { Command } from '@commander-js/extra-typings';
import { addStarters } from '../../keep/add.js';
import { listStarters } from '../../project/starters.js';
import { formatStarters } from '../../report/scars.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('add')
    .description('add starter scars, or with no argument list them')
    .argument('[starters...]', 'their ids; package-manager picks by the lockfile')
    .option('--user', 'save them as personal scars')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (ids, { format, user }) => {
      if (ids.length === 0) return report(format, await listStarters(), formatStarters);
      report(format, await addStarters({ ids, personal: user }), ({ added, present }, style) => [
        ...added.map(({ file }) => `${style.green('added')} ${style.plain(file)}`),
        ...present.map((id) => style.dim(`${id} is there already`)),
      ]);
    });
}
