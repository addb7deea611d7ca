// What git would make of a command in a folder. It is only asked about its settings and names, and runs none of the command.
import fs from 'node:fs';
import { resolve } from '../../syntax/paths.js';
import type { Outside } from '../../syntax/shell/outside.js';
import type { Environment } from '../home.js';
import { remembered } from '../worlds/search.js';
import { splitFields, tryGit } from './run.js';

export function gitOutside(env: Environment, timeoutMs?: number): Required<Pick<Outside, 'gitSetting' | 'isPath'>> {
  const settingsIn = remembered((root: string) => {
    const entries = splitFields(tryGit({ root, env }, ['config', '--list', '-z'], { timeoutMs }) ?? '');
    return new Map(entries.map((entry) => entry.split(/\n(.*)/s, 2) as [string, string | undefined]));
  });
  return {
    gitSetting: (key, folder) => settingsIn(folder).get(key),
    isPath(name, root) {
      if (!fs.existsSync(resolve(root, name))) return false;
      const revision = tryGit({ root, env }, ['rev-parse', '--verify', '--quiet', '--end-of-options', name], {
        timeoutMs,
        accept: [1],
      });
      return revision === undefined ? undefined : revision === '';
    },
  };
}
