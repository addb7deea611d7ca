import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRepo } from '../support/repo.js';
import { PACKAGE, project, sh } from './support.js';

const { inputs, runs } = parse(fs.readFileSync(`${PACKAGE}/action.yml`, 'utf8'));
const BAD = 'debugger;\n';

/** The branch `topic` adds one violation. So does main, after `topic` has left it. `merged` is GitHub's merge of the two. */
const origin = project();
const base = origin.commit('Add scars');
origin.git('checkout', '-qb', 'topic');
const bad = origin.commit('Stop', { 'src/a.ts': BAD });
const head = origin.commit('More', { 'README.md': 'More\n' });
origin.git('checkout', '-q', 'main');
origin.commit("Somebody else's", { 'src/theirs.ts': BAD });
origin.git('checkout', '-qb', 'merged');
origin.git('merge', '-q', 'topic');
origin.git('checkout', '-qb', 'caught-up', 'topic');
origin.git('merge', '-q', 'main');

const pullRequest = (sha = head) => ({ pull_request: { head: { sha }, base: { sha: base, ref: 'main' } } });
const marked = ({ stdout }) => [...stdout.matchAll(/^::error file=([^,]+)/gm)].map(([, file]) => file);

/** Runs the Action's last step as GitHub would, in a clone of `branch` that `prepare` may change. */
function runAction({ event = pullRequest(), given = {}, branch = 'merged', cloneFlags = [], prepare }) {
  const clone = createRepo({}, { git: false });
  clone.git('clone', '-q', '--branch', branch, ...cloneFlags, `file://${origin.root}`, '.');
  prepare?.(clone);
  const context = {
    inputs: { ...Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.default])), ...given },
    github: { event: { repository: { default_branch: 'main' }, ...event } },
  };
  const lookUp = (path) => path.split('.').reduce((value, key) => value?.[key], context);
  const evaluate = (expression) => expression.slice(4, -3).split(' || ').map(lookUp).find(Boolean) ?? '';
  const step = runs.steps.at(-1);
  const env = {
    ...clone.env,
    ...Object.fromEntries(Object.entries(step.env).map(([name, expression]) => [name, evaluate(expression)])),
    GITHUB_ACTION_PATH: PACKAGE,
    GITHUB_STEP_SUMMARY: `${clone.home}/summary.md`,
  };
  return {
    clone,
    ...spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], { cwd: clone.root, env, encoding: 'utf8' }),
  };
}

test.each([
  ["a pull request's merge commit", {}, ['src/a.ts']],
  ["a pull request's own branch", { branch: 'topic' }, ['src/a.ts']],
  [
    'a branch that merged main',
    { branch: 'caught-up', event: pullRequest(origin.git('rev-parse', 'caught-up')) },
    ['src/a.ts'],
  ],
  ['a merge queue', { event: { merge_group: { base_sha: origin.git('rev-parse', 'main') } } }, ['src/a.ts']],
  ['a given commit', { given: { since: base } }, ['src/a.ts', 'src/theirs.ts']],
  ['a push', { branch: 'topic', event: { before: base } }, ['src/a.ts']],
  ['a later push', { branch: 'topic', event: { before: bad } }, []],
  ['a new branch', { branch: 'topic', event: { before: '0'.repeat(40) } }, ['src/a.ts']],
])('%s is judged from its own base', (_, run, files) => {
  const result = runAction(run);
  expect([result.status, marked(result)]).toEqual([files.length > 0 ? 1 : 0, files]);
  expect(result.stdout).not.toContain('::warning');
});

test('a checkout of the base branch, as pull_request_target makes, does not pass without a word', () => {
  const { status, stdout } = runAction({ branch: 'main' });
  expect([status, stdout]).toEqual([0, expect.stringContaining('::warning::The checkout holds nothing')]);
});

test('it writes SARIF on request, and judges neither that nor what an earlier step left behind', () => {
  const prepare = (clone) => clone.write({ 'src/built.ts': BAD, 'src/theirs.ts': BAD + BAD });
  const result = runAction({ given: { 'sarif-file': 'src/out put.sarif' }, prepare });
  const [{ results }] = JSON.parse(result.clone.read('src/out put.sarif')).runs;
  expect([result.status, marked(result), results.length]).toEqual([1, ['src/a.ts'], 1]);
});

test('every finding is in the log and in the summary, where quoted code stays text', () => {
  const code = 'debugger; // ##[error] ``` <img src=x>\n'.repeat(15);
  const { clone, stdout } = runAction({
    branch: 'topic',
    prepare: (repo) => repo.commit('Many', { 'src/many.ts': code }),
  });
  const [, , log] = /^::stop-commands::(.{36})\n([\s\S]*)\n::\1::$/m.exec(stdout);
  const summary = fromMarkdown(clone.read(`${clone.home}/summary.md`)).children;
  expect(log.match(/^src\/many\.ts:\d+/gm)).toHaveLength(15);
  expect(summary).toMatchObject([{ type: 'heading' }, { type: 'code', value: log }]);
});

test.each([
  ['a broken scar', 'level: loud'],
  ['a missing parser', 'language: ruby\nmatch:\n  code: binding.pry'],
])('%s fails the job, unless it is not strict', (_, frontMatter) => {
  const run = { branch: 'topic', event: { before: bad }, prepare: (clone) => clone.scar('dead', frontMatter) };
  const strict = runAction(run);
  expect([strict.status, marked(strict)]).toEqual([1, ['.scars/dead.md']]);
  expect(runAction({ ...run, given: { strict: 'false' } }).status).toBe(0);
});

test.each([
  ['a pull request', pullRequest()],
  ['a push', { before: base }],
])('a shallow checkout fails with the fix: %s', (_, event) => {
  const { status, stdout, stderr } = runAction({ event, cloneFlags: ['--depth=1'] });
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining('fetch-depth: 0')]);
});

test('a file past the size limit is named, and a small binary one is not', () => {
  const prepare = (clone) => clone.commit('Big', { 'src/big.ts': 'a'.repeat(9 * 2 ** 20), 'src/logo.ts': '\0' });
  const { stdout } = runAction({ branch: 'topic', prepare });
  expect(stdout.match(/^::warning.*/gm)).toEqual([expect.stringMatching(/file=src\/big\.ts.*larger than the limit/)]);
});

test('an input stays text', () => {
  expect(runs.steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
  const { clone, status } = runAction({ given: { since: '$(touch ran) --all' } });
  expect([status, clone.has('ran')]).toEqual([2, false]);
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
