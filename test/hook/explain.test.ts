import { expect, test } from 'vitest';
import { explain, log, syntaxTree } from '../../src/index.js';
import { createRepo, scarFile } from '../support/repo.js';

const repo = createRepo({ 'app/a.py': 'import os\n\n\ndef run(n):\n    if n > 1:\n        print(n, end="")\n' })
  .scar('no-force', 'level: block\nmatch:\n  command: { run: git push, flags: --force }')
  .scar('no-print', 'language: python\npaths: [app/]\nmatch:\n  code: print($$$)');
const explained = async (options) => (await explain({ ...repo.options, ...options })).scars;

test('it says which scars fire, and which part keeps the others silent', async () => {
  expect(await explained({ command: 'echo "print(1)" > app/b.py && git push' })).toMatchObject([
    { id: 'no-print', fires: true, why: expect.stringContaining('app/b.py:1') },
    { id: 'no-force', fires: false, why: expect.stringMatching(/^`git push` does not meet `flags`[^.]*\.$/) },
  ]);
  const outside = await explained({ scar: 'no-print', write: 'tools/b.py', content: 'print(1)\n' });
  expect(outside).toMatchObject([{ fires: false, why: expect.stringContaining('app/') }]);
  expect([(await log(repo.options)).fires, repo.has('app/b.py'), repo.has('.git/scars/sessions')]).toEqual([
    [],
    false,
    false,
  ]);
});

test('it takes a draft, and the content on standard input', () => {
  repo.write({ '../draft.md': scarFile('match:\n  text: HACK'), '../broken.md': scarFile('match:\n  txet: HACK') });
  const run = (scar) => repo.run(['explain', scar, '--write', 'x.txt'], { input: 'a HACK\n' });
  expect(run('../draft.md').stdout).toMatch(/^draft fires \(warn\)/);
  expect([run('../broken.md'), run('no-pint')]).toMatchObject([
    { status: 2, stderr: expect.stringMatching(/broken\.md:3/) },
    { status: 2, stderr: expect.stringContaining('no-print') },
  ]);
});

test('the tree names kinds and fields around a line, today or in a commit', async () => {
  const { tree } = await syntaxTree({ ...repo.options, place: 'app/a.py:6' });
  expect(tree).toMatch(
    /function_definition[\s\S]*condition: comparison_operator[\s\S]*function: identifier +print[\s\S]*keyword_argument/,
  );
  expect(tree).not.toContain('import_statement');
  repo.commit('Add', { 'b.ts': 'a ?? b;\n' });
  repo.write({ 'b.ts': null });
  expect((await syntaxTree({ ...repo.options, place: 'b.ts', at: 'HEAD' })).tree).toMatch(/operator: \?\?/);
  await expect(syntaxTree({ ...repo.options, place: 'b.ts' })).rejects.toThrow('does not exist');
  await expect(syntaxTree({ ...repo.options, place: 'app/a.py:9' })).rejects.toThrow('has 6 lines');
});
