import type { Command } from '@commander-js/extra-typings';
import { enableScar } from '../../keep/switch.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('enable')
    .description('switch a scar back on, at the level that it had')
    .argument('<id>')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (wanted, { format }) =>
      report(format, await enableScar({ id: wanted }), ({ id, level, changed }, style) =>
        style.plain(`${id} ${changed ? 'is on' : 'was on already'}, at ${level}.`),
      ),
    );
}
