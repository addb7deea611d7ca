import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { log, rewind } from '../../../src/index.js';
import { createRepo, daysAgo, scarFile } from '../../support/repo.js';

const NO_LOG = "language: typescript\nmatch:\n  code: 'console.log($$$)'";
const NO_TODO = "match:\n  text: 'TODO'";
const NO_SKIPS = { merges: 0, shallow: 0, missing: 0, binary: 0, vendored: 0 };
const FILLER = Array.from({ length: 20 }, (_, n) => `export const value${n} = ${n};\n`).join('');

const replay = (repo, options) => rewind({ ...repo.options, ...options });
const placesOf = ({ scars: [{ hits }] }) => hits.map(({ path, line }) => `${path}:${line}`);

function cloneOf(origin, ...flags) {
  const clone = createRepo({}, { git: false });
  origin.git('config', 'uploadpack.allowFilter', 'true');
  clone.git('clone', '-q', ...flags, pathToFileURL(origin.root).href, '.');
  return clone;
}

test('it names the commit that brought a match in, out of the changes that the scar covers', async () => {
  const repo = createRepo({ 'a.ts': 'run();\n', 'notes.md': 'one\n' });
  const bad = repo.commit('Add a log', { 'a.ts': 'run();\nconsole.log(1);\n', 'notes.md': 'two\n' }, { days: 9 });
  repo.commit('Keep it', { 'a.ts': 'first();\nrun();\n  console.log(1);\n' }, { days: 8 });
  repo.commit('Remove it', { 'a.ts': "run('console.log(1)');\n" }, { days: 7 });
  const hit = { source: 'commit', ref: bad.slice(0, 10), date: daysAgo(9).slice(0, 10), path: 'a.ts', line: 2 };
  expect(await replay(repo.scar('no-log', NO_LOG))).toEqual({
    scars: [
      {
        id: 'no-log',
        title: 'A lesson',
        opportunities: 4,
        fired: 1,
        unknown: 0,
        hits: [{ ...hit, code: 'console.log(1)', context: 'console.log(1);' }],
      },
    ],
    commits: 4,
    sessions: 0,
    skipped: NO_SKIPS,
    problems: [],
  });
});

test('a rename is not new, and what it adds is', async () => {
  const repo = createRepo({ 'a.ts': `${FILLER}console.log(1);\n` });
  repo.commit('Move', { 'a.ts': null, 'b.ts': `${FILLER}console.log(1);\n` }, { days: 5 });
  repo.commit('Move and add', { 'b.ts': null, 'ü c.ts': `${FILLER}console.log(1);\nconsole.log(2);\n` });
  expect(placesOf(await replay(repo.scar('no-log', NO_LOG)))).toEqual(['ü c.ts:22', 'a.ts:21']);
});

test('a condition is asked of the commit, and not of the files of today', async () => {
  const repo = createRepo({ 'a.py': 'save()\n' });
  repo.commit('Before the receiver', { 'a.py': 'bulk_update()\n' });
  repo.commit('Add the receiver', { 'signals.py': 'on_save(sync)\n' });
  repo.commit('After it', { 'b.py': 'bulk_update()\n' });
  repo.commit('Drop the receiver', { 'signals.py': null });
  repo.scar('bulk', 'match:\n  text: bulk_update\nif:\n  found:\n    text: on_save');
  expect(placesOf(await replay(repo))).toEqual(['b.py:1']);
});

test('messages, removals and touched files are replayed', async () => {
  const repo = createRepo({ 'a.py': 'assert one\nassert two\n' });
  repo.commit('wip', { 'a.py': 'assert one\n', 'dist/out.js': 'built\n' });
  repo.commit('Wipe the cache', { 'a.py': 'assert uno\n', 'src/dist.js': 'source\n' });
  repo.scar('message', "match:\n  message: '^wip\\b'").scar('removed', 'match:\n  removed:\n    text: assert');
  repo.scar('touched', "paths: ['dist/']\nmatch:\n  file: create");
  expect((await replay(repo)).scars.map(({ id, fired }) => [id, fired])).toEqual([
    ['message', 1],
    ['removed', 1],
    ['touched', 1],
  ]);
});

test('a fact that no commit records is counted as unknown', async () => {
  const repo = createRepo({ 'a.py': 'TODO\n' }).scar('todo', `${NO_TODO}\nunless:\n  ran: make plan`);
  expect((await replay(repo)).scars).toMatchObject([{ opportunities: 0, unknown: 1, hits: [] }]);
});

test('a project below the top of its repository sees its own paths', async () => {
  const repo = createRepo({ 'web/src/a.py': 'TODO\n', 'src/b.py': 'TODO\n' });
  repo.write({ 'web/.scars/todo.md': scarFile(`paths: ['/src/']\n${NO_TODO}`) });
  expect(placesOf(await replay(repo, { cwd: repo.path('web') }))).toEqual(['src/a.py:1']);
});

test('--commits and --days end the window', async () => {
  const repo = createRepo();
  for (const days of [30, 20, 10]) repo.commit('Add', { [`${days}.py`]: 'TODO\n' }, { days });
  repo.scar('todo', NO_TODO);
  expect(placesOf(await replay(repo, { commits: 1 }))).toEqual(['10.py:1']);
  expect(placesOf(await replay(repo, { days: 25 }))).toEqual(['10.py:1', '20.py:1']);
  expect(placesOf(await replay(repo, { commits: 0 }))).toEqual([]);
  await expect(replay(repo, { commits: -1 })).rejects.toThrow('--commits takes a whole number');
  await expect(replay(repo, { days: Number.NaN })).rejects.toThrow('--days takes a number');
});

test('it leaves the working tree and the fire log alone, and masks secrets', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const repo = createRepo({ 'a.ts': `console.log('${token}');\n`, '.scars/no-log.md': scarFile(NO_LOG) });
  repo.write({ 'a.ts': 'unsaved();\n' });
  const { stdout, status } = repo.run(['rewind']);
  expect([status, stdout]).toEqual([0, expect.stringContaining('no-log would have fired in 1 of 1 opportunity')]);
  expect(stdout).not.toContain(token);
  expect([repo.git('status', '--porcelain'), (await log(repo.options)).fires]).toEqual(['M a.ts', []]);
});

describe('which scars', () => {
  const withScars = () =>
    createRepo({ 'a.ts': 'console.log(1); // TODO\n' })
      .scar('no-log', NO_LOG)
      .scar('todo', `level: off\n${NO_TODO}`)
      .scar('advice', 'severity: info');
  const firedBy = async (repo, scars) => (await replay(repo, { scars })).scars.map(({ id, fired }) => [id, fired]);

  test('one that is off only when it is named', async () => {
    const repo = withScars();
    expect([await firedBy(repo), await firedBy(repo, ['todo'])]).toEqual([[['no-log', 1]], [['todo', 1]]]);
  });

  test('a draft, however it was saved', async () => {
    const repo = withScars().write({ 'draft.md': `\uFEFF${scarFile(NO_TODO).replaceAll('\n', '\r\n')}` });
    expect(await firedBy(repo, ['draft.md'])).toEqual([['draft', 1]]);
  });

  test.each([
    ['no-lgo', /no-log/],
    ['advice', /is a note/],
    ['./missing.md', /does not exist/],
    ['./broken.md', /not a valid scar[\s\S]*levle/],
  ])('%s is refused', (name, message) => {
    const repo = withScars().write({ 'broken.md': scarFile(`levle: warn\nmatch:\n  text: '('`) });
    expect(repo.run(['rewind', name])).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('what cannot be judged is counted', () => {
  function threeCommits() {
    const repo = createRepo({ 'a.py': 'TODO\n' });
    repo.commit('Second', { 'a.py': 'TODO\nmore\n' });
    repo.commit('Third', { 'a.py': 'TODO\nmore\nagain\n', 'b.py': 'TODO too\n' });
    return repo;
  }

  test('a merge, whose commits are judged once', async () => {
    const repo = createRepo();
    repo.git('switch', '-qc', 'side');
    repo.commit('On the side', { 'a.py': 'TODO\n' });
    repo.git('switch', '-q', 'main');
    repo.git('merge', '-q', '--no-ff', '-m', 'Merge', 'side');
    // With this, git would print a merge's changes.
    repo.git('config', 'log.diffMerges', 'first-parent');
    const result = await replay(repo.scar('todo', NO_TODO));
    expect([placesOf(result), result.skipped]).toEqual([['a.py:1'], { ...NO_SKIPS, merges: 1 }]);
  });

  test("a shallow clone's oldest commit, which only seems to add every file", () => {
    const clone = cloneOf(threeCommits(), '--depth=2').scar('todo', NO_TODO);
    const result = clone.json('rewind');
    expect([placesOf(result), result.skipped]).toEqual([['b.py:1'], { ...NO_SKIPS, shallow: 1 }]);
    expect(clone.run(['rewind']).stdout).toContain('git fetch --unshallow');
  });

  test('files that a partial clone lacks, which are not fetched', async () => {
    const clone = cloneOf(threeCommits(), '--filter=blob:none').scar('todo', NO_TODO);
    const objects = clone.git('count-objects', '-v');
    const result = await replay(clone);
    expect([placesOf(result), result.skipped.missing]).toEqual([['b.py:1'], 3]);
    expect(clone.git('count-objects', '-v')).toBe(objects);
  });

  test('a file whose object is gone', async () => {
    const repo = createRepo({ 'a.py': `${FILLER}old\n` });
    repo.commit('Move and edit', { 'a.py': null, 'b.py': `${FILLER}new\n` });
    repo.commit('Add', { 'c.py': `TODO\n${FILLER}` });
    repo.commit('Move that too', { 'c.py': null, 'd.py': `TODO\n${FILLER}more\n` });
    const id = repo.git('rev-parse', 'HEAD~3:a.py');
    fs.rmSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
    const result = await replay(repo.scar('todo', NO_TODO));
    expect([placesOf(result), result.skipped.missing, result.commits]).toEqual([['c.py:1'], 2, 4]);
  });

  test('binary and vendored files', async () => {
    const files = { 'a.bin': Buffer.from('TODO\0\x01\x02'), 'vendor/x.py': 'TODO\n', 'lib.min.js': 'TODO\n' };
    const result = await replay(createRepo({ ...files, 'vendors.py': 'TODO\n' }).scar('todo', NO_TODO));
    expect([placesOf(result), result.skipped]).toEqual([['vendors.py:1'], { ...NO_SKIPS, binary: 1, vendored: 2 }]);
  });

  test.each([
    ['no commit', { commit: false }],
    ['no repository', { git: false }],
  ])('with %s there is nothing to replay', async (_, kind) => {
    const result = await replay(createRepo({ 'a.py': 'TODO\n' }, kind).scar('todo', NO_TODO));
    expect(result).toMatchObject({ scars: [{ opportunities: 0 }], commits: 0, problems: [] });
  });
});

test.each([
  ['log.showRoot', 'false'],
  ['diff.renames', 'copies'],
  ['diff.noprefix', 'true'],
  ['log.decorate', 'full'],
  ['format.pretty', 'oneline'],
  ['i18n.logOutputEncoding', 'UTF-16'],
])("the user's %s changes nothing", async (key, value) => {
  const repo = createRepo({ 'a.py': 'TODO\n' });
  repo.commit(':bug: A subject that looks like a raw entry', { 'b.py': 'TODO\n' });
  repo.git('notes', 'add', '-m', 'A note');
  repo.git('config', key, value);
  expect(placesOf(await replay(repo.scar('todo', NO_TODO)))).toEqual(['b.py:1', 'a.py:1']);
});

test.each([
  [
    'within a function',
    '{ kind: import_statement, inside: { kind: function_definition, stopBy: end } }',
    'import json',
  ],
  [
    'far below an import',
    '{ kind: function_definition, regex: late, follows: { kind: import_statement, stopBy: end } }',
    'late()',
  ],
])('a rule about imports finds a match %s of a long file', async (_, rule, line) => {
  const filler = Array.from({ length: 40 }, (_, n) => `def step${n}():\n    return ${n}\n\n\n`).join('');
  const file = (body) => ({ 'a.py': `import os\n\n\n${filler}def last():\n    ${body}\n` });
  const repo = createRepo(file('pass'));
  const bad = repo.commit('Change the last', file(line));
  const { scars } = await replay(repo.scar('imports', `language: python\nmatch:\n  code: ${rule}`));
  expect(scars[0].hits.map(({ ref }) => ref)).toEqual([bad.slice(0, 10)]);
});

test('a file that did not exist yet could not have been changed', async () => {
  const repo = createRepo({ 'a.ts': '0' });
  repo.commit('Before the news', { 'a.ts': '1' });
  repo.commit('Begin the news', { 'a.ts': '2', 'NEWS.md': 'Two.' });
  repo.commit('Forget it', { 'a.ts': '3' });
  repo.commit('Forget it again', { 'a.ts': '4' });
  repo.scar('news', 'paths: [a.ts]\nmatch:\n  file: edit\nunless:\n  changed: NEWS.md');
  expect((await replay(repo)).scars).toMatchObject([{ opportunities: 4, fired: 2, unknown: 1 }]);
  expect((await replay(repo, { commits: 2 })).scars).toMatchObject([{ opportunities: 2, fired: 2, unknown: 0 }]);
});
