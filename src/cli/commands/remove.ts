import type { Command } from '@commander-js/extra-typings';
import { removeLanguages } from '../../keep/languages.js';
import { removePacks } from '../../keep/packs/index.js';
import { packNames } from '../../keep/packs/record.js';
import { openProject } from '../../project/project.js';
import { formatRemoved } from '../../report/packs.js';
import { languageNamed } from '../../syntax/languages/index.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('remove')
    .description('take a pack out of the project, or a language off its list')
    .argument('<name>', 'the pack or the language')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (name, { format }) => {
      if (languageNamed(name) && !packNames(openProject()).includes(name))
        return report(format, await removeLanguages({ names: [name] }), () => `The config no longer lists ${name}.`);
      report(format, await removePacks({ names: [name] }), ({ removed }, style) => formatRemoved(removed, style));
    });
}
