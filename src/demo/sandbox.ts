// A throwaway repository with a home folder and an environment of its own.
import fs from 'node:fs';
import os from 'node:os';
import { realPath } from '../project/files.js';
import { git } from '../project/git/run.js';
import type { Environment } from '../project/home.js';
import { dirname, join, toPosix } from '../syntax/paths.js';

export type FileTexts = Record<string, string>;

/** It is also what the library's functions take as `ProjectOptions`. */
export interface Sandbox {
  cwd: string;
  env: Environment;
  /** Holds the repository and the home folder. */
  base: string;
  home: string;
}

/** What it takes to start git. Nothing else is inherited, so no setting of the user's can point out of the sandbox. */
const INHERITED = /^(?:PATH|PATHEXT|SYSTEMROOT|COMSPEC)$/i;
const AUTHOR = { name: 'demo', email: 'demo@example.com' };

export function createSandbox(outer: Environment): Sandbox {
  const base = realPath(fs.mkdtempSync(join(toPosix(outer.TMPDIR || os.tmpdir()), 'scars-demo-')));
  const [cwd, home] = [join(base, 'shop'), join(base, 'home')];
  for (const folder of [cwd, home]) fs.mkdirSync(folder);
  const env = {
    ...Object.fromEntries(Object.entries(outer).filter(([name]) => INHERITED.test(name))),
    HOME: home,
    USERPROFILE: home,
    TMPDIR: base,
    SCARS_HOME: join(home, 'scars'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: AUTHOR.name,
    GIT_AUTHOR_EMAIL: AUTHOR.email,
    GIT_COMMITTER_NAME: AUTHOR.name,
    GIT_COMMITTER_EMAIL: AUTHOR.email,
  };
  return { cwd, env, base, home };
}

export function writeFiles(folder: string, files: FileTexts): void {
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  }
}

export function runGit({ cwd, env }: Sandbox, args: readonly string[], time = Date.now()): void {
  const date = new Date(time).toISOString();
  const dated = { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  git({ root: cwd, env: dated }, args);
}

export function commitAll(sandbox: Sandbox, message: string, time?: number): void {
  runGit(sandbox, ['add', '-A']);
  runGit(sandbox, ['commit', '-q', '-m', message], time);
}
