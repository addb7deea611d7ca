// One committed file serves a whole team: its commands run in PowerShell as well as in a POSIX shell.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { doctor, init } from '../../dist/index.js';
import { POWERSHELL, powershell } from '../support/powershell.js';
import { commandsOf, HOOKED, installCall, project, sh } from './support.js';

const BEFORE = /^(?:pretooluse|beforetool)$/i;
const commandFor = (repo, host, event, options) =>
  commandsOf(repo, host, options).find(([name]) => event.test(name))[1];

/** Each host's own way of starting a hook on Windows. */
function fireOnWindows(repo, host, { event = BEFORE, cwd = repo.root } = {}) {
  const command = commandFor(repo, host, event, { windows: true });
  const input = installCall(repo, host, cwd);
  const line = {
    gemini: `${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`,
    cursor: `\${env:PAYLOAD} | & { $input | ${command} }`,
  }[host];
  const env = { CLAUDE_PROJECT_DIR: cwd, PAYLOAD: input };
  const { status, stdout, stderr } = powershell(repo, line ?? command, {
    cwd,
    env,
    input: host === 'cursor' ? '' : input,
  });
  expect([host, status, stderr]).toEqual([host, 0, '']);
  return stdout;
}

describe.skipIf(!POWERSHELL)('in PowerShell', () => {
  // Between them, every host and every way of finding scars.
  test.each([
    ['project', HOOKED],
    ['path', ['gemini']],
    ['elsewhere', ['claude-code', 'cursor']],
  ])('the hook denies from a subfolder, installed as: %s', async (install, agents) => {
    const repo = project({}, { install }).scar(
      'use-pnpm',
      'level: block\nmatch:\n  command: npm install',
      'Use pnpm 語.',
    );
    await init({ ...repo.options, agents });
    for (const host of agents)
      expect(JSON.stringify(JSON.parse(fireOnWindows(repo, host, { cwd: repo.path('src') })))).toContain(
        'Use pnpm 語.',
      );
  });

  test("a new worktree uses the main checkout's scars; without one, calls pass and the user is told", async () => {
    const repo = project({ 'pnpm-lock.yaml': '' }, { install: 'project' });
    await init({ ...repo.options, agents: ['claude-code', 'copilot'] });
    repo.commit('Set up scars');
    repo.git('worktree', 'add', '-q', '../fix');
    expect(fireOnWindows(repo, 'claude-code', { cwd: repo.path('../fix') })).toContain('use-pnpm');
    fs.rmSync(repo.path('node_modules'), { recursive: true });
    expect(fireOnWindows(repo, 'copilot')).toBe('');
    const { systemMessage } = JSON.parse(fireOnWindows(repo, 'claude-code', { event: /SessionStart/ }));
    expect(systemMessage).toMatch(/^scars could not run.*pnpm install/);
  });

  test('doctor fires the hooks where there is no sh, and only the text that init wrote', async () => {
    const repo = project({}, { install: 'project' });
    await init({ ...repo.options, agents: ['claude-code', 'codex'] });
    if (process.platform !== 'win32') {
      fs.rmSync(`${repo.home}/bin/sh`);
      fs.writeFileSync(`${repo.home}/bin/pwsh`, `#!/bin/sh\nexec '${POWERSHELL}' "$@"\n`, { mode: 0o755 });
    }
    repo.write({ '.codex/hooks.json': repo.read('.codex/hooks.json').replaceAll('"try{', '"mkdir ran;try{') });
    const { checks } = await doctor(repo.options);
    const said = (host) => checks.flatMap(({ area, message }) => (area === host ? message : [])).join();
    expect(said('claude-code')).toContain('denied a test command');
    expect([said('codex'), repo.has('ran')]).toEqual([expect.stringContaining('was not fired'), false]);
  });
});

describe.skipIf(process.platform === 'win32')('in a POSIX shell', () => {
  test.each(['cursor', 'claude-code'])('the %s hook reads the here-document that Cursor appends', async (host) => {
    const repo = project({}, { install: 'project' });
    await init({ ...repo.options, agents: [host] });
    const line = `${commandFor(repo, host, BEFORE)} <<'END'\n${installCall(repo, host)}\nEND`;
    expect(sh(repo, line)).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('use-pnpm') });
  });

  test.each([
    ['npm install', {}],
    ['bun install', { 'bun.lock': '' }],
    ['yarn install', { 'package.json': '{ "packageManager": "yarn@1.22.22" }', 'package-lock.json': '' }],
  ])('a teammate without scars is told: %s', async (command, files) => {
    const repo = project(files, { install: 'project' });
    await init({ ...repo.options, agents: ['claude-code', 'opencode'] });
    fs.rmSync(repo.path('node_modules'), { recursive: true });
    expect(sh(repo, commandFor(repo, 'claude-code', /SessionStart/)).stdout).toContain(`Install it (${command})`);
    expect(repo.read('.opencode/plugins/scars.js')).toContain(`INSTALL = '${command}'`);
    expect((await doctor(repo.options)).checks.map(({ fix }) => fix).join()).toContain(`\`${command}\``);
  });
});
