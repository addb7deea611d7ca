import type { Command } from '@commander-js/extra-typings';
import { disableScar } from '../../keep/switch.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('disable')
    .description('switch a scar off, keeping its file')
    .argument('<id>')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (wanted, { format }) =>
      report(format, await disableScar({ id: wanted }), ({ id, file, level, changed }, style) => {
        if (level !== 'off')
          return style.plain(
            `${file} is off, but another scar named ${id} still holds at ${level}. Run this again for that one.`,
          );
        return style.plain(
          changed ? `${id} is off. \`scars enable ${id}\` switches it back on.` : `${id} was off already.`,
        );
      }),
    );
}
