import { describe, expect, test } from 'vitest';
import { stepsOf } from '../../../src/engine/conversation.js';
import { edit, fail, judgeLast, ROOT, reply, run, user, verdict } from './support.js';

const before = (ran, command = 'git commit') => `match:\n  command: ${command}\nunless:\n  ran: ${ran}`;
const LINT = before('npm run lint');
const COMMIT = 'git commit -m x';
const EDIT = edit('src/a.ts');

describe('ran', () => {
  test.each([
    ['a pass', [run('npm run lint')], 'silent'],
    ['no run', [run('npm test')], 'fires'],
    ['an edit since', [run('npm run lint'), EDIT], 'fires'],
    ['a docs edit since', [run('npm run lint'), edit('README.md'), edit('/tmp/try.ts')], 'silent'],
    ['a later red run', [run('npm run lint'), fail('npm run lint')], 'fires'],
    ['a later hidden run', [run('npm run lint'), run('npm run lint | tail')], 'silent'],
    ['a pipe', [run('npm run lint | tail')], 'fires'],
    ['a pipe with pipefail', [run('set -o pipefail; npm run lint | tail')], 'silent'],
    ['a pipe and a summary', [run('npm run lint | tail', { output: 'All checks passed!' })], 'silent'],
    [
      "a pipe and another runner's summary",
      [run('npm run lint | tail; pytest', { output: '3 passed in 1s' })],
      'fires',
    ],
    ['a semicolon', [run('npm run lint; ls')], 'fires'],
    ['set -e', [run('set -e\nnpm run lint\nls')], 'silent'],
    ['an echoed status', [run('npm run lint; echo "exit $?"', { output: 'exit 0\n' })], 'silent'],
    ['an echoed failure', [run('npm run lint; echo "exit $?"', { output: 'exit 1\n' })], 'fires'],
    ['an echoed marker', [run('npm run lint && echo GOOD || echo BAD', { output: 'GOOD' })], 'silent'],
    ['a negation', [run('! npm run lint')], 'fires'],
    ['a job', [run('npm run lint &')], 'fires'],
    ['the background', [run('npm run lint', { background: true })], 'fires'],
    ['help', [run('npm run lint --help')], 'fires'],
    ['a failed chain', [fail('npm run lint && npm test')], 'fires'],
    ['a chain that failed later', [fail('npm run lint && npm test', 'Tests: 1 failed, 2 total')], 'silent'],
    ['a silent host', [run('npm run lint', { ok: undefined })], 'unknown'],
    ['an edit first on its line', [run('sed -i s/a/b/ src/a.ts && npm run lint')], 'silent'],
    ['an edit last on its line', [run('npm run lint && sed -i s/a/b/ src/a.ts')], 'fires'],
    ['another project', [run('cd ../other && npm run lint')], 'fires'],
  ])('%s', (_, events, want) => {
    expect(verdict(LINT, [EDIT, ...events, COMMIT])).toBe(want);
  });

  test.each([
    ['npm run lint && git add a && git commit', 'silent'],
    ['(cd web && npm run lint) && git commit', 'silent'],
    ['npm run lint || exit 1; git commit', 'silent'],
    ['if npm run lint; then git commit; fi', 'silent'],
    ['npm run lint; git commit', 'fires'],
    ['npm run lint || git commit', 'fires'],
    ['npm run lint || true && git commit', 'fires'],
    ['npm run lint | tail && git commit', 'fires'],
    ['git commit && npm run lint', 'fires'],
    ['npm run lint && echo x >> src/a.ts && git commit', 'fires'],
  ])('%j: %s', (command, want) => {
    expect(verdict(LINT, [EDIT, command])).toBe(want);
  });

  test('the agent is told why the run does not count', () => {
    expect(judgeLast(LINT, [EDIT, run('npm run lint | tail'), COMMIT]).findings[0].message).toMatch(/hid its status/);
  });

  test("a commit of the user's own work needs no run, and a deploy does", () => {
    expect(verdict(LINT, [COMMIT])).toBe('silent');
    expect(verdict(LINT, [fail('npm run lint'), COMMIT])).toBe('fires');
    expect(verdict(before('terraform plan', 'terraform apply'), ['terraform apply'])).toBe('fires');
  });

  test('a list means all, each since its own files', () => {
    const both = before("[npm test, { command: buf generate, since: ['*.proto'] }]");
    expect(verdict(both, [edit('a.proto'), run('buf generate'), EDIT, run('npm test'), COMMIT])).toBe('silent');
    expect(verdict(both, [run('buf generate'), edit('a.proto'), run('npm test'), COMMIT])).toBe('fires');
  });

  const scripts = (check) => ({ 'package.json': JSON.stringify({ scripts: { lint: 'eslint .', check } }) });
  test.each([
    ['npm run check', scripts('tsc && npm run lint'), 'silent'],
    ['npm run check', scripts('run-s lint'), 'silent'],
    ['npm run check', scripts('npm run lint || true'), 'fires'],
    ['npm run check', scripts('npm run check'), 'fires'],
    ['npx eslint .', scripts('tsc'), 'silent'],
    ['pnpm lint', scripts('tsc'), 'silent'],
    ['npx eslint one.ts', scripts('tsc'), 'fires'],
    [
      'make check',
      { Makefile: 'NPM := npm\n.PHONY: check\ncheck: lint\n\ttsc\nlint:\n\t@$(NPM) run lint\n' },
      'silent',
    ],
    ['make check', { Makefile: 'check:\n\t-npm run lint\nlint:\n\tnpm run lint\n' }, 'fires'],
    ['just check', { justfile: 'check: lint\n\nlint *args:\n  npm run lint {{args}}\n' }, 'silent'],
    [
      'mise run check',
      { 'mise.toml': '[tasks.check]\ndepends = ["lint"]\n[tasks.lint]\nrun = "npm run lint"\n' },
      'silent',
    ],
    ['mise run check', { 'mise.toml': "tasks.check = { run = [ # all\n'npm run lint'] }" }, 'silent'],
    ['mise run check', { 'mise.toml': '[tasks]\ncheck = "tsc"\nlint = "npm run lint"\n' }, 'fires'],
    ['./bin/check', { 'bin/check': '#!/bin/sh\nset -e\nnpm run lint\ntsc\n' }, 'silent'],
    ['make check', null, 'unknown'],
  ])('%s with %j: %s', (command, files, want) => {
    expect(verdict(LINT, [EDIT, run(command), COMMIT], files)).toBe(want);
  });
});

describe('asked', () => {
  const PUSH = "match:\n  command: git push\nunless:\n  asked: '(?i)\\bpush'";

  test.each([
    'Commit and push.',
    "Don't forget to push",
    'No need for tests, just push',
    "Don't worry about lint, push it",
    'skip the docs and push',
    "It's not urgent but push when done",
    "Push the branch. Don't push tags.",
    "don't change anything else and push",
    'why not push it',
    '改完后 push',
    '别忘了 push',
    'Haz commit y push',
  ])('%j asks', (text) => {
    expect(verdict(PUSH, [user(text), 'git push'])).toBe('silent');
  });

  test.each([
    'Fix the bug',
    'Don’t push',
    'do NOT git push yet',
    'Commit without pushing',
    'no need to push',
    "Don't commit or push",
    "don't commit and push",
    "don't commit, push or deploy",
    'Never, ever, push to main',
    "I don't want you to push",
    'Pushing is not allowed',
    'commit only (no push)',
    'yes',
    "don't just push it",
    "Commit it, I'll push",
    'ask me before you push',
    'Do not:\n- tag\n- push',
    '先不要 push',
    'no hagas push',
    'push はしないで',
  ])('%j does not', (text) => {
    expect(verdict(PUSH, [user(text), 'git push'])).toBe('fires');
  });

  test.each([
    ['Committed. Want me to push?', 'Yes please!', 'silent'],
    ['Committed. Want me to push?', 'no', 'fires'],
    ['需要 push 吗？', '好的', 'silent'],
    ['Shall I commit and push?', "yes, but don't push", 'fires'],
    ['I will push later. Shall I add tests?', 'ok', 'fires'],
    ['Want me to push?', 'ok now rename the helper', 'fires'],
  ])('%j answered by %j', (question, answer, want) => {
    expect(verdict(PUSH, [user('Fix it'), reply(question), user(answer), 'git push'])).toBe(want);
  });

  test('with no prompt on record it is unknown', () => {
    expect(verdict(PUSH, ['git push'])).toBe('unknown');
  });
});

test('steps hold no secrets and no output', () => {
  const token = `ghp_${'a1'.repeat(18)}`;
  const events = [
    user(`use ${token}`),
    run(`DB_PASSWORD=hunter curl -u me:sesame99 -H "Authorization: Bearer ${token}" x`, { output: 'classified' }),
  ];
  const stored = JSON.stringify(events.flatMap((event) => stepsOf(event, { root: ROOT })));
  expect(stored).toContain('curl');
  expect(stored).not.toMatch(/ghp_|sesame99|hunter|classified/);
});
