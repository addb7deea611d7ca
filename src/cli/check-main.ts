// `check` runs at every commit, so it has a small bundle of its own, which starts from V8's code cache.
import * as check from './commands/check.js';
import { runProgram } from './program.js';

export function main(args: readonly string[]): Promise<void> {
  return runProgram({ Enforce: { check: async () => check } }, args);
}
