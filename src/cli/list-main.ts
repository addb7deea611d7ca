// `list` is how a user or an agent looks around, so it has a small bundle of its own, which starts sooner than the whole.
import { register } from './commands/list.js';
import { runProgram } from './program.js';

export function main(args: readonly string[]): Promise<void> {
  return runProgram(args, register);
}
