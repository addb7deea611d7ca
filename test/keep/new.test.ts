import { expect, test } from 'vitest';
import { newScar, showScar } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';

const repo = createRepo();
const create = (id, options) => newScar({ ...repo.options, id, level: 'block', message: 'Do otherwise.', ...options });

test.each([
  ['file', { file: ['edit', 'delete'], paths: ['NEWS.md'], good: ['README.md'] }],
  ['removed', { removed: 'assert', bad: ['-assert a'], good: ['-assert a\n+assert b'] }],
  ['message', { messageMatches: 'TASK-\\d', bad: ['Tidy\n\nTASK-4', 'git commit -m TASK-4'], good: ['Tidy'] }],
  ['form', { messageMustMatch: '\\Afix:', bad: ['Tidy'], good: ['fix: a leak'] }],
  ['tool', { tool: 'query', toolInput: 'DROP', bad: ['query DROP TABLE a'], good: ['query SELECT 1'] }],
  ['prompt', { prompt: 'roadmap', once: 'conversation', bad: ['On the roadmap?'], good: ['Hello'] }],
  ['reply', { reply: 'should work', bad: ['It should work.'], good: ['It works.'] }],
  ['claims', { claims: ['tests'], bad: ['All tests pass.'], good: ['I did not run the tests.'] }],
  ['run', { command: 'git commit', runFirst: ['npm test'], good: ['npm test && git commit'] }],
  ['read', { file: ['create'], paths: ['ui/'], readFirst: ['DESIGN.md'], good: ['read: DESIGN.md\ncreate: ui/a.css'] }],
  ['yaml', { command: 'git push', if: ['branch: main'], bad: ['branch: main\nrun: git push'], good: ['git push'] }],
  ['any', { match: ['{ code: f($A), in: loop }'], language: 'js', bad: ['for (;;) f(1);'], good: ['f(1);'] }],
])('new writes a proven scar: %s', async (id, options) => {
  expect((await create(id, options)).status).toBe('proven');
});

test.each([
  [{ paths: ['NEWS.md'] }, '--file edit'],
  [{ paths: ['NEWS.md'], message: undefined }, '--file edit'],
  [{ file: ['edit'] }, '--paths'],
  [{ text: 'TASK-\\d', bad: ['git commit -m TASK-4'] }, '--message-matches'],
  [{ text: 'cd $HOME' }, 'can never fire'],
  [{ tool: 'Bash' }, 'Use `command`'],
  [{ command: 'rm', if: ['path: src'] }, 'asks about a file'],
  [{ command: 'rm', if: ['brunch: main'] }, 'Did you mean "branch"?'],
  [{ command: 'rm', unless: ['a: ['] }, '--unless is not valid YAML'],
  [{ runFirst: ['npm test'] }, 'needs a trigger'],
])('new refuses %j', async (options, advice) => {
  const error = await create('refused', options).catch((thrown) => thrown);
  expect(`${error.message} ${error.advice}`).toContain(advice);
  expect(repo.has('.scars/refused.md')).toBe(false);
});

test('the flags reach the scar, with its evidence', async () => {
  const own = createRepo({ 'NEWS.md': '' });
  const flags = '--level block --file edit --paths NEWS.md --once turn --source pr --ref #4 --quote Generated'.split(
    ' ',
  );
  expect(own.run(['new', 'news', ...flags]).stdout).toContain('It fires on an attempt to edit a file.');
  expect((await showScar({ ...own.options, id: 'news' })).markdown).toContain(
    "source: pr, ref: '#4', quote: Generated",
  );
  const agent = await startAgent(own);
  expect([(await agent.write('NEWS.md', 'a')).verdict, (await agent.write('NEWS.md', 'a')).verdict]).toEqual([
    'deny',
    'pass',
  ]);
});
