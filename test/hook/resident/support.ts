// Plays a host that runs the installed command. The test's own process is that host.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import { init } from '../../../dist/index.js';
import { commandsOf, project } from '../../setup/support.js';

export const waitUntil = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** A zombie that nobody has collected does not count. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !fs.existsSync(`/proc/${pid}`) || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function residentsOf(repo) {
  const base = `${repo.home}/.cache/scars`;
  return (fs.existsSync(base) ? fs.readdirSync(base) : []).flatMap((name) => {
    const folder = `${base}/${name}`;
    if (!fs.existsSync(`${folder}/resident.json`)) return [];
    const record = JSON.parse(fs.readFileSync(`${folder}/resident.json`, 'utf8'));
    const calls = () => Number(fs.readFileSync(`${folder}/count`, 'utf8'));
    const slots = () => fs.readdirSync(folder).filter((file) => /\.(?:call|taken)$/.test(file));
    return { ...record, folder, client: `${base}/${record.hostPid}`, calls, slots };
  });
}

/** `project()`, set up for Claude Code, with the resident on. */
export async function hostedProject(files = {}, { install = 'project', agents = ['claude-code'], prepare } = {}) {
  const repo = project(files, { install });
  prepare?.(repo);
  delete repo.env.SCARS_RESIDENT;
  await init({ ...repo.options, agents });
  // A resident ends when its client is gone, or when it is continued and finds that.
  onTestFinished(() => {
    for (const { pid, client } of residentsOf(repo)) {
      fs.rmSync(client, { force: true });
      if (pid !== process.pid && isAlive(pid)) process.kill(pid, 'SIGCONT');
    }
  });
  return repo;
}

export const bashCall = (repo, command, fields = {}) => ({
  session_id: 's',
  cwd: repo.root,
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
  ...fields,
});

/** Resolves to what the hook printed, and rejects unless it exited 0 with nothing on stderr. It has the `child`. */
export function callHook(repo, payload, { env = {}, shell = 'sh', before = '' } = {}) {
  const [, command] = commandsOf(repo, 'claude-code').find(([event]) => event === payload.hook_event_name);
  const child = spawn(shell, ['-c', before + command], { cwd: repo.root, env: { ...repo.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {}).end(JSON.stringify(payload));
  const answer = new Promise((done, fail) =>
    child.on('close', (status) =>
      status === 0 && output.stderr === '' ? done(output.stdout) : fail(new Error(`exit ${status} ${output.stderr}`)),
    ),
  );
  return Object.assign(answer, { child });
}

/** Calls until a resident has answered. On a busy machine, one that is starting can be late for the first few. */
export async function warmResident(repo, options) {
  const living = () => residentsOf(repo).find(({ pid }) => isAlive(pid));
  const before = living()?.calls() ?? 0;
  await waitUntil(async () => {
    await callHook(repo, bashCall(repo, 'true', { session_id: 'warm-up' }), {
      ...options,
      env: { ...options?.env, SCARS_PROBE: '1' },
    });
    return living()?.calls() > before;
  });
  return living();
}

/** The resident's own answer. A call that it was late for is made again. */
export async function askResident(repo, payload, options) {
  const [resident] = residentsOf(repo);
  let answer = '';
  await waitUntil(async () => {
    const before = resident.calls();
    answer = await callHook(repo, payload, options);
    return resident.calls() > before;
  });
  return answer;
}
