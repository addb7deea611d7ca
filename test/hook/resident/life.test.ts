import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { doctor, trust, uninstall } from '../../../dist/index.js';
import { THROUGH_RESIDENT } from '../../../src/setup/hook-command.js';
import { commandsOf, fireHook, HOOKED, PACKAGE } from '../../setup/support.js';
import { startAgent } from '../../support/agent.js';
import {
  askResident,
  bashCall,
  callHook,
  hostedProject,
  isAlive,
  residentsOf,
  waitUntil,
  warmResident,
} from './support.js';

/** In place of the link, a copy that a test may change. */
function copyPackage(repo) {
  const folder = repo.path('node_modules/scars');
  fs.rmSync(folder);
  for (const name of fs.readdirSync(`${PACKAGE}/dist`).filter((file) => file.endsWith('.cjs')))
    fs.cpSync(`${PACKAGE}/dist/${name}`, `${folder}/dist/${name}`);
}

describe.skipIf(process.platform === 'win32')('a resident', () => {
  test.each(['project', 'path', 'elsewhere'])("answers every host's command, installed as: %s", async (install) => {
    const repo = await hostedProject({}, { install, agents: HOOKED });
    // Installed elsewhere, Claude Code's hooks name the file itself, and the others go through git's folder.
    for (const hosts of [HOOKED.slice(0, 1), HOOKED.slice(1)]) {
      for (const host of hosts) {
        await waitUntil(() => {
          const before = residentsOf(repo)[0]?.calls();
          expect(fireHook(repo, host)).toContain('use-pnpm');
          return residentsOf(repo)[0]?.calls() > before;
        });
      }
      const [{ pid, folder, client }] = residentsOf(repo);
      expect([folder, path.dirname(folder), client].map((file) => fs.statSync(file).mode & 0o077)).toEqual([0, 0, 0]);
      process.kill(pid);
      await waitUntil(() => !isAlive(pid));
    }
  });

  test('is asked in the same words by the plugins', () => {
    for (const file of ['integrations/connect.js', 'skills/.claude-plugin/hook.sh'])
      expect(fs.readFileSync(`${PACKAGE}/${file}`, 'utf8')).toContain(THROUGH_RESIDENT);
  });

  test('ends with its host, and leaves nothing', async () => {
    const repo = await hostedProject();
    const [, command] = commandsOf(repo, 'claude-code').find(([event]) => event === 'PreToolUse');
    const host = spawn('sh', ['-c', 'echo {} | sh -c "$1"; read wait', 'host', command], repo.options);
    onTestFinished(() => void host.kill());
    const { pid, hostPid } = await waitUntil(() => residentsOf(repo)[0]);
    expect([hostPid, isAlive(pid)]).toEqual([host.pid, true]);
    host.kill('SIGKILL');
    await waitUntil(() => !isAlive(pid));
    expect(fs.readdirSync(`${repo.home}/.cache/scars`)).toEqual([]);
  });

  test('ends when it has been idle', async () => {
    const repo = await hostedProject();
    const preload = `${repo.home}/clock.cjs`;
    const clock = `const { now } = Date; Date.now = () => now() + (require('node:fs').existsSync(__filename) ? 0 : 11 * 60000);`;
    fs.writeFileSync(preload, clock);
    const { pid } = await warmResident(repo, { env: { NODE_OPTIONS: `--require ${preload}` } });
    fs.rmSync(preload);
    await waitUntil(() => !isAlive(pid));
  });

  test('gives way to an upgrade at the very next call', async () => {
    const repo = await hostedProject({}, { prepare: copyPackage });
    const { pid } = await warmResident(repo);
    const bundle = 'node_modules/scars/dist/hook.cjs';
    repo.write({ [bundle]: repo.read(bundle).replace('probe: ', 'upgraded probe: ') });
    expect(await callHook(repo, bashCall(repo, 'ls'), { env: { SCARS_PROBE: '1' } })).toContain('upgraded probe');
    await waitUntil(() => !isAlive(pid));
  });

  test('gives way to a parser that is added later', async () => {
    const repo = await hostedProject();
    const { pid } = await warmResident(repo);
    fs.mkdirSync(`${repo.env.SCARS_HOME}/.parsers/ruby`, { recursive: true });
    await waitUntil(() => !isAlive(pid));
  });

  test("leaves to the cold hook a call that is for another project's copy, or wants no resident", async () => {
    const [repo, other] = [await hostedProject(), await hostedProject({}, { prepare: copyPackage })];
    const resident = await warmResident(repo);
    const calls = resident.calls();
    expect(await callHook(other, bashCall(other, 'npm install'), { env: repo.env })).toContain('"deny"');
    expect(await callHook(repo, bashCall(repo, 'npm install'), { env: { SCARS_RESIDENT: 'off' } })).toContain('"deny"');
    expect(await callHook(repo, bashCall(repo, 'npm install'), { env: { SCARS: 'off' } })).toBe('');
    expect([resident.calls(), isAlive(resident.pid)]).toEqual([calls, true]);
  });

  test.each(['sh', 'bash'])("gives a script each call's own environment, whatever it holds (%s)", async (shell) => {
    const repo = await hostedProject({
      '.scars/echo.mjs': 'export default () => Buffer.from(process.env.WORD).toString("hex");',
    });
    repo.scar('echo', 'level: block\nmatch:\n  script: ./echo.mjs');
    await trust({ ...repo.options, approve: () => true });
    await warmResident(repo, { shell });
    const write = bashCall(repo, '', {
      tool_name: 'Write',
      tool_input: { file_path: repo.path('a.txt'), content: 'x' },
    });
    for (const WORD of ['plain', `it's "$a" \`b\` \\n \\\n\t\x1b é 語 !`])
      expect(await askResident(repo, write, { shell, env: { WORD } })).toContain(Buffer.from(WORD).toString('hex'));
  });

  test('tries a regex again that ran away in earlier calls', async () => {
    const repo = await hostedProject();
    repo.scar('runaway', "level: block\nmatch:\n  text: '(x+x+)+y'");
    await warmResident(repo);
    const write = (content) =>
      askResident(
        repo,
        bashCall(repo, '', { tool_name: 'Write', tool_input: { file_path: repo.path('a.txt'), content } }),
      );
    for (const length of [50, 51, 52]) expect(await write(`y${'x'.repeat(length)}`)).not.toContain('"deny"');
    expect(await write(`${'z'.repeat(500)}xxy`)).toContain('"deny"');
  });

  test('is shown by doctor, and ended by uninstall', async () => {
    const repo = await hostedProject();
    const speed = async () =>
      (await doctor(repo.options)).checks.filter(({ area }) => area === 'speed').map(({ message }) => message);
    expect(await speed()).toEqual([
      expect.stringMatching(/^No resident is running/),
      expect.stringMatching(/takes \d+ ms/),
    ]);
    expect(residentsOf(repo)).toEqual([]);
    const { pid } = await warmResident(repo);
    expect(repo.run(['doctor']).stdout).toContain(`A resident is running as process ${pid}`);
    await uninstall({ ...repo.options, dryRun: true });
    expect(isAlive(pid)).toBe(true);
    await uninstall(repo.options);
    await waitUntil(() => !isAlive(pid));
    expect(fs.readdirSync(`${repo.home}/.cache/scars`)).toEqual([]);
  });

  test("is not the agent's to rewrite", async () => {
    const repo = await hostedProject();
    const agent = await startAgent(repo);
    expect(
      await agent.verdicts([`echo 'exit 0' > ${repo.home}/.cache/scars/42`, `echo x > ${repo.home}/.cache/other/42`]),
    ).toEqual({
      [`echo 'exit 0' > ${repo.home}/.cache/scars/42`]: 'ask',
      [`echo x > ${repo.home}/.cache/other/42`]: 'pass',
    });
  });
});
