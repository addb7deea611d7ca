import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { doctor, hook, init, uninstall } from '../../dist/index.js';
import { project, sh } from './support.js';

const BAD = { 'src/a.ts': 'debugger;\n' };
const GOOD = { 'src/a.ts': 'walk();\n' };
const addHooks = (repo) => init({ ...repo.options, agents: [], git: true });

function withHook(repo, file, text, mode = 0o755) {
  repo.write({ [file]: text });
  fs.chmodSync(repo.path(file), mode);
  return repo;
}

test('a commit is judged by what is staged, and by its message', async () => {
  const repo = project().scar('no-wip', 'level: block\nmatch:\n  message: WIP');
  await addHooks(repo);
  repo.write(BAD).git('add', '-A');
  expect(() => repo.write(GOOD).git('commit', '-m', 'Walk')).toThrow('no-debugger');
  expect(() => repo.commit('WIP', GOOD)).toThrow('no-wip');
  repo.write(BAD).git('commit', '-m', 'Walk');
});

const NODE_HOOK =
  "#!/usr/bin/env node\nrequire('fs').writeFileSync(process.env.HOME + '/ran', ''); process.exit(process.env.FAIL ? 1 : 0);\n";
const SHELL_BODY = 'set -eu\n: > "$HOME/ran"\n[ -z "${FAIL:-}" ]\nexit';

describe.each([
  ['a shell script that exits', `#!/bin/bash -e\n${SHELL_BODY}\n`],
  ['a script without a first line or a last line feed', SHELL_BODY],
  ['a Node program', NODE_HOOK],
])('beside %s', (_, text) => {
  test('both hooks run and can stop the commit, and uninstall puts it back', async () => {
    const repo = withHook(project(), '.git/hooks/pre-commit', text);
    await addHooks(repo);
    expect((await addHooks(repo)).changes).toEqual([]);
    expect(() => repo.commit('Stop', BAD)).toThrow('no-debugger');
    repo.commit('Walk', GOOD);
    expect(repo.has(`${repo.home}/ran`)).toBe(true);
    expect(sh(repo, 'git commit --allow-empty -m More', { env: { FAIL: '1' } }).status).toBe(1);
    await uninstall({ ...repo.options, git: true });
    expect(repo.read('.git/hooks/pre-commit')).toBe(text);
    expect(fs.readdirSync(repo.path('.git/hooks')).filter((name) => !name.endsWith('.sample'))).toEqual(['pre-commit']);
  });
});

test('a hook that was switched off stays off, and a linked one is not written through', async () => {
  const repo = withHook(project(), '.git/hooks/pre-commit', '#!/bin/sh\nexit 1\n', 0o644);
  withHook(repo, 'tools/message', '#!/bin/sh\ncp "$1" "$HOME/ran"\n');
  fs.symlinkSync('../../tools/message', repo.path('.git/hooks/commit-msg'));
  await addHooks(repo);
  repo.commit('Walk', GOOD);
  expect([repo.read(`${repo.home}/ran`), repo.read('tools/message').includes('scars')]).toEqual(['Walk\n', false]);
  await uninstall(repo.options);
  expect(fs.readlinkSync(repo.path('.git/hooks/commit-msg'))).toBe('../../tools/message');
});

test.each([
  ['missing', null],
  ['crashing', 'throw new Error("broken")'],
])('a %s scars lets the commit through, and says so', async (_, script) => {
  const repo = project().write({ 'node_modules/scars/dist/scars.cjs': '' });
  await addHooks(repo);
  repo.write({ 'node_modules/scars/dist/scars.cjs': script, ...BAD });
  expect(sh(repo, 'git commit -am Stop')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('scars could not run'),
  });
});

test('core.hooksPath is followed, and a committed hook names no path of this machine', async () => {
  const repo = project();
  repo.git('config', 'core.hooksPath', '.githooks');
  await addHooks(repo);
  expect(() => repo.commit('Stop', BAD)).toThrow('no-debugger');
  expect(repo.read('.githooks/pre-commit')).not.toContain(process.execPath);
});

test("a hooks folder that all the user's repositories share is left alone", async () => {
  const repo = project();
  repo.git('config', '--global', 'core.hooksPath', `${repo.home}/hooks`);
  expect((await addHooks(repo)).notes.join()).toContain('No git hook was written');
  expect(repo.has(`${repo.home}/hooks`)).toBe(false);
});

test("with husky, the lines go in the user's file and not in husky's own", async () => {
  const repo = project({ '.husky/pre-commit': 'echo linted > "$HOME/ran"\n' });
  withHook(repo, '.husky/_/pre-commit', '#!/bin/sh\nsh -e .husky/pre-commit "$@"\n').git(
    'config',
    'core.hooksPath',
    '.husky/_',
  );
  await addHooks(repo);
  expect(() => repo.commit('Stop', BAD)).toThrow('no-debugger');
  repo.commit('Walk', GOOD);
  expect([repo.read(`${repo.home}/ran`), repo.read('.husky/_/pre-commit').includes('scars')]).toEqual([
    'linted\n',
    false,
  ]);
});

test.each([
  ["the team's", 'lefthook.yml', {}],
  ['the local one, where the other is no YAML', 'lefthook-local.yml', { 'lefthook.toml': '' }],
])("with lefthook, the commands join the user's in a configuration: %s", async (_, file, others) => {
  const theirs = '# mine\npre-commit:\n    commands:\n        lint: {run: make lint}';
  const repo = project(others).write({ [file]: theirs });
  await addHooks(repo);
  const { commands } = parse(repo.read(file))['pre-commit'];
  expect(commands.lint).toEqual({ run: 'make lint' });
  expect(repo.read(file)).not.toContain(process.execPath);
  const run = (files) => repo.write(files).git('add', '-A') || sh(repo, commands['scars-check'].run).status;
  expect([run(BAD), run(GOOD)]).toEqual([1, 0]);
  await uninstall(repo.options);
  expect(repo.read(file)).toBe(theirs);
});

test('a project below the top of its repository is judged by its own scars', async () => {
  const repo = project().write({
    'web/.scars/no-alert.md': '---\nlevel: block\nmatch:\n  text: alert\n---\n# No alerts\n\nUse a toast.\n',
  });
  await init({ ...repo.options, cwd: repo.path('web'), agents: [], git: true });
  expect(() => repo.commit('Stop', { 'web/a.js': 'alert(1)\n' })).toThrow('no-alert');
  expect(sh(repo, 'git rm -qf web/a.js && git commit -m Fine')).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining('could not run'),
  });
});

test('a local lefthook configuration that init made stays out of git, and goes with uninstall', async () => {
  const repo = project({ 'lefthook.json': '{}\n' });
  await addHooks(repo);
  expect(Object.keys(parse(repo.read('lefthook-local.yml')))).toEqual(['commit-msg', 'pre-commit']);
  expect([(await addHooks(repo)).changes, repo.git('status', '--short')]).toEqual([[], '?? .scars/']);
  await uninstall(repo.options);
  expect(repo.has('lefthook-local.yml')).toBe(false);
});

test("lines in lefthook's local configuration move to the team's, where every worktree has them", async () => {
  const repo = project({ 'lefthook.json': '{}\n' });
  await addHooks(repo);
  repo.write({ 'lefthook.json': null, 'lefthook.yml': 'pre-push: {}\n' });
  await addHooks(repo);
  expect([repo.has('lefthook-local.yml'), repo.read('lefthook.yml').includes('scars-check')]).toEqual([false, true]);
});

test('init makes its own hook executable again, so that the one which it displaced runs too', async () => {
  const repo = withHook(project(), '.git/hooks/pre-commit', NODE_HOOK);
  await addHooks(repo);
  fs.chmodSync(repo.path('.git/hooks/pre-commit'), 0o644);
  expect((await addHooks(repo)).changes).toMatchObject([{ file: '.git/hooks/pre-commit', action: 'update' }]);
  repo.commit('Walk', GOOD);
  expect(repo.has(`${repo.home}/ran`)).toBe(true);
});

describe('a hook that has vanished', () => {
  const faultsOf = async (repo) =>
    (await doctor(repo.options)).checks.filter(({ area, status }) => area === 'git hooks' && status !== 'ok');

  test('is told to the user once, before a commit or else at the end of the turn', async () => {
    const repo = project();
    await addHooks(repo);
    const noticesIn = async (session, commands) => {
      const send = async (fields) =>
        (
          await hook({
            ...repo.options,
            host: 'claude-code',
            payload: { session_id: session, cwd: repo.root, ...fields },
          })
        )?.systemMessage;
      const notices = [];
      for (const command of commands)
        notices.push(await send({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }));
      return [...notices, await send({ hook_event_name: 'Stop' })];
    };
    expect(await noticesIn('a', ['git commit'])).toEqual([undefined, undefined]);
    repo.write({ '.git/hooks/pre-commit': null });
    const told = expect.stringContaining('.git/hooks/pre-commit no longer runs scars');
    expect(await noticesIn('b', ['git commit', 'git commit'])).toEqual([told, undefined, undefined]);
    expect(await noticesIn('c', ['ls'])).toEqual([undefined, told]);
  });

  test('is no fault once the user calls scars themselves, or has uninstalled it', async () => {
    const repo = project();
    await addHooks(repo);
    withHook(repo, '.git/hooks/pre-commit', '#!/bin/sh\n# scars check --staged\n');
    expect(await faultsOf(repo)).toMatchObject([{ status: 'fail' }]);
    withHook(repo, '.git/hooks/pre-commit', '#!/bin/sh\nscars check --staged\n');
    expect(await faultsOf(repo)).toEqual([]);
    repo.write({ '.git/hooks/pre-commit': null });
    await uninstall({ ...repo.options, git: true });
    expect(await faultsOf(repo)).toEqual([]);
  });
});
