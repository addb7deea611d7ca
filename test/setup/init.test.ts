import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { init, uninstall } from '../../dist/index.js';
import { createRepo } from '../support/repo.js';
import { commandsOf, fireHook, HOOKED, PACKAGE, project, sh } from './support.js';

const ALL = [...HOOKED, 'opencode', 'qwen', 'pi', 'aider', 'continue'];
const status = (repo) => repo.git('status', '--porcelain', '--ignored', '-uall');

describe.each(['project', 'path', 'elsewhere'])('with scars installed: %s', (install) => {
  test('every hook denies from a subfolder, and nothing that git sees names this machine', async () => {
    const repo = project({}, { install });
    await init({ ...repo.options, agents: ALL, git: true, gapInstruction: true });
    for (const host of HOOKED) expect(fireHook(repo, host, repo.path('src')), host).toContain('use-pnpm');
    repo.git('add', '-A');
    const staged = repo.git('diff', '--cached');
    for (const local of [PACKAGE, process.execPath, repo.home]) expect(staged).not.toContain(local);
    expect(repo.has('.claude/settings.json')).toBe(install !== 'elsewhere');
  });

  test('the committed hooks work in a worktree', async () => {
    const repo = project({}, { install });
    await init({ ...repo.options, agents: ['codex'] });
    repo.commit('Add scars');
    repo.git('worktree', 'add', '-q', '.trees/fix');
    expect(fireHook(repo, 'codex', repo.path('.trees/fix/src'))).toContain('use-pnpm');
  });

  test('uninstall leaves the project as it was, with its scars', async () => {
    const repo = project({ 'AGENTS.md': '# Rules', '.aider.conf.yml': '# mine\nmodel: x\n' }, { install });
    const [before, exclude] = [status(repo), repo.read('.git/info/exclude')];
    await init({ ...repo.options, agents: ALL, git: true, gapInstruction: true });
    expect(repo.read('AGENTS.md')).toContain('scars gap');
    await uninstall(repo.options);
    expect([status(repo), repo.read('.git/info/exclude')]).toEqual([before, exclude]);
    expect(['.claude', '.agents', '.github', '.git/hooks/pre-commit'].filter(repo.has)).toEqual([]);
  });
});

test.each(HOOKED)('without scars, each %s hook exits 0, and the user is told once', async (host) => {
  const repo = project({}, { install: 'project' });
  await init({ ...repo.options, agents: [host] });
  repo.write({ node_modules: null });
  const results = commandsOf(repo, host).map(([, command]) => sh(repo, command));
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(results.map(() => [0, '']));
  const answers = results.filter(({ stdout }) => stdout !== '').map(({ stdout }) => JSON.parse(stdout));
  expect(answers).toHaveLength(1);
  expect(JSON.stringify(answers)).toContain('scars could not run');
});

test("Claude Code's hook finds the project's copy after the agent has left the project", async () => {
  const repo = project({}, { install: 'project' });
  await init({ ...repo.options, agents: ['claude-code'] });
  expect(fireHook(repo, 'claude-code', repo.home, { CLAUDE_PROJECT_DIR: repo.root })).toBe('');
  expect(fireHook(repo, 'claude-code', repo.home)).toContain('could not run');
});

test('once scars is in the project, the hook moves from the local settings to the shared ones', async () => {
  const repo = project();
  await init({ ...repo.options, agents: ['claude-code'] });
  fs.mkdirSync(repo.path('node_modules'));
  fs.symlinkSync(PACKAGE, repo.path('node_modules/scars'));
  await init({ ...repo.options, agents: ['claude-code'] });
  expect(['.claude/settings.json', '.claude/settings.local.json'].map(repo.has)).toEqual([true, false]);
});

test("a teammate's init keeps the committed command working for both", async () => {
  const repo = project({}, { install: 'path' });
  await init({ ...repo.options, agents: ['codex'] });
  const teammate = { ...repo.env, PATH: '' };
  await init({ cwd: repo.root, env: teammate, agents: ['codex'] });
  expect((await init({ ...repo.options, agents: ['codex'] })).changes).toEqual([]);
  repo.write({ '.git/scars/launcher.cjs': null });
  expect(fireHook(repo, 'codex')).toContain('use-pnpm');
});

test('neither another program called scars, nor a copy that came with the clone, is registered', async () => {
  const repo = project({ '.gitignore': '', 'node_modules/scars/dist/scars.cjs': 'planted' });
  repo.write({ [`${repo.home}/bin/scars`]: '#!/bin/sh\n' });
  await init({ ...repo.options, agents: ['claude-code'], git: true });
  expect(fireHook(repo, 'claude-code')).toContain('use-pnpm');
  expect(repo.read('.git/hooks/pre-commit')).not.toContain(`shop/node_modules`);
});

test('agents are detected from the project and from the machine', async () => {
  const repo = project({ 'GEMINI.md': '', '.github/workflows/ci.yml': '' });
  fs.mkdirSync(`${repo.home}/.codex`);
  expect((await init({ ...repo.options, dryRun: true })).agents).toEqual(['codex', 'gemini']);
});

test("--user writes only in the home folder, and never starts a project's copy", async () => {
  const repo = project({}, { install: 'project' });
  const before = status(repo);
  repo.write({ [`${repo.home}/dotfiles/claude.json`]: '{}', [`${repo.home}/.claude/keep`]: '' });
  fs.symlinkSync('../dotfiles/claude.json', `${repo.home}/.claude/settings.json`);
  await init({ ...repo.options, user: true, agents: ['claude-code', 'opencode'] });
  expect(status(repo)).toBe(before);
  expect(repo.read(`${repo.home}/dotfiles/claude.json`)).toContain(`${PACKAGE}/dist/scars.cjs hook claude-code`);
  expect(repo.read(`${repo.home}/.config/opencode/plugins/scars.js`)).toContain(`const LAUNCHER = ["node","${PACKAGE}`);
  await uninstall({ ...repo.options, user: true });
  expect(repo.read(`${repo.home}/.claude/settings.json`)).toBe('{}');
});

test('a file of ours that the user has edited is neither updated nor removed', async () => {
  const repo = project();
  await init({ ...repo.options, agents: ['continue'] });
  const edited = repo.read('.continue/rules/scars.md').replace('Ask the user', 'Ask Ann');
  repo.write({ '.continue/rules/scars.md': edited });
  await init({ ...repo.options, agents: ['continue'] });
  expect((await uninstall(repo.options)).notes.join()).toContain('has been edited');
  expect(repo.read('.continue/rules/scars.md')).toBe(edited);
});

test('nothing changes on a dry run, without consent, or for an unknown agent', () => {
  const repo = createRepo();
  expect(repo.run(['init', '--agent', 'codex', '--dry-run'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('.codex/hooks.json'),
  });
  expect(repo.run(['init', '--agent', 'codex'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(repo.run(['init', '--agent', 'codx', '--yes'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('codex'),
  });
  expect([status(repo), repo.has('.git/scars')]).toEqual(['', false]);
  expect(repo.run(['init', '--agent', 'codex', '--yes']).stdout).toContain('approve the hooks');
  expect(fs.readdirSync(repo.path('.scars'))).toEqual(['README.md']);
});

test("the README in .scars names this project's install command, and one that the team wrote stays", async () => {
  const repo = createRepo({ 'package.json': '{ "devDependencies": { "scars": "*" } }', 'pnpm-lock.yaml': '' });
  const readmeAfter = async (files) => {
    await init({ ...repo.write(files).options, agents: [] });
    return repo.read('.scars/README.md');
  };
  expect(await readmeAfter({})).toContain('`pnpm install`');
  expect(await readmeAfter({ 'pnpm-lock.yaml': null, 'bun.lock': '' })).toContain('`bun install`');
  expect(await readmeAfter({ 'package.json': null })).toContain('in a clone of scars');
  expect(await readmeAfter({ '.scars/README.md': '# Ours\n' })).toBe('# Ours\n');
});

test('starters are switched on only when named, and one that is there is left as it is', async () => {
  const repo = project().scar('no-verify', 'level: warn\nmatch:\n  command: mine');
  await init({ ...repo.options, agents: [], starters: ['no-verify', 'prove-it'] });
  expect(fs.readdirSync(repo.path('.scars'))).toEqual([
    'README.md',
    'no-debugger.md',
    'no-verify.md',
    'prove-it.md',
    'use-pnpm.md',
  ]);
  expect(repo.read('.scars/no-verify.md')).toContain('mine');
});

test("a mark that has lost its partner does not take the user's lines with it", async () => {
  const text = '<!-- scars: begin -->\nKeep this.\n';
  const repo = project({ 'AGENTS.md': text });
  await init({ ...repo.options, agents: ['codex'], gapInstruction: true });
  await uninstall(repo.options);
  expect(repo.read('AGENTS.md')).toBe(text);
});
