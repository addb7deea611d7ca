import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const LIMIT_MS = 280_000;
const BRIDGE = path.join(import.meta.dirname, 'bridge.mjs');

/** The flags with which `unshare` gives this user a network of their own, if it does. */
const namespaceFlags = ['-n', '-rn'].find((flags) => {
  const env = { PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
  return spawnSync('unshare', [flags, 'ip', 'link', 'set', 'lo', 'up'], { env }).status === 0;
});

function endGroup(child) {
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** The words that start `command` with no network but the way to `model`, where the platform allows it. */
export function offlineCommand(model, command) {
  if (!namespaceFlags) return command;
  return ['unshare', namespaceFlags, process.execPath, BRIDGE, String(model.port), model.socket, ...command];
}

/**
 * Runs a program with only `env`, and where the platform allows it with no network but the way to `model`.
 * `until` is for a program that does not end by itself: it is ended once that gives true.
 */
export async function runOffline(model, command, { cwd, env, input = '', until }) {
  const [program, ...args] = offlineCommand(model, command);
  const child = spawn(program, args, { cwd, env, detached: true });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const deadline = Date.now() + LIMIT_MS;
  const watch = setInterval(() => (Date.now() > deadline || until?.()) && endGroup(child), 200);
  // Whatever it left running would hold the pipes open.
  child.on('exit', () => endGroup(child));
  const [status] = await once(child, 'close').finally(() => clearInterval(watch));
  return { status, ...output };
}
