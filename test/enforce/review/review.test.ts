import { expect, test } from 'vitest';
import { check, review } from '../../../src/index.js';
import { createRepo, scarFile } from '../../support/repo.js';

const places = ({ findings }) => findings.map(({ scar, path, line }) => `${scar} ${path}:${line}`);
const INJECTION = 'cursor.execute(f"SELECT a FROM t WHERE id = {key}")\n';

test('the gravest finding is first, learned ones are tagged, and notes are listed', () => {
  const repo = createRepo({
    '.scars/no-hack.md': scarFile('severity: high\nmatch:\n  text: HACK'),
    '.scars/money.md': scarFile("paths: ['*.py']", 'Amounts are in cents.'),
    '.scars/styles.md': scarFile("paths: ['*.css']", 'Use the tokens.'),
  }).write({ 'a.py': `late = age > 86400\n# HACK\n${INJECTION}` });
  const { status, stdout } = repo.run(['review']);
  expect(stdout.split('\n').filter((line) => line.startsWith('a.py'))).toEqual([
    'a.py:3  critical  sql-injection  security',
    'a.py:2  high  no-hack  [calibrated]',
    'a.py:1  info  magic-number  maintainability',
  ]);
  expect(stdout).toContain('Amounts are in cents.');
  expect(stdout).not.toContain('Use the tokens.');
  expect(status).toBe(1);
  expect(repo.write({ 'a.py': 'eval(text)\n' }).run(['review']).status).toBe(0);
  expect(repo.run(['review', 'absent.py']).status).toBe(2);
});

test('a change is judged for what it adds, and named files whole; check has no checklist', async () => {
  const repo = createRepo({ 'a.py': INJECTION }).write({ 'a.py': `eval(text)\n${INJECTION}` });
  expect(places(await review(repo.options))).toEqual(['eval a.py:1']);
  expect(places(await review({ ...repo.options, staged: true }))).toEqual([]);
  expect(places(await review({ ...repo.options, paths: ['a.py'] }))).toEqual(['sql-injection a.py:2', 'eval a.py:1']);
  expect(places(await check({ ...repo.options, all: true }))).toEqual([]);
});

test.each([
  ['checklist: false', []],
  ['checklist: { eval: off }', ['magic-number']],
  ['checklist: { maintainability: false }', ['eval']],
  ["checklist: { '*': off, security: off, eval: on }", ['eval']],
])('%s leaves %j', async (config, left) => {
  const repo = createRepo({ '.scars/config.yml': config }).write({ 'a.py': 'eval(age * 86400)\n' });
  const { findings, problems } = await review(repo.options);
  expect([findings.map(({ scar }) => scar), problems]).toEqual([left, []]);
});

test('a misspelt switch is reported with the nearest name', async () => {
  const { problems } = await review(createRepo({ '.scars/config.yml': 'checklist: { magic-numbers: off }' }).options);
  expect(problems).toEqual([{ file: '.scars/config.yml', message: expect.stringContaining('"magic-number"') }]);
});

test('a comment silences one finding, and a scar of the same id replaces a check', async () => {
  const repo = createRepo().write({ 'a.py': 'eval(a)  # scars-allow: eval a is ours\neval(b)\nrun(c)\n' });
  expect(places(await review(repo.options))).toEqual(['eval a.py:2']);
  const { findings } = await review(repo.scar('eval', "match:\n  text: 'run\\('").options);
  expect(findings).toMatchObject([{ scar: 'eval', line: 3, calibrated: true }]);
});

test('threads find what one thread finds', async () => {
  const files = Array.from({ length: 150 }, (_, index) =>
    index % 2
      ? [`m${index}.py`, `${'\n'.repeat(index)}${INJECTION}`]
      : [`m${index}.go`, 'package a\nvar a = b * 86400\n'],
  );
  const repo = createRepo(Object.fromEntries(files), { git: false });
  const inParts = [];
  for (const part of [files.slice(0, 75), files.slice(75)])
    inParts.push(...places(await review({ ...repo.options, paths: part.map(([path]) => path) })));
  const together = repo.json('review', '--all');
  expect([together.findings.length, together.problems]).toEqual([150, []]);
  expect(places(together).sort()).toEqual(inParts.sort());
});
