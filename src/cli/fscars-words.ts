// What the users of fscars are used to typing.
import fs from 'node:fs';
import { type Command, Option } from '@commander-js/extra-typings';
import { ScarsError } from '../errors.js';

const TAKE_PROJECT = ['list', 'log', 'stats', 'disable', 'enable', 'doctor', 'dashboard', 'audit', 'import'];

export function addFscarsWords(program: Command): void {
  for (const command of program.commands.filter((each) => TAKE_PROJECT.includes(each.name())))
    command.addOption(new Option('-p, --project <dir>', 'run as if started in this folder').argParser(enter));
  program
    .command('validate', { hidden: true })
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => {
      throw new ScarsError(
        'scars has no `validate`.',
        '`scars audit` settles what came of each fire, with `--model HOST` for the unclear ones. ' +
          '`scars label` takes your own verdict, and `scars test` proves each scar on its examples.',
      );
    });
}

function enter(folder: string): undefined {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new ScarsError(`--project names ${folder}, which is not a folder.`, "Name the project's root.");
  process.chdir(folder);
}
