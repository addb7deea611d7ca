// Starts `scars hook` for a plugin. `init` puts this text in the place of the plugin's import of it.
import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** The words that start scars. Null in a project, where each machine finds its own copy. */
const LAUNCHER = null;
const TIMEOUT_MS = 30_000;
const INSTALL = 'npm ci && npm link, in a clone of scars';
const NOT_RUNNING = `scars could not run, so nothing is being checked. Install it (${INSTALL}), then run: scars doctor`;

/** Asks the resident, which the first call starts. It is the text that the other hosts' hooks hold. */
const THROUGH_RESIDENT =
  'export NODE_EXTRA_CA_CERTS= SCARS_CALLER="$PPID:$2"; r=/.${HOME-}/.cache/scars/$PPID; [ -O "$r" ] && command . "$r"; "$@"';
const SHELL = process.platform === 'win32' ? [] : ['/bin/sh', '-c', THROUGH_RESIDENT, 'sh'];
/** Under Yarn's Plug'n'Play, scars resolves from the project's folder. */
const THROUGH_PNP = "require(require.resolve('scars/dist/scars.cjs',{paths:[process.argv[1]]}))";

function installedAbove(directory) {
  for (let folder = directory; folder !== dirname(folder); folder = dirname(folder)) {
    const [script, pnp] = ['node_modules/scars/dist/scars.cjs', '.pnp.cjs'].map((file) => join(folder, file));
    if (existsSync(script)) return ['node', script];
    if (existsSync(pnp) && readFileSync(pnp, 'utf8').includes('["scars",'))
      return ['node', `--require=${pnp}`, '-e', THROUGH_PNP, directory];
  }
  return undefined;
}

function findLauncher(directory) {
  const installed = installedAbove(directory);
  if (installed) return installed;
  try {
    const options = { cwd: directory, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] };
    const [gitFolder, below] = execFileSync('git', ['rev-parse', '--git-common-dir', '--show-prefix'], options).split(
      '\n',
    );
    // A new worktree has no node_modules, so the main checkout's serves.
    const inMainCheckout = installedAbove(resolve(directory, gitFolder, '..', below));
    if (inMainCheckout) return inMainCheckout;
    const recorded = resolve(directory, gitFolder, 'scars/launcher.cjs');
    if (existsSync(recorded)) return ['node', recorded];
  } catch {
    // Outside git there is only PATH.
  }
  return ['scars'];
}

function runHook(launcher, host, payload) {
  const [program, ...words] = [...SHELL, ...launcher];
  return new Promise((done, fail) => {
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: '' };
    const options = { cwd: payload.cwd, env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true };
    const finish = (error, stdout) => (error ? fail(error) : done(stdout));
    const { stdin } = execFile(program, [...words, 'hook', host], options, finish);
    stdin.on('error', () => {}).end(JSON.stringify(payload));
  });
}

/** A function from a payload to the answer. It never fails: when scars cannot run, it says so once. */
export function connect(host) {
  let launcher;
  let toldNotRunning = false;
  return async (payload) => {
    try {
      launcher ??= LAUNCHER ?? findLauncher(payload.cwd);
      return JSON.parse((await runHook(launcher, host, payload)) || '{}') ?? {};
    } catch {
      launcher = undefined;
      const answer = toldNotRunning ? {} : { notice: NOT_RUNNING };
      toldNotRunning = true;
      return answer;
    }
  };
}
