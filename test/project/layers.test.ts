import { describe, expect, test } from 'vitest';
import {
  check,
  disableScar,
  doctor,
  explain,
  listScars,
  reflexCheck,
  review,
  rewind,
  testScars,
  tryDrafts,
} from '../../src/index.js';
import { converse } from '../support/history.js';
import { createRepo, scarFile } from '../support/repo.js';

const ban = (word, more = '', level = 'block') => scarFile(`level: ${level}\n${more}match:\n  text: ${word}`);
const monorepo = (files = {}) =>
  createRepo({
    '.scars/no-hack.md': ban('HACK', "paths: ['apps/**']\n"),
    'apps/api/.scars/no-key.md': ban('KEY', "paths: ['src/**']\n"),
    ...files,
  });
const BOTH = { 'apps/api/src/a.txt': 'HACK\nKEY\n', 'apps/web/src/b.txt': 'HACK\nKEY\n' };
const inApi = (repo) => ({ ...repo.options, cwd: repo.path('apps/api') });
const places = ({ findings }) => findings.map(({ scar, path }) => `${scar} ${path}`).sort();
const FROM_ROOT = ['no-hack apps/api/src/a.txt', 'no-hack apps/web/src/b.txt', 'no-key apps/api/src/a.txt'];

describe("a package's scars add to the root's, for its own folder", () => {
  test.each([{}, { staged: true }, { all: true }, { since: 'HEAD' }])('in check, with %o', async (selection) => {
    const repo = monorepo().write(BOTH);
    repo.git('add', '-A');
    expect(places(await check({ ...repo.options, ...selection }))).toEqual(FROM_ROOT);
    expect(places(await check({ ...inApi(repo), ...selection }))).toEqual(['no-hack src/a.txt', 'no-key src/a.txt']);
  });

  test('in review, check-diff and rewind', async () => {
    const repo = monorepo().write(BOTH);
    expect(places(await review(repo.options))).toEqual(expect.arrayContaining(FROM_ROOT));
    repo.commit('Both');
    expect(places(await reflexCheck({ ...repo.options, diff: repo.git('show') }))).toEqual(FROM_ROOT);
    const { scars } = await rewind(repo.options);
    expect(scars.flatMap(({ id, hits }) => hits.map(({ path }) => `${id} ${path}`)).sort()).toEqual(FROM_ROOT);
  });

  test('in list, test, disable and doctor, from either folder', async () => {
    const repo = monorepo({ 'apps/api/.scars/broken.md': scarFile('level: loud') });
    for (const options of [repo.options, inApi(repo)]) {
      expect((await listScars(options)).scars.map(({ id }) => id).sort()).toEqual(['no-hack', 'no-key']);
      expect((await testScars(options)).scars).toHaveLength(2);
      const { checks } = await doctor(options);
      expect(checks.filter(({ status, message }) => status === 'fail' && message.includes('broken.md'))).toHaveLength(
        1,
      );
    }
    expect(await disableScar({ ...repo.options, id: 'no-key' })).toMatchObject({
      file: 'apps/api/.scars/no-key.md',
      level: 'off',
    });
  });

  test("a package's scar is tried with the package's paths", async () => {
    const { drafts } = await tryDrafts({ ...monorepo(BOTH).options, drafts: ['apps/api/.scars/no-key.md'] });
    expect(drafts[0].today.matches).toBe(1);
  });

  test('explain gives each scar its own paths', async () => {
    const repo = monorepo();
    const firing = async (write, scar) => (await explain({ ...repo.options, write, content: 'HACK KEY', scar })).scars;
    expect((await firing('apps/api/src/a.txt')).map(({ fires }) => fires)).toEqual([true, true]);
    expect(await firing('src/a.txt', 'no-key')).toMatchObject([
      { fires: false, why: expect.stringContaining('outside that package') },
    ]);
  });

  test('a replay gives it only the commands and commits of its folder', async () => {
    const repo = monorepo({
      'apps/api/.scars/no-make.md': scarFile('match:\n  command: make'),
      'apps/api/.scars/no-wip.md': scarFile('match:\n  message: WIP'),
    });
    repo.commit('WIP here', { 'apps/api/a.txt': '' });
    repo.commit('WIP elsewhere', { 'b.txt': '' });
    converse(repo, 'one', [{ user: 'Build.' }, { bash: 'make outside' }, { bash: 'cd apps/api && make inside' }]);
    const { scars } = await rewind({ ...repo.options, scars: ['no-make', 'no-wip'] });
    expect(scars.map(({ hits }) => hits.map(({ code }) => code))).toEqual([
      ['make inside'],
      [expect.stringContaining('WIP')],
    ]);
    expect((await check({ ...repo.options, since: 'HEAD~2' })).findings).toHaveLength(1);
  });
});

test('of two scars with one id the stricter speaks, so a package cannot switch one off', async () => {
  const levels = async (level) => {
    const repo = createRepo({ '.scars/same.md': ban('HACK', '', 'ask'), 'p/.scars/same.md': ban('HACK', '', level) });
    return (await check(repo.write({ 'p/a.txt': 'HACK' }).options)).findings.map((finding) => finding.level);
  };
  expect([await levels('off'), await levels('ask'), await levels('block')]).toEqual([['ask'], ['ask'], ['block']]);
});

test('a file keeps its past when it moves into a package', async () => {
  const repo = monorepo({ 'lib/old.txt': 'KEY\n' }).write({ 'lib/old.txt': null, 'apps/api/src/old.txt': 'KEY\n' });
  expect(places(await check(repo.options))).toEqual([]);
});

test('what the root ignores stays ignored, and a package that it ignores whole stands alone', async () => {
  const repo = monorepo({ '.scars/config.yml': 'ignore: [a.txt]\n' }).write(BOTH);
  expect(places(await check(inApi(repo)))).toEqual([]);
  repo.write({ '.scars/config.yml': 'ignore: [apps/api]\n' });
  expect(places(await check(inApi(repo)))).toEqual(['no-key src/a.txt']);
  expect((await listScars(repo.options)).scars).toHaveLength(1);
});

test.each(['note_tokens: "300"', 'colour: red', 'checklist: [a', 'checklist:\n  magic-number:'])(
  'the fault in "%s" is named, and the other keys hold',
  async (fault) => {
    const repo = monorepo({ '.scars/config.yml': `${fault}\nignore:\n- apps/web\n` }).write({
      'apps/web/b.txt': 'HACK',
    });
    const { findings, problems } = await check(repo.options);
    expect(findings).toEqual([]);
    expect(problems[0]).toMatchObject({ file: '.scars/config.yml', message: expect.not.stringContaining('must be ,') });
  },
);

test('scars that a sparse checkout leaves out are named, and fail a strict check', async () => {
  const repo = monorepo();
  repo.git('sparse-checkout', 'set', 'apps/api');
  const { failed, problems } = await check({ ...inApi(repo), strict: true });
  expect([failed, problems.map(({ message }) => message)]).toEqual([
    true,
    [expect.stringContaining('sparse-checkout add .scars')],
  ]);
  repo.git('sparse-checkout', 'add', '.scars');
  expect((await check({ ...inApi(repo), strict: true })).failed).toBe(false);
});
