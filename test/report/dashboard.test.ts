// What the page says. test/browser looks at how it is laid out and used.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { dashboard, log, logGap, promote } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { HOSTILE, withHostileLog } from '../support/busy-project.js';
import { repeatFire } from '../support/past-log.js';
import { createRepo } from '../support/repo.js';

const RESET = 'level: block\nmatch:\n  command: make reset';
const pageOf = async (repo) => fs.readFileSync((await dashboard(repo.options)).file, 'utf8');
const wordsOf = async (repo) => (await pageOf(repo)).replace(/<style>.*<\/style>|<[^>]+>/gs, ' ').replace(/\s+/g, ' ');

test('an empty project, and one with an empty log, say what to do next', async () => {
  expect(await wordsOf(createRepo())).toMatch(/No checks to measure yet\..*scars learn/);
  const words = await wordsOf(createRepo().scar('rule', RESET));
  expect(words).toMatch(/Too early to say\..*None\..*scars doctor/);
  expect(words).not.toMatch(/NaN|undefined|Infinity/);
});

test('it is written beside the log, or where it is asked for', async () => {
  const repo = createRepo({ 'docs/.keep': '' });
  expect(repo.run(['dashboard']).stdout).toMatch(/\.git\/scars\/dashboard\.html\n$/);
  expect(repo.git('status', '--porcelain')).toBe('');
  repo.run(['dashboard', '--out', 'new/page.html'], { cwd: 'docs' });
  expect(repo.read('docs/new/page.html')).toMatch(/^<!doctype html>/);
  expect(repo.run(['dashboard', '--out', 'docs'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('docs'),
  });
});

test('it shows evidence, leaks, broken scars, and moves under the numbers that promote takes', async () => {
  const repo = createRepo()
    .scar('rule', `${RESET}\nevidence: [{ source: pr, ref: '#1', quote: It wiped my data }, { source: pr, ref: '#2' }]`)
    .scar('broken', 'level: loud');
  await logGap({ ...repo.options, shouldHave: 'lint', caughtBy: 'ci', text: 'An unused import' });
  const words = await wordsOf(repo);
  for (const part of ['It wiped my data', 'lint ci 1', '1 problem', '1 rule observation → proven', 'promote --apply 1'])
    expect(words).toContain(part);
  await promote({ ...repo.options, apply: [1] });
  expect(await wordsOf(repo)).not.toContain('promote --apply');
});

test.each([
  ['evaded', 1, 5, 'Evaded 1 time'],
  ['evaded', 1, 40, 'None.'],
  ['ignored', 3, 5, 'Ignored in 3 of 4 fires'],
  ['ignored', 2, 5, 'None.'],
])('%s %i times, %i days ago: %s', async (outcome, times, days, said) => {
  const repo = createRepo().scar('rule', RESET);
  await (await startAgent(repo)).run('make reset');
  repeatFire(repo, (await log(repo.options)).fires[0], { times, days, outcome });
  expect(await wordsOf(repo)).toContain(said);
});

test('logged text stays text, and secrets are masked', async () => {
  const page = await pageOf(await withHostileLog());
  expect(page).toContain('&lt;img src=x');
  for (const unwanted of ['<img', '<script', '\x1b', '\u202e', HOSTILE.secret]) expect(page).not.toContain(unwanted);
});
