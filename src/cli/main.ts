import { Command } from '@commander-js/extra-typings';
import { COMMANDS } from './commands.js';
import { addFscarsWords } from './fscars-words.js';
import type { CommandSummary } from './help.js';
import { runProgram } from './program.js';

export function main(args: readonly string[]): Promise<void> {
  return runProgram(args, addCommands);
}

/** Only `wanted`, if it is in the table. An alias or a misspelling needs them all. */
async function addCommands(program: Command, wanted = ''): Promise<void> {
  const isKnown = Object.values(COMMANDS).some((commands) => Object.hasOwn(commands, wanted));
  for (const [stage, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(`${stage}:`);
    for (const [name, load] of Object.entries(commands))
      if (!isKnown || name === wanted) (await load()).register(program);
  }
  addFscarsWords(program);
}

/** The build stores these for the help page. */
export async function summarizeCommands(): Promise<CommandSummary[]> {
  const program = new Command().helpCommand(false);
  await addCommands(program);
  const help = program.createHelp();
  return help.visibleCommands(program).map((command) => ({
    stage: command.helpGroup(),
    term: help.subcommandTerm(command),
    description: help.subcommandDescription(command),
  }));
}
