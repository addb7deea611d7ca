// An author runs `explain` again and again, so it has a small bundle of its own, as `check` has.
import * as explain from './commands/explain.js';
import { runProgram } from './program.js';

export function main(args: readonly string[]): Promise<void> {
  return runProgram({ Prove: { explain: async () => explain } }, args);
}
