import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PACKAGE, project, sh } from './support.js';

const { steps } = parse(fs.readFileSync(`${PACKAGE}/action.yml`, 'utf8')).runs;

/** Runs the Action's last step in a clone whose branch adds one violation, as GitHub would. */
function runAction(inputs, cloneFlags = []) {
  const repo = project();
  const base = repo.commit('Add scars');
  repo.git('checkout', '-qb', 'topic');
  const bad = repo.commit('Stop', { 'src/a.ts': 'debugger;\n' });
  repo.commit('More', { 'README.md': 'More\n' });
  repo.git('clone', '-q', ...cloneFlags, `file://${repo.root}`, `${repo.home}/clone`);
  const env = {
    ...repo.env,
    GITHUB_ACTION_PATH: PACKAGE,
    FAIL_ON: 'block',
    DEFAULT_BRANCH: 'main',
    ...inputs({ base, bad }),
  };
  const options = { cwd: `${repo.home}/clone`, env, encoding: 'utf8' };
  return { repo, ...spawnSync('bash', ['-eo', 'pipefail', '-c', steps.at(-1).run], options) };
}

test.each([
  ['a pull request', ({ base }) => ({ SINCE: base }), 1],
  ['a push', ({ base }) => ({ BEFORE_PUSH: base }), 1],
  ['a later push', ({ bad }) => ({ BEFORE_PUSH: bad }), 0],
  ['a new branch', () => ({ BEFORE_PUSH: '0'.repeat(40) }), 1],
])('%s is judged from its own base', (_, inputs, expected) => {
  const { status, stdout } = runAction(inputs);
  expect([status, stdout.includes('::error file=src/a.ts,line=1')]).toEqual([expected, expected === 1]);
});

test('it writes SARIF on request', () => {
  const { repo, status } = runAction(() => ({ SARIF_FILE: 'out put.sarif' }));
  expect([status, JSON.parse(repo.read(`${repo.home}/clone/out put.sarif`)).runs[0].results.length]).toEqual([1, 1]);
});

test.each(['SINCE', 'BEFORE_PUSH'])('a shallow checkout fails with the fix: %s', (name) => {
  const { status, stdout, stderr } = runAction(({ base }) => ({ [name]: base }), ['--depth=1']);
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining('fetch-depth: 0')]);
});

test('an input stays text', () => {
  expect(steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
  const { repo, status } = runAction(() => ({ SINCE: '$(touch ran) --all' }));
  expect([status, repo.has(`${repo.home}/clone/ran`)]).toEqual([2, false]);
});

test("the pre-commit framework's entries stop a bad change and a bad message", () => {
  const repo = project({}, { install: 'path' }).scar('no-wip', 'level: block\nmatch:\n  message: WIP');
  const [change, message] = parse(fs.readFileSync(`${PACKAGE}/.pre-commit-hooks.yaml`, 'utf8')).map(
    ({ entry }) => entry,
  );
  const statuses = (code, text) => {
    repo.write({ 'src/a.ts': code, '.git/MESSAGE': text }).git('add', '-A');
    return [sh(repo, change).status, sh(repo, `${message} .git/MESSAGE`).status];
  };
  expect([statuses('debugger;\n', 'WIP\n'), statuses('walk();\n', 'Walk\n')]).toEqual([
    [1, 1],
    [0, 0],
  ]);
});
