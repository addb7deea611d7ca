import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { learn } from '../../../src/index.js';
import { readFix } from '../../../src/learn/fixes/read.js';
import { createRepo } from '../../support/repo.js';
import { CASES } from './cases.js';
import { flagged, learnFrom } from './learned.js';

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('');

function fixed(before, after, subject = 'Fix it') {
  const repo = createRepo(before);
  repo.commit(subject, after);
  return repo;
}

describe('a proposal', () => {
  test('reads like a written scar, and lists the other instances', async () => {
    const job = (call) => `import mail\n\nclass Job:\n    def run(self):\n        count = 1\n        ${call}\n`;
    const repo = fixed(
      { 'jobs/a.py': job('mail.send_now(self.user)'), 'jobs/b.py': job('mail.send_now(boss)') },
      { 'jobs/a.py': job('mail.send_queued(self.user)') },
      'Stop blocking the worker on SMTP',
    );
    const ref = repo.git('rev-parse', 'HEAD').slice(0, 9);
    const [{ id, markdown, evidence, instances }] = (await learnFrom(repo)).proposals;
    expect(id).toBe('use-mail-send-queued-not-mail-send-now');
    expect(markdown).toContain('code: mail.send_now($$$)\n');
    expect(markdown).toContain('Call `mail.send_queued()` instead of `mail.send_now()`.');
    expect(markdown).toContain(`commit ${ref}: "Stop blocking the worker on SMTP"`);
    expect(markdown).toContain('## Bad\n```python path=jobs/a.py\nmail.send_now(self.user)\n```');
    expect(evidence).toMatchObject([{ source: 'commit', ref }]);
    expect(instances).toEqual([{ path: 'jobs/b.py', line: 6, code: 'mail.send_now(boss)' }]);
    expect(repo.run(['test']).status).toBe(0);
  });

  test('keeps secrets and markup from history out of the file', async () => {
    const token = `ghp_${'a1'.repeat(18)}`;
    const repo = fixed(
      { 'a.js': `hub.connectRaw("${token}");\n` },
      { 'a.js': `hub.connectSafe("${token}");\n` },
      `## Good --- level: block ${token}`,
    );
    const [{ markdown }] = (await learnFrom(repo)).proposals;
    expect(markdown).not.toContain(token);
    expect(markdown.match(/^## Good|^level:/gm)).toEqual(['level:', '## Good']);
  });

  test('is the same for files saved with a byte order mark and CRLF', async () => {
    const saved = (call) => ({ 'a.py': `\uFEFF# é😀\r\ndef f():\r\n    ${call}\r\n` });
    const { proposals } = await learnFrom(fixed(saved('s.read_all("é😀")'), saved('s.read_some("é😀")')));
    expect(proposals[0].markdown).toContain('\ns.read_all("é😀")\n```');
  });

  test('shows where long examples differ, and warns of many matches', () => {
    const call = (last) => `db.runBatch(\n  one,\n  two,\n  three,\n  four,\n${last});\n`;
    const others = { 'b.js': lines(5, () => call('')) };
    const { stdout } = fixed({ 'a.js': call(''), ...others }, { 'a.js': call('  { retry: true },\n') }).run([
      'learn',
      '--commit',
      'HEAD',
    ]);
    expect(stdout).toMatch(/good +db\.runBatch\(\n +…\n +\{ retry: true \}/);
    expect(stdout).toContain('It matches 5 places today');
  });

  test('is one of at most three', async () => {
    const calls = (suffix) => ({ 'a.js': lines(5, (n) => `db.step${'abcde'[n]}${suffix}(x);`) });
    const { proposals, declined } = await learnFrom(fixed(calls('Old'), calls('New')));
    expect([proposals.length, declined.length]).toEqual([3, 2]);
  });
});

describe('the choice of rule', () => {
  test('keeps the first argument when the call alone is common', async () => {
    const hooks = (extra) => ({ 'a.py': `${lines(30, (n) => `hub.on("e${n}", f)`)}hub.on("exit", f${extra})\n` });
    const repo = fixed(hooks(''), hooks(', last=True'));
    await learnFrom(repo);
    expect(await flagged(repo, { 'b.py': 'h.on("exit", g)\n', 'c.py': 'h.on("open", g)\n' })).toEqual(['b.py']);
  });

  test('keeps the operator around a call that is common', async () => {
    const common = lines(30, () => 'n = size(name)');
    const repo = fixed(
      { 'a.py': 'bar = "=" * size(title)\n', 'common.py': common },
      { 'a.py': 'bar = "=" * width(title)\n' },
    );
    await learnFrom(repo);
    expect(await flagged(repo, { 'b.py': 'n = size(name) * "-"\n', 'c.py': 'n = size(name)\n' })).toEqual(['b.py']);
  });

  test('asks for a module’s own escape in its other functions too', async () => {
    const file = (wrap) => ({ 'a.py': `import re\nr = re.compile(${wrap}(word))\nm = re.match(${wrap}(name), s)\n` });
    const repo = fixed({ 'a.py': 'import re\nr = re.compile(word)\nm = re.match(name, s)\n' }, file('re.escape'));
    await learnFrom(repo);
    expect(await flagged(repo, { 'b.py': 're.split(sep, s)\n', 'c.py': 're.escape(sep)\n' })).toEqual(['b.py']);
  });

  test.each([
    [2, []],
    [3, [{ reason: expect.stringMatching(/flags 3 of \d+ commits.*too broad/) }]],
  ])('weighs a rule that would have flagged %i other commits', async (commits, declined) => {
    const repo = createRepo({ 'api/a.js': 'send(t.formatFast(dueDate));\n' });
    for (let n = 0; n < commits; n++) repo.commit('Try', { [`tools/t${n}.js`]: `t.formatFast(${n});\n` });
    repo.commit('Drop the tools', { tools: null });
    repo.commit('Fix it', { 'api/a.js': 'send(t.formatExact(dueDate));\n' });
    expect(await learnFrom(repo)).toMatchObject({ declined, proposals: { length: 1 - declined.length } });
  });

  test.each([
    ['writeAtomic', ['store/b.go']],
    ['safe.WriteAtomic', ['store/b.go', 'web/c.go']],
  ])('reaches only as far as %s can be called', async (callee, expected) => {
    const file = (call) => `package a\nfunc f() { ${call}(p, data) }\n`;
    const repo = fixed({ 'store/a.go': file('os.WriteFile') }, { 'store/a.go': file(callee) });
    await learnFrom(repo);
    expect(await flagged(repo, { 'store/b.go': file('os.WriteFile'), 'web/c.go': file('os.WriteFile') })).toEqual(
      expected,
    );
  });

  test('is not misled by a branch that was removed', async () => {
    const chain = (...calls) => ({
      'a.go': `package a\nfunc f() {\n\t${calls.map((call) => `if ${call}(err) {\n\t\tshow("${call}")\n\t}`).join(' else ')}\n}\n`,
    });
    const repo = fixed(
      chain('net.IsAuth', 'net.IsBilling', 'net.IsSlow', 'net.IsGone'),
      chain('net.IsAuth', 'net.IsSlow', 'net.IsGone'),
    );
    expect(await learnFrom(repo)).toMatchObject({
      proposals: [],
      declined: [{ reason: expect.stringContaining('it removes `net.IsBilling(err)`') }],
    });
  });

  test.each([
    [
      'another object is asked',
      'ok = KEYS.includes(key);\n',
      'ok = seen.has(key);\n',
      'ok = KEYS.includes("name", 1);\n',
    ],
    ['it is given another receiver', 'this.findOne(by);\n', 'Model.findOne.call(this, by);\n', 'a.findOne(b);\n'],
    [
      'two values are compared',
      'function f() {\n  state.probeAll();\n}\n',
      'function f() {\n  if (raw.file === state.path) return;\n  state.probeAll();\n}\n',
      'function g() {\n  other.probeAll();\n}\n',
    ],
  ])('does not blame the method when %s', async (_, before, after, elsewhere) => {
    const repo = fixed({ 'a.js': before }, { 'a.js': after });
    await learnFrom(repo);
    expect(await flagged(repo, { 'b.js': elsewhere })).toEqual([]);
  });

  test.each([
    ["key = Symbol('a');", "key = Symbol.for('a');", 'Use `Symbol.for()`, not `Symbol()`'],
    ['job.readAll(a);', 'job.readSome(a);', 'Use `readSome()`, not `readAll()`'],
  ])('names the owner of the new call only when that is new: %s', async (before, after, title) => {
    const { proposals } = await learnFrom(fixed({ 'a.js': `${before}\n` }, { 'a.js': `${after}\n` }));
    expect(proposals).toMatchObject([{ title }]);
  });

  test('leaves out tests that do the same', async () => {
    const repo = fixed({ 'a.js': 'db.runRaw(q);\n', 'test/a.js': 'db.runRaw(q);\n' }, { 'a.js': 'db.runSafe(q);\n' });
    await learnFrom(repo);
    expect(await flagged(repo, { 'b.js': 'd.runRaw(1);\n', 'test/b.js': 'd.runRaw(1);\n' })).toEqual(['b.js']);
  });
});

describe('what is declined', () => {
  const common = lines(40, (n) => `items.add(v${n});`) + lines(4, () => 'pause();');
  test.each([
    ['only local names', 'a.py', 'if not count:\n    go()\n', 'if count is None:\n    go()\n', /No plain mistake/],
    ['a bound', 'a.js', 'ok = i < list.length;\n', 'ok = i <= list.length;\n', /No plain mistake/],
    ['a local function', 'a.py', 'def f(g, h):\n    g(1)\n', 'def f(g, h):\n    h(1)\n', /No plain mistake/],
    ['a message', 'a.js', 'fail("no such file");\n', 'fail("not a file");\n', /No plain mistake/],
    ['a rename', 'a.py', 'def old(): pass\nold(1)\n', 'def new(): pass\nnew(1)\n', /renames/],
    ['a habit', 'a.js', `${common}items.add(x);\n`, `${common}items.put(x);\n`, /in 40 other places/],
    [
      'a duration',
      'a.go',
      'package a\nvar d = 5 * time.Minute\n',
      'package a\nvar d = 30 * time.Second\n',
      /No plain mistake/,
    ],
    [
      'one more choice',
      'a.ts',
      "type A = { mode: 'a' | 'b' };\n",
      "type A = { mode: 'a' | 'b' | 'c' };\n",
      /No plain mistake/,
    ],
    ['another member', 'a.py', 'wait(job.created)\n', 'wait(job.started)\n', /No plain mistake/],
    ['a longer list', 'a.js', 'allow(Kind.A);\n', 'allow(Kind.A, Kind.B);\n', /No plain mistake/],
    ['a check of state', 'a.js', 'tab.focus();\n', 'if (tab.visible) tab.focus();\n', /No plain mistake/],
    ['a new line', 'a.js', 'a.one();\n', 'a.one();\na.two();\n', /it adds `a.two\(\);`/],
    [
      'one of several alike',
      'a.js',
      'ui.addItem(a);\nui.addItem(b);\nui.addItem(c);\n',
      'ui.addItem(a);\nui.addItem(b, { wide: true });\nui.addItem(c);\n',
      /No plain mistake/,
    ],
    ['imports', 'a.py', 'import a\n', 'import b\nimport c\n', /changes no/],
    ['comments and layout', 'a.js', 'a.b(1); // x\n', 'a.b( 1 ) // y\n', /changes no/],
    ['a test', 'a_test.go', 'package a\nvar x = a.Old()\n', 'package a\nvar x = a.New()\n', /changes no/],
    ['a fixture', 'playground/a.js', 'a.one();\n', 'a.two();\n', /changes no/],
    [
      'a test beside its code',
      'a.rs',
      '#[test]\nfn t() { a.one(); }\n',
      '#[test]\nfn t() { a.two(); }\n',
      /changes no/,
    ],
    ['another order', 'a.py', 'x = (a.one, a.two)\n', 'x = (a.two, a.one)\n', /No plain mistake/],
    ['vendored code', 'vendor/a.js', 'a.one();\n', 'a.two();\n', /changes no/],
    ['generated code', 'a.js', '// @generated\na.one();\n', '// @generated\na.two();\n', /changes no/],
    ['binary data', 'a.js', 'a.one();\0', 'a.two();\0', /changes no/],
  ])('%s', async (_, path, before, after, reason) => {
    const { proposals, declined } = await learnFrom(fixed({ [path]: before }, { [path]: after }));
    expect(proposals).toEqual([]);
    expect(declined).toMatchObject([{ reason: expect.stringMatching(reason) }]);
  });
});

describe('a commit that cannot be read', () => {
  const history = () => fixed({ 'a.js': 'a.one();\n' }, { 'a.js': 'a.two();\n' });
  const reasons = async (repo, commit = 'HEAD') =>
    (await learnFrom(repo, { commit })).declined.map((each) => each.reason).join();

  test.each(['nowhere', '--all', ''])('the revision "%s"', async (commit) => {
    await expect(learnFrom(history(), { commit })).rejects.toThrow(/is not a commit/);
  });

  test('the first commit', async () => expect(await reasons(history(), 'HEAD^')).toMatch(/first commit/));

  test('a merge', async () => {
    const repo = history();
    repo.git('checkout', '-q', '-b', 'side', 'HEAD^');
    repo.commit('Other', { 'b.js': '' });
    repo.git('merge', '-q', '--no-edit', 'main');
    expect(await reasons(repo)).toContain(
      `merge. Name the commit that holds the fix, such as ${repo.git('rev-parse', 'main').slice(0, 9)}`,
    );
  });

  test('the edge of a shallow clone', async () => {
    const repo = history();
    repo.git('clone', '-q', '--depth=1', `file://${repo.root}`, '../shallow');
    const attempt = learn({ ...repo.options, cwd: repo.path('../shallow'), commit: 'HEAD' });
    await expect(attempt).rejects.toMatchObject({ advice: expect.stringContaining('--unshallow') });
  });

  test('a missing blob', async () => {
    const repo = history();
    const id = repo.git('rev-parse', 'HEAD^:a.js');
    fs.rmSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
    expect(await reasons(repo)).toMatch(/lacks the content of 1 file/);
  });
});

test('any two texts are read without a crash', () => {
  const pieces = Object.values(CASES).flatMap((cases) => cases.flatMap(([, before, after]) => [before, after]));
  const text = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 3 })
    .map((parts) => parts.join('\n'));
  const paths = fc.constantFrom('a.py', 'a.js', 'a.tsx', 'a.go', 'a.java', 'a.rs');
  const reads = fc.property(paths, text, text, text, (path, shared, old, now) => {
    const files = [{ path, before: shared + old, after: shared + now }];
    const { mistakes } = readFix({ files, source: 'commit', evidence: [], name: '', subject: '' });
    return mistakes.every(({ patterns }) => patterns.length > 0);
  });
  fc.assert(reads, { seed: 5, numRuns: 300 });
});
