import type { Command } from '@commander-js/extra-typings';
import { ScarsError } from '../../errors.js';
import { addStarters, sortAdditions } from '../../keep/add.js';
import { addLanguages } from '../../keep/languages.js';
import { addPacks } from '../../keep/packs/index.js';
import { replayStarters, type StarterReplay } from '../../keep/starter-replay.js';
import { listStarters } from '../../project/starters.js';
import { formatAddedLanguages } from '../../report/languages.js';
import { formatAdded, formatStarters } from '../../report/starters.js';
import { withPackConsent } from '../pack-consent.js';
import { EXIT, formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('add')
    .description("add starter scars, a pack of scars or a language's parser, or with no argument list the starters")
    .argument(
      '[names...]',
      'starters (package-manager picks by the lockfile), languages, or packs: a folder, git+URL[#REF] or an installed package',
    )
    .option('--user', 'save starters as personal scars')
    .option('--no-replay', 'do not count how often starters would have fired here')
    .option('--name <name>', "the pack's name here (default: the last part of its address)")
    .option('--dry-run', "only show a pack's proofs")
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (names, flags) => {
      const { format, user: personal, replay, name, dryRun } = flags;
      const pastOf = async (starters: readonly { id: string }[]): Promise<{ replay?: StarterReplay }> =>
        replay && starters.length > 0 ? { replay: await replayStarters({ ids: starters.map(({ id }) => id) }) } : {};
      if (names.length === 0) {
        const listed = await listStarters();
        return report(format, { ...listed, ...(await pastOf(listed.starters)) }, formatStarters);
      }
      const { starters, languages, packs: sources } = sortAdditions(names);
      if (personal && sources.length > 0) throw new ScarsError('A pack belongs to a project.', 'Leave out --user.');
      if (dryRun && sources.length < names.length) throw new ScarsError('--dry-run is for packs alone.');
      // Parsers come first, since a pack's proofs may need them.
      const parsers = languages.length > 0 ? await addLanguages({ names: languages, personal }) : undefined;
      const packs =
        sources.length > 0
          ? await withPackConsent(flags, (approve) => addPacks({ sources, name, approve }))
          : undefined;
      const added = await addStarters({ ids: starters, personal });
      const result = { ...parsers, ...packs, ...added, ...(await pastOf(added.added)) };
      report(format, result, (_, style) => [
        ...(parsers ? formatAddedLanguages(parsers, style) : []),
        ...formatAdded(result, style),
      ]);
      if (packs?.status === 'offered' && !dryRun) process.exitCode = EXIT.couldNotRun;
    });
}
