import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { learn } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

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

test('threads count every file once', async () => {
  const others = Array.from({ length: 100 }, (_, n) => [`m${n}.py`, `db.run_query(q${n % 25 ? ', timeout=1' : ''})\n`]);
  const repo = createRepo({ 'a.py': 'db.run_query(q)\n', 'b.py': 'db.run_query(q)\n', ...Object.fromEntries(others) });
  repo.commit('Fix a hang', { 'a.py': 'db.run_query(q, timeout=5)\n' });
  const [{ reason }] = (await learn({ ...repo.options, commit: 'HEAD' })).proposals;
  expect(reason).toContain('It matches 5 places today');
});
