import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { lessonBriefs, lessons, tryDrafts, typedPrompts } from '../../src/index.js';
import { nearLines, soughtBy } from '../../src/learn/proof/near.js';
import { parseScar } from '../../src/scar/parse.js';
import { converse } from '../support/history.js';
import { createRepo, scarFile } from '../support/repo.js';
import { draftText, proofOf, saveDraft } from './drafts.js';

const reader = (call) => `export function load(file) {\n  return ${call};\n}\n`;
const code = (pattern, keys = '') => `language: typescript\n${keys}match:\n  code: ${pattern}`;

describe('on a fix', () => {
  const repo = createRepo({
    'src/io/orders.ts': reader('fs.readFile(file)'),
    'src/io/stock.ts': reader('disk.readFile(file)'),
    'src/web/page.ts': reader("disk.readFile(file, 'utf8')"),
  });
  repo.commit('Read orders as text', { 'src/io/orders.ts': reader("fs.readFile(file, 'utf8')") });
  const on = (...draft) => proofOf(repo, saveDraft(repo, 'draft', ...draft), { commit: 'HEAD' });
  const [bare, whole] = ['a.readFile(x)', "a.readFile(x, 'utf8')"];

  test('a right draft is proven, with what else it matches and what it passes over', async () => {
    const { verdict, reasons, cautions, today, near, replay } = await on(code('$F.readFile($P)'), 'ts', bare, whole);
    expect([verdict, cautions]).toEqual(['proven', []]);
    expect(reasons[0]).toContain('src/io/orders.ts:2 `fs.readFile(file)`');
    expect(today).toMatchObject({ matches: 1, files: 1, covered: 3, folders: [{ folder: 'src/io', matches: 1 }] });
    expect(near.map(({ path }) => path)).toEqual(['src/io/orders.ts', 'src/web/page.ts']);
    expect(replay).toMatchObject({ fired: 2, opportunities: 4, commits: { fired: 1, covered: 2 } });
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('a draft that knows only the fixed place is told so', async () => {
    const exact = 'fs.readFile(file)';
    expect(await on(code(exact), 'ts', exact, whole)).toMatchObject({
      verdict: 'proven',
      cautions: [expect.stringContaining('nothing but the place that was fixed')],
    });
  });

  test.each([
    ['unrelated', [code('sleep($A)'), 'ts', 'sleep(1)', 'wait(1)'], /silent on the real mistake.*--tree/],
    ['inverted', [code('$F.readFile($P, $E)'), 'ts', whole, bare], /fires on the real fix.*not the remedy/],
    ['too broad', [code('{ kind: function_declaration }'), 'ts', 'function f() {}', 'f()'], /still there after/],
    ['for other files', [code('$F.readFile($P)', 'paths: [src/web/]\n'), 'ts', bare, whole], /none of the fixed/],
    ['wrong on its example', [code('$F.readFile($P)'), 'ts', whole, 'f()'], /silent on a Bad example/],
    ['without a Bad example', [scarFile(code('$F.readFile($P)'))], /no Bad example/],
    ['a script', ['match:\n  script: ./check.mjs', 'ts', bare, whole], /may not be a script/],
    ['unable to fire', ['match:\n  tool: Bash', 'session', 'tool: Bash x'], /never fire/],
    ['a block without a trigger', ['level: block\npaths: [src/]', 'ts', bare], /can never block/],
    ['no YAML', ['match: [', 'ts', bare], /^Line \d/],
  ])('a draft that is %s is refuted, and told what to change', async (_, draft, reason) => {
    expect(await on(...draft)).toMatchObject({
      verdict: 'refuted',
      reasons: expect.arrayContaining([expect.stringMatching(reason)]),
    });
  });

  test('the command exits 1 only when a draft is refuted', () => {
    const right = saveDraft(repo, 'right', code('$F.readFile($P)'), 'ts', bare, whole);
    const wrong = saveDraft(repo, 'wrong', code('sleep($A)'), 'ts', 'sleep(1)', 'wait(1)');
    const runs = [[right], [right, wrong]].map((drafts) => repo.run(['try', ...drafts, '--commit', 'HEAD']));
    expect(runs.map(({ status }) => status)).toEqual([0, 1]);
    expect(runs[1].stdout).toMatch(/right proven[\s\S]*src\/io\/stock\.ts:2[\s\S]*wrong refuted/);
  });

  test('the replay counts commits out of all that were replayed', () => {
    const other = createRepo({ 'a.ts': 'f();\n' });
    other.commit('Explain', { 'notes.md': 'Words.\n' });
    other.commit('Read', { 'a.ts': `${bare};\n` });
    const { stdout } = other.run(['try', saveDraft(other, 'draft', code('$F.readFile($P)'), 'ts', bare, whole)]);
    expect(stdout).toMatch(/1 of 2 opportunities, and in 1 of the 3 commits[\s\S]*Replayed 3 commits/);
  });

  test('a draft, a lesson or a commit that is not there is named', async () => {
    const file = saveDraft(repo, 'right', code('$F.readFile($P)'), 'ts', bare, whole);
    await expect(proofOf(repo, 'missing.md')).rejects.toThrow('missing.md does not exist');
    await expect(proofOf(repo, file, { lesson: 'fix-0000000' })).rejects.toThrow('no lesson "fix-0000000"');
    await expect(proofOf(repo, file, { commit: 'nowhere' })).rejects.toThrow('not a commit');
    await expect(proofOf(repo, file, { commit: 'HEAD~' })).rejects.toThrow('first commit');
    repo.git('clone', '-q', '--depth=1', `file://${repo.root}`, '../shallow');
    const shallow = tryDrafts({ env: repo.env, cwd: repo.path('../shallow'), drafts: [file], commit: 'HEAD' });
    await expect(shallow).rejects.toMatchObject({ advice: expect.stringContaining('--unshallow') });
  });
});

describe('with no mistake of its own', () => {
  const tests = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`test/${n}.test.ts`, 'debug(1);\n']));
  const repo = createRepo({ ...tests, 'src/a.ts': 'debug(2);\n' })
    .scar('no-yarn', 'match:\n  command: yarn')
    .scar('no-alert', code('alert($$$)'));
  const cautionsOf = async (...draft) => (await proofOf(repo, saveDraft(repo, 'draft', ...draft))).cautions;

  test('only real code or history proves it', async () => {
    const drafts = ['debug', 'trace'].map((name) =>
      saveDraft(repo, name, code(`${name}($A)`), 'ts', `${name}(1)`, 'f()'),
    );
    const { drafts: proofs } = await tryDrafts({ ...repo.options, drafts });
    expect(proofs.map(({ verdict, today }) => [verdict, today.matches])).toEqual([
      ['proven', 6],
      ['plausible', 0],
    ]);
  });

  test.each([
    [[code('debug($A)'), 'ts', 'debug(1)', 'f()'], /5 of its 6 matches are in tests/],
    [[code('trace($A)', 'paths: [lib/]\n'), 'ts', 'trace(1)', 'f()'], /No file of the project/],
    [[code('trace($A)'), 'ts', 'trace(1)'], /no Good example/],
    [[code('trace($A)', 'level: off\n'), 'ts', 'trace(1)', 'f()'], /`level: off`, so it would do nothing/],
    [[code('alert($A)'), 'ts', 'alert(1)', 'f()'], /no-alert fires on every Bad example/],
    [['match:\n  command: npm install', 'sh', 'npm install', 'yarn install'], /contradict the scar no-yarn/],
  ])('%j gets a caution', async (draft, caution) => {
    expect(await cautionsOf(...draft)).toEqual([expect.stringMatching(caution)]);
  });

  test('a draft that is too slow for the hook is told so', async () => {
    const repo = createRepo({ 'a.ts': 'trace(1);\n' });
    const drafts = [saveDraft(repo, 'trace', code('trace($A)'), 'ts', 'trace(1)', 'f()')];
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 3000));
    const slow = await tryDrafts({ ...repo.options, drafts }).finally(() => clock.mockRestore());
    expect(slow.drafts[0].cautions).toEqual([expect.stringContaining('It takes seconds on a.ts')]);
    expect((await tryDrafts({ ...repo.options, drafts })).drafts[0].cautions).toEqual([]);
  });

  test('a scar on every new file does not cover a draft about what is in one', async () => {
    const repo = createRepo({ 'a.ts': 'f();\n' }).scar(
      'any-file',
      "paths: '*.ts'\nonce: turn\nmatch:\n  file: [create, edit]",
    );
    const drafts = [saveDraft(repo, 'trace', code('trace($A)'), 'ts', 'trace(1)', 'f()')];
    expect((await tryDrafts({ ...repo.options, drafts })).drafts[0].cautions).toEqual([]);
  });

  test('every match can be shown, and the list of proposals counts them', () => {
    repo.write({ 'src/many.ts': Array.from({ length: 15 }, (_, n) => `dump(${n});\n`).join('') });
    const file = saveDraft(repo, 'dump', code('dump($A)'), 'ts', 'dump(1)', 'f()');
    const shown = (...flags) => repo.run(['try', file, ...flags]).stdout;
    expect(shown()).toContain('--samples 15 shows them all');
    expect(shown('--samples', '15').match(/src\/many\.ts:\d+/g)).toHaveLength(15);
    expect(repo.run(['propose', file]).stdout).toContain('15 matches today');
  });

  test('a rule about tests, and a remedy that is allowed, get none', async () => {
    expect(await cautionsOf(code('debug($A)', 'paths: [test/]\n'), 'ts', 'debug(1)', 'f()')).toEqual([]);
    expect(await cautionsOf('match:\n  command: npm install', 'sh', 'npm install', 'pnpm install')).toEqual([]);
  });
});

describe('on a conversation', () => {
  const repo = createRepo();
  converse(repo, 'one', [
    { user: 'Always answer in German.' },
    { bash: 'rm -r build' },
    { user: 'Ship it.' },
    { bash: 'ls' },
    { user: 'Go on.' },
    { bash: 'git push --tags' },
    { say: 'Pushed.' },
    { user: 'The tags were private.' },
    { bash: 'git push origin main' },
    { say: 'Pushed again.' },
  ]);
  const verdictOn = async (words, ...draft) => {
    const { prompts } = (await typedPrompts(repo.options)).conversations[0];
    const lesson = prompts.find(({ text }) => text.includes(words)).id;
    return (await proofOf(repo, saveDraft(repo, 'draft', ...draft), { lesson })).verdict;
  };

  test.each([
    ['proven', 'match:\n  command: { run: git push, flags: --tags }', 'git push --tags'],
    ['refuted', 'match:\n  command: git push', 'git push'],
    ['proven', 'once: turn\nmatch:\n  command: git push', 'git push'],
    ['refuted', 'match:\n  command: rm', 'rm -r build'],
  ])('%s: %j', async (verdict, front, bad) => {
    expect(await verdictOn('tags were', front, 'sh', bad, 'git status')).toBe(verdict);
  });

  test('a rule that nothing had broken yet refutes nothing', async () => {
    expect(await verdictOn('German', "match:\n  reply: 'Hello'", 'session', 'reply: Hello', 'reply: Hallo')).toBe(
      'plausible',
    );
  });

  test('a brief shows no half of a secret that lies across a cut', async () => {
    const other = createRepo();
    const bash = `echo ${'x'.repeat(575)} ghp_${'a1B2'.repeat(9)}`;
    converse(other, 'one', [{ user: 'Go.' }, { bash }, { say: 'Done.' }, { user: 'Never echo that again.' }]);
    const ids = (await lessons(other.options)).lessons.map(({ id }) => id);
    expect((await lessonBriefs({ ...other.options, ids }))[0].brief).toContain('xxx [masked]');
  });

  test('a failed command is the mistake, and what worked next is the fix', async () => {
    const steps = [
      { user: 'Count.' },
      { bash: 'python n.py', error: 'bash: python: command not found' },
      { bash: 'python3 n.py' },
    ];
    for (const id of ['two', 'three']) converse(repo, id, steps, { days: 3 });
    const { id } = (await lessons(repo.options)).lessons.find((lesson) => lesson.id.startsWith('failed-'));
    const named = (front) => draftText(`${front}\nevidence: { lesson: ${id} }`, 'sh', 'python a.py', 'ls');
    const drafts = [
      saveDraft(repo, 'narrow', named("match:\n  command: { line: '^python ' }")),
      saveDraft(repo, 'broad', named("match:\n  command: { line: '^python' }")),
    ];
    expect((await tryDrafts({ ...repo.options, drafts })).drafts.map(({ verdict }) => verdict)).toEqual([
      'proven',
      'refuted',
    ]);
  });
});

test('imports are no near misses, a reminder has no breaches, and an unknown condition is named', async () => {
  const repo = createRepo({ 'AGENTS.md': '# Time\n\nMind the clock.\n', 'a.py': 'import sleep\nrest = sleep\n' });
  repo.commit('Wait', { 'b.py': 'sleep(1)\n' });
  const [{ id: lesson }] = (await lessons({ ...repo.options, instructions: true })).lessons;
  const on = (keys) =>
    proofOf(
      repo,
      saveDraft(repo, 'nap', `language: python\nmatch:\n  code: sleep($T)\n${keys}`, 'python', 'sleep(2)'),
      { lesson },
    );
  expect(await on('')).toMatchObject({ breaches: 1, near: [{ code: 'rest = sleep' }] });
  expect(await on('once: turn')).toMatchObject({ breaches: null });
  for (const condition of ['read', 'changed'])
    expect((await on(`unless: { ${condition}: TIME.md }`)).cautions.join()).toContain('do not say what an agent did');
});

describe('near', () => {
  const nearIn = async (files, ...draft) => {
    const repo = createRepo(files);
    return (await proofOf(repo, saveDraft(repo, 'draft', ...draft))).near.map(({ path, line }) => `${path}:${line}`);
  };

  test("it lists covered code that holds the draft's own words, the product's first and each text once", async () => {
    const noise = ['// fetch it', "log('fetch failed');", 'fetcher(a);', 'prefetch(a);', 'run(); // then fetch'];
    const files = {
      'a.test.ts': 'fetch(url, mock);\n',
      'noise.ts': `${noise.join('\n')}\n/*\nwe fetch the page when it is stale\n*/\n`,
      'made.ts': '// @generated\nfetch(a, b);\n',
      'notes.md': 'fetch(a, b)\n',
      'one.ts': 'fetch(url, options);\nfetch(url);\nfetchAll(urls);\nconst get = fetch;\n',
      'two.ts': '  fetch(url, options);\nfetch(other, options);\n',
    };
    const draft = [code('fetch($U)'), 'ts', 'fetch(a)'];
    expect(await nearIn(files, ...draft)).toEqual(['one.ts:1', 'one.ts:3', 'two.ts:2', 'a.test.ts:1']);
  });

  test('keywords and the words of the surroundings tell no place apart', async () => {
    const files = { 'a.ts': 'function f() {\n  return this.name;\n  return cache.get(1, 2);\n  withLock(key);\n}\n' };
    expect(await nearIn(files, code('return this.cache'), 'ts', 'return this.cache')).toEqual(['a.ts:3']);
    expect(await nearIn(files, code('return $A.$B.$C'), 'ts', 'return a.b.c')).toEqual([]);
    const inLock = code('{ pattern: cache.get($$$), inside: { pattern: withLock($$$), stopBy: end } }');
    expect(await nearIn(files, inLock, 'ts', 'withLock(cache.get())')).toEqual(['a.ts:3']);
  });
});

describe('a draft that matches nearly everything', () => {
  const unit = (n) => `function f${n}() {\n  log(${n});\n  ${n % 2 ? 'debug' : 'run'}();\n}\n`;
  const repoOf = (length) => createRepo(Object.fromEntries(Array.from({ length }, (_, n) => [`${n}.ts`, unit(n)])));
  const [small, large] = [repoOf(6), repoOf(90)];
  const anyFunction = (keys) => [code('{ kind: function_declaration }', keys), 'ts', 'function f() {}', 'f()'];
  const call = (name) => [code(`${name}($$$)`), 'ts', `${name}()`, 'f()'];

  test.each([
    ['every function', 'refuted', small, anyFunction()],
    ['a call in each of many files', 'refuted', large, call('log')],
    ['a call in each of a few', 'proven', small, call('log')],
    ['a call in half of them', 'proven', large, call('debug')],
    ['a reminder', 'proven', small, anyFunction('once: turn\n')],
    ['one that only logs', 'proven', small, anyFunction('level: shadow\n')],
  ])('%s is %s', async (_, expected, repo, draft) => {
    const { verdict, reasons } = await proofOf(repo, saveDraft(repo, 'draft', ...draft));
    expect([verdict, /nearly everything/.test(reasons[0])]).toEqual([expected, expected === 'refuted']);
  });
});

test('a draft is tried on the mistake of each lesson that it cites', async () => {
  const repo = createRepo({ 'a.ts': reader('fs.readFile(file)'), 'b.ts': reader('disk.readFile(file)') });
  repo.commit('Fix the encoding of orders', { 'a.ts': reader("fs.readFile(file, 'utf8')") });
  repo.commit('Fix the encoding of stock', { 'b.ts': reader("disk.readFile(file, 'utf8')") });
  const listed = (await lessons({ ...repo.options, history: true })).lessons;
  const [orders, stock] = ['orders', 'stock'].map((word) => listed.find(({ title }) => title.includes(word)).id);
  const cited = `evidence: [{ lesson: ${orders} }, { lesson: ${stock} }]\n`;
  const on = (pattern) => proofOf(repo, saveDraft(repo, 'draft', code(pattern, cited), 'ts', 'fs.readFile(a)', 'f()'));
  expect(await on('fs.readFile($P)')).toMatchObject({
    verdict: 'refuted',
    reasons: [expect.stringContaining(`${stock}: It is silent on the real mistake`)],
  });
  expect(await on('$F.readFile($P)')).toMatchObject({
    verdict: 'proven',
    reasons: [expect.stringContaining('a.ts:2'), expect.stringContaining('b.ts:2')],
  });
});

test('a guard on an expression, and a file where a folder must be, are named', async () => {
  const repo = createRepo({ 'a.ts': '' });
  const guarded = saveDraft(repo, 'guarded', `${code('use($A)')}\n  without_guard: { on: $A.size }`, 'ts', 'use(a)');
  expect((await proofOf(repo, guarded)).reasons[0]).toMatch(/no other name or expression.*on: \$A, matches: REGEX/);
  const draft = saveDraft(repo, 'draft', code('use($A)'), 'ts', 'use(a)');
  expect(repo.run(['try', `${draft}/x.md`]).stderr).toContain('does not exist');
  fs.rmSync(repo.path('.git/scars'), { recursive: true, force: true });
  repo.write({ '.git/scars': '' });
  expect(repo.run(['propose', draft]).stderr).toContain('.git/scars is a file, where scars needs a folder');
});

test('searching a whole text finds the near lines that searching each line does', () => {
  const { scar } = parseScar(scarFile('language: typescript\nmatch:\n  - code: db.read($A)\n  - text: send'), '/a.md');
  const sought = soughtBy(scar);
  const word = fc.constantFrom('db', '.read(', 'READ_ALL', 'ready', 'send', 'sends', ' ', '\n', '\n', '// ', '"');
  let seen = 0;
  fc.assert(
    fc.property(fc.array(word, { maxLength: 30, size: 'max' }), (words) => {
      const lines = [...new Set(words.join('').split('\n'))];
      const alone = lines.flatMap((code, index) =>
        nearLines(sought, code, new Set()).map((near) => ({ ...near, line: index + 1 })),
      );
      seen += alone.length;
      expect(nearLines(sought, lines.join('\n'), new Set())).toEqual(alone.sort((a, b) => b.rank - a.rank));
    }),
    { seed: 13, numRuns: 300 },
  );
  expect(seen).toBeGreaterThan(50);
});
