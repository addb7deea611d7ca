import fs from 'node:fs';
import { expect, test } from 'vitest';
import { disableScar, enableScar, listScars, newScar, testScars } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { converse } from '../support/history.js';
import { createRepo, scarFile } from '../support/repo.js';

test.each([
  [
    'a level and comments, in CRLF',
    `\uFEFF${scarFile('# ours\nlevel: block # since May\nmatch:\n  command: sudo').replaceAll('\n', '\r\n')}`,
    'deny',
  ],
  ['no level', scarFile('match:\n  command: sudo'), 'warn'],
])('disable and enable restore a file with %s', async (_, text, verdict) => {
  const repo = createRepo({ '.scars/no-sudo.md': text });
  const options = { ...repo.options, id: 'no-sudo' };
  const agent = await startAgent(repo);
  expect([(await disableScar(options)).changed, (await disableScar(options)).changed]).toEqual([true, false]);
  expect((await agent.run('sudo ls')).verdict).toBe('pass');
  await enableScar(options);
  expect([repo.read('.scars/no-sudo.md'), (await agent.run('sudo ls')).verdict]).toEqual([text, verdict]);
  expect((await listScars(repo.options)).scars).toMatchObject([{ id: 'no-sudo', kind: 'check', fires: 1 }]);
});

test('new writes a template or a proven scar, and never over another', async () => {
  const repo = createRepo();
  expect(repo.run(['new', 'first']).stdout).toContain('.scars/first.md');
  const options = {
    ...repo.options,
    id: 'no-eval',
    code: 'eval($A)',
    language: 'python',
    message: 'Parse it.',
    bad: ['eval(a)'],
    good: ['evaluate(a)'],
  };
  expect(await newScar(options)).toEqual({
    id: 'no-eval',
    file: '.scars/no-eval.md',
    status: 'proven',
    fires_on: ['a new match of `eval($A)` in a file'],
  });
  expect((await testScars(repo.options)).passed).toBe(true);
  await expect(newScar(options)).rejects.toThrow(/exists already/);
  await expect(newScar({ ...options, id: 'noisy', good: ['eval(b)'] })).rejects.toThrow(/not written/);
  await expect(newScar({ ...options, id: '../escape' })).rejects.toThrow(/cannot be a scar's id/);
  expect(fs.readdirSync(repo.path('.scars'))).toEqual(['first.md', 'no-eval.md']);
});

test('an unknown id gets the nearest one', () => {
  expect(createRepo().scar('use-pnpm', 'level: warn').run(['show', 'use-pnmp'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "use-pnpm"?'),
  });
});

test('a .scars that links out of the project is neither read nor written', async () => {
  const repo = createRepo().write({ '../elsewhere/secret.md': '# Secret\n' });
  fs.symlinkSync(repo.path('../elsewhere'), repo.path('.scars'));
  expect(await listScars(repo.options)).toMatchObject({
    scars: [],
    problems: [{ message: expect.stringContaining('leads out') }],
  });
  await expect(newScar({ ...repo.options, id: 'x' })).rejects.toThrow(/leads out/);
});

test('`add` says how often a starter would have fired here', () => {
  const repo = createRepo();
  converse(repo, 'one', [{ user: 'Commit it.' }, { bash: 'git add -A' }, { bash: 'git add src' }]);
  expect(repo.run(['add']).stdout).toMatch(/no-git-add-all +block +1 of 2 actions/);
  expect(repo.run(['add', 'no-git-add-all']).stdout).toMatch(/would have fired on 1 of 2 actions/);
  expect(repo.run(['add', 'no-verify', '--no-replay']).stdout).not.toMatch(/would have/);
});
