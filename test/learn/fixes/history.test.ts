import { expect, test } from 'vitest';
import { createRepo } from '../../support/repo.js';
import { flagged, learnFrom, mature } from './learned.js';

const HISTORY = { history: true };
const ids = async (repo) => (await learnFrom(repo, HISTORY)).proposals.map(({ id }) => id);

test('a mistake that was fixed twice becomes one scar, ahead of one that was fixed once', async () => {
  const repo = createRepo({
    'a.ts': 'store.persistAll();\n',
    'b.ts': 'x.db.persistAll(1);\n',
    'c.ts': 'parseInt(n);\n',
  });
  repo.commit('Fix lost writes', { 'a.ts': 'await store.persistAll();\n' }, { days: 9 });
  repo.commit('fix(sync): wait for the flush', { 'b.ts': 'await x.db.persistAll(1);\n' }, { days: 5 });
  repo.commit('Fix octal ids', { 'c.ts': 'parseInt(n, 10);\n' }, { days: 1 });
  const { proposals } = await learnFrom(repo, HISTORY);
  expect(proposals.map(({ id, evidence }) => [id, evidence.length])).toEqual([
    ['await-persist-all', 2],
    ['parse-int-needs-10', 1],
  ]);
  expect(proposals[0].markdown).toContain('confidence: proven');
  expect(await flagged(repo, { 'd.ts': 's.persistAll();\n', 'e.ts': 'await s.persistAll();\n' })).toEqual(['d.ts']);
});

test('a revert teaches against what it took back', async () => {
  const repo = createRepo({ 'a.py': 'import yaml\nyaml.safe_load(t)\n' });
  repo.commit('Allow tags', { 'a.py': 'import yaml\nyaml.load(t)\n' });
  repo.git('revert', '--no-edit', 'HEAD');
  expect(await ids(repo)).toEqual(['use-yaml-safe-load-not-yaml-load']);
});

test.each([
  ['a feature', 'Add queueing', 'a.sendNow(x);\n', 'a.sendLater(x);\n'],
  ['a chore', 'Fix lint warnings', 'a.sendNow(x);\n', 'a.sendLater(x);\n'],
  ['a rename', 'Fix the name', 'function one() {}\none(1);\n', 'function two() {}\ntwo(1);\n'],
  ['a new parameter', 'Fix paging', 'function list(a) {}\nlist(1);\n', 'function list(a, b) {}\nlist(1, 2);\n'],
  ['one change of logic', 'Fix the limit', 'ok = job.tries > most;\n', 'ok = job.tries >= most;\n'],
])('%s is no lesson', async (_, subject, before, after) => {
  const repo = createRepo({ 'a.js': before });
  repo.commit(subject, { 'a.js': after });
  expect(await ids(repo)).toEqual([]);
});

test('in a mature project, one fix counts only where the code keeps its habit', async () => {
  const calls = (count, code) => `${code}\n`.repeat(count);
  const repo = mature({
    'a.py': 'db.run_query(q)\n',
    'b.py': 'ui.draw_box(b)\n',
    'rest.py': calls(4, 'db.run_query(q, timeout=t)') + calls(4, 'ui.draw_box(b)'),
  });
  repo.commit('Fix a hang', { 'a.py': 'db.run_query(q, timeout=5)\n' });
  repo.commit('Fix the colour', { 'b.py': 'ui.draw_box(b, red=True)\n' });
  const { proposals, declined } = await learnFrom(repo, HISTORY);
  expect(proposals.map(({ id }) => id)).toEqual(['run-query-needs-timeout']);
  expect(declined).toMatchObject([{ what: '1 fix commit' }]);
});

test('a function of the project that has since been deleted cannot come back', async () => {
  const after = async (helpers) => {
    const repo = createRepo({
      'text.js': 'export function firstLine(t) {}\n',
      'a.js': 'import * as text from "./text";\ntext.firstLine(t);\n',
    });
    repo.commit('Fix the cut text', { 'a.js': 'import * as text from "./text";\ntext.allLines(t);\n' });
    repo.commit('Tidy', { 'text.js': helpers });
    return ids(repo);
  };
  expect(await after('export function firstLine(text) {}\n')).toHaveLength(1);
  expect(await after('export {};\n')).toEqual([]);
});

test('a folder outside git has no history', async () => {
  expect(await ids(createRepo({ '.scars/config.yml': '' }, { git: false }))).toEqual([]);
});
