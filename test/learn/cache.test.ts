import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learn, propose, tryDrafts } from '../../src/index.js';
import { LIMITS } from '../../src/limits.js';
import { createRepo } from '../support/repo.js';
import { saveDraft } from './drafts.js';

const cacheFiles = (repo) => {
  const folder = path.join(repo.root, '.git/scars/cache');
  return fs.readdirSync(folder).flatMap((name) => (name.startsWith('learn-') ? path.join(folder, name) : []));
};

function project() {
  const repo = createRepo({
    'AGENTS.md': '- Never use `console.log`.\n',
    'a.ts': 'store.persistAll();\n',
    'b.ts': 'x.db.persistAll(1);\nconsole.log(1);\n',
    'c.ts': 'parseInt(n);\n',
  });
  repo.commit('Fix lost writes', { 'a.ts': 'await store.persistAll();\n', 'data.ts': '\0' });
  return repo;
}

/** Runs `learn` on what the last run kept and then afresh, and expects the same. */
async function agreed(repo, options = {}) {
  const cached = await learn({ ...repo.options, ...options });
  for (const file of cacheFiles(repo)) fs.rmSync(file);
  expect(cached).toEqual(await learn({ ...repo.options, ...options }));
  return cached;
}

test('cached and fresh runs agree, however the project has changed in between', async () => {
  const repo = project();
  const ids = async (options) => (await agreed(repo, options)).proposals.map(({ id }) => id);
  expect(await ids()).toEqual([expect.stringContaining('console'), 'await-persist-all']);
  expect(cacheFiles(repo)).toHaveLength(6);

  repo.commit('Fix octal ids', { 'c.ts': 'parseInt(n, 10);\nconsole.log(2);\n' });
  expect(await ids()).toContain('parse-int-needs-10');
  await agreed(repo, { commits: 2 });

  repo.write({ 'c.ts': 'parseInt(n);\n'.repeat(9) });
  expect(await ids()).not.toContain('parse-int-needs-10');

  repo.git('reset', '-q', '--hard', 'HEAD~1');
  await agreed(repo);

  const logged = async () => (await agreed(repo)).proposals[0].instances.map(({ path }) => path);
  repo.write({ 'b.ts': 'x.db.persistAll(1);\nconsole.dir(1);\n', 'd.ts': 'console.log(3);\n' });
  expect(await logged()).toEqual(['d.ts']);
  fs.rmSync(path.join(repo.root, 'd.ts'));
  expect(await logged()).toEqual([]);

  repo.write({ 'AGENTS.md': '- Never use `console.dir`.\n' });
  expect(await logged()).toEqual(['b.ts']);

  repo.write({ '.scars/config.yml': 'ignore: [a.ts, b.ts]\n' });
  expect(await ids()).not.toContain('await-persist-all');
});

test.each([
  ['cut short', (text) => text.slice(0, -9)],
  ['altered', (text) => text.replaceAll('persistAll', 'persistAny')],
])('a cache that is %s is passed over', async (_, damage) => {
  const repo = project();
  const first = await learn(repo.options);
  for (const file of cacheFiles(repo)) fs.writeFileSync(file, damage(fs.readFileSync(file, 'utf8')));
  expect(await learn(repo.options)).toEqual(first);
});

test('a second run does not read again what the first one read', async () => {
  const repo = project();
  const first = await learn({ ...repo.options, history: true });
  const before = cacheFiles(repo).map((file) => fs.statSync(file).ino);
  expect(await learn({ ...repo.options, history: true })).toEqual(first);
  expect(cacheFiles(repo).map((file) => fs.statSync(file).ino)).toEqual(before);
});

const ban = (pattern, keys = '') => [`language: typescript\n${keys}match:\n  code: ${pattern}`, 'ts', 'log(1)', 'f()'];

test('cached and fresh proofs agree, whatever has happened to the drafts and the project in between', async () => {
  const repo = project();
  const drafts = [
    saveDraft(repo, 'first', ...ban('log($A)')),
    saveDraft(repo, 'second', "match:\n  text: 'log\\('", 'ts', 'log(1)', 'f()'),
    saveDraft(repo, 'third', ...ban('log($A)', 'if:\n  in_base: true\n')),
  ];
  let samples = 12;
  const steps = [
    (n) => repo.write({ 'a.ts': `log(${n % 10});\n` }),
    (n) => repo.write({ [`new${n}.ts`]: 'log(1, 2);\nlog(3);\n' }),
    (n) => repo.commit(`Change ${n}`, { 'b.ts': `log(${n});\n`, 'notes.md': `log(${n})\n` }),
    () => fs.rmSync(path.join(repo.root, 'a.ts'), { force: true }),
    (n) => repo.write({ '.scars/config.yml': `ignore: [${n % 2 ? 'a' : 'b'}.ts]\n` }),
    (n) => saveDraft(repo, 'first', ...ban(n % 2 ? 'log($$$)' : 'log($A)', n % 3 ? '' : 'paths: [b.ts]\n')),
    () => drafts.reverse(),
    (n) => repo.git('branch', '-M', repo.git('branch', '--show-current').trim() === 'main' ? `topic${n}` : 'main'),
    (n) => (samples = 1 + (n % 2)),
  ];
  const order = fc.sample(fc.shuffledSubarray(steps, { minLength: steps.length }), { seed: 13, numRuns: 2 }).flat();
  for (const [n, step] of order.entries()) {
    step(n);
    const cached = await tryDrafts({ ...repo.options, drafts, samples });
    for (const file of cacheFiles(repo)) fs.rmSync(file);
    expect(cached, String(step)).toEqual(await tryDrafts({ ...repo.options, drafts, samples }));
  }
});

test('propose searches again only for what has changed since try', async () => {
  const repo = project();
  repo.commit('Log', { 'a.ts': 'log(1);\n' });
  const drafts = [saveDraft(repo, 'first', ...ban('log($A)')), saveDraft(repo, 'second', ...ban('log($$$)'))];
  const written = () => cacheFiles(repo).map((file) => fs.statSync(file).ino);
  const proposed = async () => (await propose({ ...repo.options, drafts: drafts.slice(1) })).proposals[0].instances;
  await tryDrafts({ ...repo.options, drafts });
  const before = written();
  repo.write({ 'notes.md': 'log(2)\n' });
  expect(await proposed()).toMatchObject([{ path: 'a.ts' }]);
  expect(written()).toEqual(before);
  repo.write({ 'c.ts': 'log(2);\n' });
  expect(await proposed()).toMatchObject([{ path: 'a.ts' }, { path: 'c.ts' }]);
  expect(written()).not.toEqual(before);
});

test('a source file that is too large to read is passed over', async () => {
  const repo = project();
  repo.write({ 'big.ts': '\n'.repeat(LIMITS.fileBytes + 1) });
  const { proposals } = await agreed(repo, { history: true });
  expect(proposals.map(({ id }) => id)).toEqual(['await-persist-all']);
});

test('threads count every file once', async () => {
  const others = Array.from({ length: 100 }, (_, n) => [`m${n}.py`, `db.run_query(q${n % 25 ? ', timeout=1' : ''})\n`]);
  const repo = createRepo({ 'a.py': 'db.run_query(q)\n', 'b.py': 'db.run_query(q)\n', ...Object.fromEntries(others) });
  repo.commit('Fix a hang', { 'a.py': 'db.run_query(q, timeout=5)\n' });
  const [{ reason }] = (await learn({ ...repo.options, commit: 'HEAD' })).proposals;
  expect(reason).toContain('It matches 5 places today');
});
