import { Command, CommanderError } from '@commander-js/extra-typings';
import { codeOf, messageOf, ScarsError } from '../errors.js';
import { packageVersion } from '../package.js';
import { stripEscapes } from '../syntax/text.js';
import { COMMANDS } from './commands.js';
import { EXIT, terminalStyle } from './terminal.js';

export async function main(args: readonly string[]): Promise<void> {
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? process.exit() : fail(error, false)));
  try {
    const program = await createProgram(args[0]);
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.couldNotRun;
    else fail(error, args.includes('--debug'));
  }
}

async function createProgram(wanted: string | undefined): Promise<Command> {
  const program = new Command('scars')
    .description('A coding agent should never make the same mistake twice.')
    .version(packageVersion())
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  program.option('--no-color', 'print without colour').option('--debug', 'print the stack of an error');
  const known = Object.values(COMMANDS).some((commands) => Object.hasOwn(commands, wanted ?? ''));
  for (const [stage, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(`${stage}:`);
    for (const [name, load] of Object.entries(commands))
      if (!known || name === wanted) (await load()).register(program);
  }
  return program;
}

function fail(error: unknown, debug: boolean): void {
  const expected = error instanceof ScarsError || codeOf(error) !== undefined;
  const lines = error instanceof ScarsError ? [error.message, error.advice] : [messageOf(error)];
  if ((debug || !expected) && error instanceof Error) lines.push(error.stack);
  process.stderr.write(
    `${terminalStyle(process.stderr).red('scars:')} ${stripEscapes(lines.filter(Boolean).join('\n'))}\n`,
  );
  process.exitCode = EXIT.couldNotRun;
}
