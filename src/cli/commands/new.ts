import { type Command, Option } from '@commander-js/extra-typings';
import { newScar } from '../../keep/create.js';
import { LEVELS } from '../../scar/types.js';
import { formatOption, report, yesOption } from '../terminal.js';

const NEXT_STEPS = {
  proven: 'Its examples pass; after editing it, run `scars test`.',
  unproven: 'It is enforced, but unproven: add examples under "## Bad" and "## Good".',
  note: 'It is a note, which `scars review` lists.',
  failed: 'Its examples fail: run `scars test`.',
};

export function register(program: Command): void {
  program
    .command('new')
    .description('write a scar from flags, or a template to fill in')
    .argument('[id]', "the scar's name, such as no-console-log")
    .option('--title <text>', 'its heading')
    .option('--message <text>', 'what the agent should do instead')
    .addOption(new Option('--level <level>', 'how hard it pushes back').choices(LEVELS))
    .option('--command <words>', 'fire on this command')
    .option('--text <regex>', 'fire on this text')
    .option('--code <pattern>', 'fire on this code; needs --language')
    .option('--language <name>', 'only in files of this language')
    .option('--paths <globs...>', 'only in these files')
    .option('--bad <examples...>', 'examples that must fire')
    .option('--good <examples...>', 'near misses that must not')
    .option('--user', 'save it as a personal scar')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (id, { format, user, ...options }) =>
      report(format, await newScar({ ...options, id, personal: user }), ({ file, status }, style) =>
        style.plain(`Wrote ${file}. ${NEXT_STEPS[status]}`),
      ),
    );
}
