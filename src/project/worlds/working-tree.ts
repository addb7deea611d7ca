import type { PartOfTree, World } from '../../engine/world.js';
import { isAbsolute } from '../../syntax/paths.js';
import { type Config, isExempt } from '../config.js';
import { realPath, tryReadText } from '../files.js';
import { tryGit } from '../git/run.js';
import { gitOutside } from '../git/settings.js';
import { readStatus } from '../git/status.js';
import { branchOf, findRepository, type Project } from '../project.js';
import { scriptRunner } from '../scripts/runner.js';
import { listProjectFiles, readProjectFile } from '../tree.js';
import { baseLookup } from './base.js';
import { grepFiles, remembered } from './search.js';

/** The files on disk as they are now. With `timeoutMs`, a slow git gives unknown. */
export function workingTree(project: Project, config: Config, timeoutMs?: number): World {
  const known = <Answer>(ask: () => Answer): Answer | undefined => {
    try {
      return ask();
    } catch {
      return undefined;
    }
  };
  const dirty = remembered((root: string, { paths, files }: PartOfTree) => {
    const status = ['status', '--porcelain', `--untracked-files=${files === 'tracked' ? 'no' : 'normal'}`];
    const output = tryGit({ root, env: project.env }, ['--no-literal-pathspecs', ...status, '--', ...paths], {
      timeoutMs,
    });
    return output === undefined ? undefined : (files === 'untracked' ? /^\?/m : /./).test(output);
  });
  return {
    root: project.root,
    commands: config.commands,
    read: (path) => (isAbsolute(path) ? tryReadText(path) : known(() => readProjectFile(project, path))),
    search: remembered((literals) => {
      if (project.git) return grepFiles(project, literals, '--untracked', timeoutMs);
      // An unmarked folder may be the user's whole home.
      return project.marked ? listProjectFiles(project) : undefined;
    }),
    isExempt: (path) => isExempt(config, path),
    branch(folder) {
      const repository = findRepository(realPath(folder));
      if (!repository) return null;
      const branch = branchOf(repository);
      if (branch !== undefined) return branch;
      const named = tryGit({ root: repository.top, env: project.env }, ['branch', '--show-current'], {
        timeoutMs,
      })?.trim();
      return named === '' ? null : named;
    },
    dirty(folder, only = { paths: [], files: 'all' }) {
      const repository = findRepository(realPath(folder));
      return repository && dirty(only.paths.length > 0 ? folder : repository.top, only);
    },
    gitSetting: gitOutside(project.env, timeoutMs).gitSetting,
    inBase: baseLookup(project, { timeoutMs }),
    changed: remembered(() => known(() => readStatus(project, timeoutMs).paths)),
    runScript: scriptRunner(project),
  };
}
