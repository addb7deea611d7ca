#!/usr/bin/env node
// The executable. A hook call takes the short way here, and never loads the command line.
import { peekAtCall } from './hook/call-kind.js';
import { loadBundle } from './hook/code-cache.js';
import { wantsResident } from './setup/resident/switches.js';

/** These are run again and again, so each keeps its compiled code: a few megabytes in the user's folder. */
const OFTEN_RUN = [
  'check',
  'check-diff',
  'explain',
  'learn',
  'lessons',
  'lint',
  'list',
  'log',
  'show',
  'stats',
  'test',
  'try',
];

const args = process.argv.slice(2);
const [command = '', host, event] = args;
if (command === 'hook' && host !== undefined && !host.startsWith('-')) {
  const { cache, payload } = peekAtCall(host, event);
  const hook = loadBundle<typeof import('./hook/main.js')>('hook.cjs', cache);
  void hook.exports.main(host, event, payload).then(() => {
    hook.save();
    if (wantsResident(process.env))
      loadBundle<typeof import('./setup/resident/start.js')>('start-resident.cjs').exports.startResident(process.env);
    // The answer is written, and an orderly end would only free memory.
    process.exit(0);
  });
} else if (args.every((arg) => arg === 'help' || /^-[\w-]+$/.test(arg))) {
  void loadBundle<typeof import('./cli/help.js')>('help.cjs').exports.main(args);
} else {
  const bundle = command === 'list' ? 'list.cjs' : 'cli.cjs';
  const cli = loadBundle<Pick<typeof import('./cli/main.js'), 'main'>>(
    bundle,
    OFTEN_RUN.includes(command) ? command : undefined,
  );
  void cli.exports.main(args).then(cli.save);
}
