import { Command, CommanderError } from '@commander-js/extra-typings';
import { adviceOf, codeOf, ScarsError } from '../errors.js';
import { packageVersion } from '../package.js';
import { statOf } from '../project/files.js';
import { ancestors, toPosix } from '../syntax/paths.js';
import { stripEscapes } from '../syntax/text.js';
import { EXIT, terminalStyle } from './terminal.js';

/** `addCommands` is told the name of the command that was typed. */
export async function runProgram(
  typed: readonly string[],
  addCommands: (program: Command, wanted?: string) => Promise<void> | void,
): Promise<void> {
  const args = commandFirst(typed);
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? process.exit() : fail(error, false)));
  try {
    const program = createProgram();
    await addCommands(
      program,
      args.find((arg) => !arg.startsWith('-') && arg !== 'help'),
    );
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.couldNotRun;
    else fail(error, args.includes('--debug'));
  }
}

/** The users of scar-code-review write `--scar-file` before the command. */
function commandFirst(args: readonly string[]): readonly string[] {
  const at = args[0] === '--scar-file' ? 2 : args[0]?.startsWith('--scar-file=') ? 1 : 0;
  return [...args.slice(at, at + 1), ...args.slice(0, at), ...args.slice(at + 1)];
}

function createProgram(): Command {
  const program = new Command('scars')
    .description('A coding agent should never make the same mistake twice.')
    .version(packageVersion())
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  program.option('--no-color', 'print without colour').option('--debug', 'print the stack of an error');
  return program;
}

/** The system names the path that it was asked for, and not the file that stands in its way. */
function withCause(error: unknown): unknown {
  if (codeOf(error) !== 'ENOTDIR') return error;
  const file = [...ancestors(toPosix((error as NodeJS.ErrnoException).path ?? '/'))].find((path) =>
    statOf(path)?.isFile(),
  );
  return file
    ? new ScarsError(`${file} is a file, where scars needs a folder.`, 'Move it, and run this again.')
    : error;
}

function fail(thrown: unknown, debug: boolean): void {
  const error = debug ? thrown : withCause(thrown);
  const expected = error instanceof ScarsError || codeOf(error) !== undefined;
  const lines = [error instanceof Error ? error.message : String(error), adviceOf(error)];
  if ((debug || !expected) && error instanceof Error) lines.push(error.stack);
  process.stderr.write(
    `${terminalStyle(process.stderr).red('scars:')} ${stripEscapes(lines.filter(Boolean).join('\n'))}\n`,
  );
  process.exitCode = EXIT.couldNotRun;
}
