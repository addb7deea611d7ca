#!/usr/bin/env node
// The executable. A hook call takes the short way here, and never loads the command line.
import { loadCached } from './hook/code-cache.js';

const args = process.argv.slice(2);
if (args[0] === 'hook' && args[1] !== undefined && !args[1].startsWith('-')) {
  const hook = loadCached<typeof import('./hook/main.js')>('hook.cjs');
  void hook.exports.main(args[1], args[2]).then(() => {
    hook.save();
    // The answer is written, and an orderly end would only free memory.
    process.exit(0);
  });
} else if (args[0] === 'check' || args[0] === 'explain') {
  const command = loadCached<typeof import('./cli/check-main.js')>(`${args[0]}.cjs`);
  void command.exports.main(args).then(command.save);
} else {
  const cli = './cli.js';
  void import(cli).then(({ main }: typeof import('./cli/main.js')) => main(args));
}
