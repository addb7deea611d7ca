import type { Command } from '@commander-js/extra-typings';

export interface CommandModule {
  register(program: Command): void;
}

/** Commands by stage, in the order of the help page. Each is loaded only when it is used. */
export const COMMANDS: Record<string, Record<string, () => Promise<CommandModule>>> = {
  'Set up': {
    init: () => import('./commands/init.js'),
    uninstall: () => import('./commands/uninstall.js'),
    // set up
  },
  Notice: {
    retro: () => import('./commands/retro.js'),
    // notice
  },
  Learn: {
    // learn
  },
  Prove: {
    // prove
  },
  Enforce: {
    // enforce
  },
  Measure: {
    // measure
  },
  Keep: {
    // keep
  },
};
