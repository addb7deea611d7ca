import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reflexCheck, ScarsError } from '../../../src/index.js';
import { parseDiff, wholeSides } from '../../../src/syntax/diff.js';
import { createRepo, scarFile } from '../../support/repo.js';

const SCARS = { '.scars/no-hack.md': scarFile('level: block\nmatch:\n  text: HACK') };
const places = ({ findings }) => findings.map(({ path, line }) => `${path}:${line}`);

const source = createRepo({ 'a.sql': `${'one\n'.repeat(20)}\n-- note\nHACK old\n`, 'é b.txt': 'x\n' });
source.commit('Add things\n\n+ HACK in a message', {
  'a.sql': `${'one\n'.repeat(20)}\n++ HACK\nHACK old\n`,
  'é b.txt': 'x\nHACK',
  'logo.png': Buffer.from([0, 1, 2]),
});
const diff = `${source.git('diff', 'HEAD~')}\n`;
const repo = createRepo(SCARS);

test.each([
  ['plain', diff],
  ['CRLF', diff.replaceAll('\n', '\r\n')],
  ['carriage returns alone', diff.replaceAll('\n', '\r')],
  ['a byte order mark', `\uFEFF${diff}`],
  ['UTF-16', Buffer.from(`\uFEFF${diff.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['colours', source.git('diff', '--color=always', 'HEAD~')],
  ['a mail', source.git('format-patch', '--stdout', '-1')],
  ['git show', source.git('show')],
  ['no prefixes or context', source.git('diff', '--no-prefix', '-U0', 'HEAD~')],
  ['stripped blank context', diff.replace(/ +$/gm, '')],
  ['counts too small', diff.replace(/^@@ -(\d+)\S* \+(\d+)\S*/gm, '@@ -$1,1 +$2,1')],
  ['counts too large', diff.replace(/^@@ -(\d+)\S* \+(\d+)\S*/gm, '@@ -$1,40 +$2,40')],
  ['a Markdown fence', `Here it is:\n\`\`\`diff\n${diff}\`\`\`\n`],
])('a diff saved with %s gives the same lines', (_, saved) => {
  repo.write({ '../saved.diff': saved });
  expect(places(repo.json('check-diff', '../saved.diff'))).toEqual(['a.sql:22', 'é b.txt:2']);
});

test('it prints BLOCKED or CLEAR, and removing a mistake is clear', () => {
  const run = (input) => repo.run(['check-diff', '-'], { input });
  expect(run(diff)).toMatchObject({ status: 1, stdout: expect.stringMatching(/^BLOCKED: scar no-hack: a.sql:22: /) });
  for (const input of [source.git('diff', '-R', 'HEAD~'), ''])
    expect(run(input)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^CLEAR/) });
  expect(run(Buffer.from([0, 1]))).toMatchObject({ status: 2, stderr: expect.stringContaining('not text') });
  expect(repo.run(['check-diff', 'absent.diff']).status).toBe(2);
});

test.each([
  ['def main():\n    HACK\n', 'not a unified diff'],
  ['@@ -1 +1 @@\n-a\n+HACK\n', 'line 1: no --- and +++ lines'],
  ['diff --git a/a b/a --- a/a +++ b/a @@ -1 +1 @@ -a +HACK\n', 'lines were joined'],
  ['--- a/a\n+++ b/a\n@@ somewhere @@\n+HACK\n', 'line 3: the hunk has no line numbers'],
  ['--- a/a\n+++ b/a\n@@@ -1 -1 +1 @@@\n++HACK\n', 'combined diff'],
  [
    '--- a/a\n+++ b/a\n@@ -1,2 +1,3 @@\n a long line that was\nwrapped\n+HACK\n',
    'line 6: an added line stands outside',
  ],
])('%j is refused with the cause', async (text, words) => {
  await expect(reflexCheck({ ...repo.options, diff: text })).rejects.toThrow(words);
});

test('a diff of files elsewhere is judged, and a bare rename is clear', async () => {
  const elsewhere = '--- /old/a.txt\t2026-01-01\n+++ /new/a.txt\t2026-01-02\n@@ -1 +1 @@\n-a\n+HACK\n';
  expect(places(await reflexCheck({ ...repo.options, diff: elsewhere }))).toEqual(['new/a.txt:1']);
  const rename = 'diff --git a/a b/b\nsimilarity index 100%\nrename from a\nrename to b\n';
  expect(await reflexCheck({ ...repo.options, diff: rename })).toMatchObject({ findings: [], checked: { files: 1 } });
});

test('the real file completes a hunk, whether or not the diff is applied', async () => {
  const scar = 'language: python\nmatch:\n  code: { pattern: save(), inside: { kind: for_statement, stopBy: end } }';
  const before = `for row in rows:\n${'    step()\n'.repeat(9)}`;
  const project = createRepo({ '.scars/batch.md': scarFile(scar), 'a.py': before });
  const text = project.write({ 'a.py': `${before}    save()\n` }).git('diff');
  const judge = async (file) => places(await reflexCheck({ ...project.write({ 'a.py': file }).options, diff: text }));
  expect(await judge(`${before}    save()\n`)).toEqual(['a.py:11']);
  expect(await judge(before)).toEqual(['a.py:11']);
  expect(await judge('something else\n')).toEqual([]);
});

test('a diff and its file give back the other side', () => {
  const file = fc
    .array(fc.constantFrom('a', 'b', '', '-- c', '++ d', '@@ e', '-'), { minLength: 1 })
    .map((lines) => `${lines.join('\n')}\n`);
  const property = fc.property(file, file, (before, after) => {
    fc.pre(before !== after);
    const [parsed] = parseDiff(createTwoFilesPatch('f', 'f', before, after, '', '', { context: 1 }));
    expect(wholeSides(parsed, after)).toEqual({ before, after });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('any lines give files or a named error', () => {
  const lines = fc.array(fc.oneof(fc.constantFrom(...diff.split('\n'), '@@ -0,0 +0,0 @@', '-- '), fc.string()), {
    size: 'medium',
  });
  const text = source.read('a.sql');
  const seen = { files: 0, errors: 0 };
  const property = fc.property(lines, (all) => {
    try {
      for (const file of parseDiff(all.join('\n'))) {
        seen.files++;
        const sides = wholeSides(file, text);
        if (sides) expect([sides.before, sides.after]).toContain(text);
      }
    } catch (error) {
      if (!(error instanceof ScarsError)) throw error;
      seen.errors++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500, examples: [[diff.split('\n')]] });
  expect(Math.min(seen.files, seen.errors)).toBeGreaterThan(0);
});
