import { COMMANDS } from './commands.js';
import { runProgram } from './program.js';

export function main(args: readonly string[]): Promise<void> {
  return runProgram(COMMANDS, args);
}
