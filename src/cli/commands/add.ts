import type { Command } from '@commander-js/extra-typings';
import { addStarters } from '../../keep/add.js';
import { addLanguages } from '../../keep/languages.js';
import { replayStarters, type StarterReplay } from '../../keep/starter-replay.js';
import { listStarters } from '../../project/starters.js';
import { formatAddedLanguages } from '../../report/languages.js';
import { formatAdded, formatStarters } from '../../report/starters.js';
import { languageNamed } from '../../syntax/languages/index.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('add')
    .description("add starter scars or a language's parser, or with no argument list the starters")
    .argument('[names...]', "starters' ids, where package-manager picks by the lockfile, or languages")
    .option('--user', 'save them as personal scars')
    .option('--no-replay', 'do not count how often they would have fired here')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (ids, { format, user, replay }) => {
      const pastOf = async (starters: readonly { id: string }[]): Promise<{ replay?: StarterReplay }> =>
        replay && starters.length > 0 ? { replay: await replayStarters({ ids: starters.map(({ id }) => id) }) } : {};
      if (ids.length === 0) {
        const listed = await listStarters();
        return report(format, { ...listed, ...(await pastOf(listed.starters)) }, formatStarters);
      }
      if (ids.every(languageNamed))
        return report(format, await addLanguages({ names: ids, personal: user }), formatAddedLanguages);
      const result = await addStarters({ ids, personal: user });
      report(format, { ...result, ...(await pastOf(result.added)) }, formatAdded);
    });
}
