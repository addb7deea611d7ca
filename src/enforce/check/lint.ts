import { findCommit, git } from '../../project/git/run.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { resolve } from '../../syntax/paths.js';
import { check } from './check.js';
import type { CheckResult } from './result.js';

export interface LintOptions extends ProjectOptions {
  file: string;
}

/**
 * Judges a file's latest change, for a tool that lints after it has committed: what is uncommitted in the file, or
 * else what the last commit did to it. A warning fails too, because only a failure is shown to the agent.
 */
export async function lint({ file, ...options }: LintOptions): Promise<CheckResult> {
  const project = openProject(options);
  const isCommitted = git(project, ['status', '--porcelain', '--', resolve(project.cwd, file)]) === '';
  // With no such commit, all of the file is new.
  const since = findCommit(project, isCommitted ? 'HEAD^' : 'HEAD');
  return check({ ...options, paths: [file], since, failOn: 'warn' });
}
