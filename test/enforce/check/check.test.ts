import fs from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../../../src/index.js';
import { createRepo, scarFile } from '../../support/repo.js';

const NO_HACK =
  "level: block\nmatch:\n  text: 'HACK\\w*'\nevidence:\n  - { date: 2026-03-01, source: pr, ref: '#7', quote: It shipped. }";
const guarded = (files, options) =>
  createRepo({ '.scars/no-hack.md': scarFile(NO_HACK, 'Explain it instead.'), ...files }, options);
const places = async (repo, options) =>
  (await check({ ...repo.options, ...options })).findings.map(({ path, line }) => `${path}:${line}`);

test('each selection judges its own change', async () => {
  const repo = guarded({ 'old.txt': 'HACK\n' });
  repo.git('checkout', '-q', '-b', 'work');
  repo.commit('Work', { 'committed.txt': 'HACK\n' });
  repo.git('checkout', '-q', 'main');
  repo.commit('Clean up', { 'old.txt': '' });
  repo.git('checkout', '-q', 'work');
  repo.write({ 'staged.txt': 'HACK\n' }).git('add', '-A');
  repo.write({ 'staged.txt': 'mended\n', 'sub/untracked.txt': 'a\nHACK\n' });
  expect(await places(repo)).toEqual(['sub/untracked.txt:2']);
  expect(await places(repo, { staged: true })).toEqual(['staged.txt:1']);
  expect(await places(repo, { since: 'main' })).toEqual(['committed.txt:1', 'sub/untracked.txt:2']);
  expect(await places(repo, { since: 'main', paths: ['sub'] })).toEqual(['sub/untracked.txt:2']);
  expect(await places(repo, { all: true })).toEqual(['committed.txt:1', 'old.txt:1', 'sub/untracked.txt:2']);
  expect(await places(repo, { cwd: repo.path('sub'), paths: ['../old.txt'] })).toEqual(['old.txt:1']);
});

test('a renamed file keeps its old violations, tracked or not', async () => {
  const text = 'HACK\none\ntwo\nthree\n';
  const repo = guarded({ 'a.txt': text }).write({ 'a.txt': null, 'b.txt': `${text}HACKED\n` });
  expect(await places(repo)).toEqual(['b.txt:5']);
  repo.git('add', '-A');
  expect(await places(repo, { staged: true })).toEqual(['b.txt:5']);
});

test("a merge is not blamed for the other side's code", async () => {
  const repo = guarded();
  repo.git('checkout', '-q', '-b', 'other');
  repo.commit('Theirs', { 'a.txt': 'HACK\n' });
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '--no-commit', '--no-ff', 'other');
  repo.write({ 'a.txt': 'HACK\nHACKED\n' }).git('add', '-A');
  expect(await places(repo, { staged: true })).toEqual(['a.txt:2']);
});

test('before the first commit, outside git, and below the top of a repository', async () => {
  expect(await places(guarded({ 'a.txt': 'HACK' }, { commit: false }))).toEqual(['a.txt:1']);
  const plain = guarded({ 'a.txt': 'HACK', 'node_modules/b.txt': 'HACK' }, { git: false });
  expect(await places(plain, { all: true })).toEqual(['a.txt:1']);
  await expect(check(plain.options)).rejects.toThrow(/not in a git repository/);
  const nested = createRepo({ 'web/.scars/no-hack.md': scarFile(NO_HACK), 'web/a.txt': '' }).write({
    'web/a.txt': 'HACK',
    'web/b.txt': 'HACK',
    'c.txt': 'HACK',
  });
  expect(await places(nested, { cwd: nested.path('web') })).toEqual(['a.txt:1', 'b.txt:1']);
});

test('binary files and links out of the project are not read', async () => {
  const repo = guarded().write({
    'a.bin': Buffer.from('\0HACK'),
    '../outside.txt': 'HACK',
    'wide.txt': Buffer.from('\uFEFFHACK', 'utf16le'),
  });
  fs.symlinkSync(repo.path('../outside.txt'), repo.path('link.txt'));
  expect(await places(repo)).toEqual(['wide.txt:1']);
});

test('what only an agent can show is skipped, and a commit message is judged', async () => {
  const repo = createRepo({ 'gen/a.txt': '', 'db/1.sql': '' })
    .scar('by-hand', 'level: block\nagent_only: true\npaths: gen/**\nmatch:\n  file: edit')
    .scar('unlinted', 'level: block\nmatch:\n  text: b\nunless:\n  ran: make lint')
    .scar('hidden', 'level: shadow\nmatch:\n  text: b')
    .scar('frozen', 'level: block\npaths: db/**\nmatch:\n  file: edit')
    .scar('typed', "level: block\nmatch:\n  message:\n    must_match: '\\A(fix|feat):'");
  repo.commit('fix: one', { 'gen/a.txt': 'b', 'db/1.sql': 'b' });
  const commit = repo.commit('two').slice(0, 7);
  expect((await check({ ...repo.options, since: 'HEAD~2' })).findings).toMatchObject([
    { scar: 'typed', commit },
    { scar: 'frozen', line: null },
  ]);
  const failed = async (text) =>
    (await check({ ...repo.write({ MESSAGE: text }).options, messageFile: 'MESSAGE' })).failed;
  expect([
    await failed('# fix: a comment\nwip\n'),
    await failed('# Say why\nfix: a\n'),
    await failed("Merge branch 'a'\n"),
  ]).toEqual([true, false, false]);
});

test('the terminal shows the code, the lesson and where it was learned; the exit code follows the level', () => {
  const repo = guarded().write({ 'a.txt': 'one\n  a HACK \x1b[31mhere\n' });
  expect(repo.run(['check'])).toMatchObject({
    status: 1,
    stdout:
      'a.txt:2  block  no-hack\n  2 │   a HACK here\n  Explain it instead.\n  Learned from PR #7, 2026-03-01: "It shipped."\n\n1 finding, 1 blocking (1 file, 1 scar)\n',
  });
  repo.scar('no-hack', NO_HACK.replace('block', 'warn'));
  expect([repo.run(['check']).status, repo.run(['check', '--fail-on', 'warn']).status]).toEqual([0, 1]);
});

test.each([
  [['absent.txt'], /absent\.txt does not exist/],
  [['--since', 'nowhere'], /"nowhere" is not a commit/],
  [['--since=--output=x'], /is not a commit/],
  [['--staged', '--all'], /exclude each other/],
  [['--format', 'xml'], /Allowed choices/],
])('check %j cannot run, and says why', (args, message) => {
  expect(guarded().run(['check', ...args])).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('a shallow checkout is told how to fetch the rest', () => {
  const repo = guarded();
  repo.commit('More');
  repo.git('clone', '-q', '--depth', '1', `file://${repo.root}`, '../shallow');
  expect(repo.run(['check', '--since', 'HEAD~1'], { cwd: '../shallow' }).stderr).toContain('fetch-depth: 0');
});
