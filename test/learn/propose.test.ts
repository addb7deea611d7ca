import { expect, test } from 'vitest';
import { propose, testScars } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';
import { draftText, saveDraft } from './drafts.js';
import { idsOf, learnIn } from './support.js';

const ban = (repo, id, command, keys = '') =>
  saveDraft(repo, id, `level: block\n${keys}match:\n  command: ${command}`, 'sh', command, 'ls');
const proposeIn = (repo, drafts, options) => propose({ ...repo.options, drafts, ...options });
const numbersOf = ({ proposals }) => proposals.map(({ n, id }) => `${n} ${id}`);

test('a proposal is written only when picked, with its comments and its lesson', async () => {
  const repo = createRepo({ 'a.py': 'time.sleep(9)\n' });
  const fix = repo.commit('Stop blocking the loop', { 'a.py': 'wait(9)\n' });
  const file = saveDraft(
    repo,
    'No Sleep!',
    "# It blocks.\nmatch:\n  text: 'time\\.sleep'",
    'py',
    'time.sleep(1)',
    'wait(1)',
  );
  const { proposals } = await proposeIn(repo, [file, ban(repo, 'unrelated', 'make')], { commit: 'HEAD' });
  expect(proposals).toMatchObject([{ n: 1, id: 'no-sleep', level: 'warn', proof: { verdict: 'proven' } }]);
  expect(repo.git('status', '--porcelain')).toBe('');
  await learnIn(repo, { apply: [1] });
  expect(repo.read('.scars/no-sleep.md')).toMatch(new RegExp(`# It blocks[\\s\\S]*ref: '?${fix.slice(0, 9)}`));
  expect((await testScars(repo.options)).passed).toBe(true);
  expect((await (await startAgent(repo)).write('b.py', 'time.sleep(2)\n')).verdict).toBe('warn');
});

test('numbers run on until the pick, and a mended draft keeps its own', async () => {
  const repo = createRepo();
  await proposeIn(repo, [ban(repo, 'one', 'tox'), ban(repo, 'two', 'nox')]);
  expect(numbersOf(await proposeIn(repo, [ban(repo, 'three', 'make'), ban(repo, 'one', 'rake')]))).toEqual([
    '1 one',
    '3 three',
  ]);
  expect(numbersOf(await proposeIn(repo, []))).toEqual(['1 one', '2 two', '3 three']);
  await learnIn(repo, { apply: [1], reject: [2] });
  expect(repo.read('.scars/one.md')).toContain('rake');
  const next = await proposeIn(repo, [ban(repo, 'two', 'nox'), ban(repo, 'four', 'just')]);
  expect([numbersOf(next), next.declined[0].reason]).toEqual([['1 four'], expect.stringContaining('You rejected it')]);
});

test('parallel calls lose no proposal', async () => {
  const repo = createRepo();
  await Promise.all(['tox', 'nox', 'make'].map((name) => repo.start(['propose', ban(repo, name, name)])));
  expect(idsOf(await proposeIn(repo, [])).sort()).toEqual(['make', 'nox', 'tox']);
});

test('a scar in force is replaced only when that is asked for, and picked by its number', async () => {
  const old = draftText("level: block\nmatch:\n  command: tox\nevidence: { quote: 'Too slow.' }", 'sh', 'tox', 'ls');
  const repo = createRepo({ '.scars/slow.md': old });
  const file = ban(repo, 'slow', 'nox');
  expect(await proposeIn(repo, [file])).toMatchObject({
    proposals: [],
    declined: [{ reason: expect.stringContaining('--replace') }],
  });
  expect((await proposeIn(repo, [file], { replace: true })).proposals).toMatchObject([{ id: 'slow', replaces: true }]);
  expect(repo.run(['learn', '--apply', 'all', '--reject', '1']).status).toBe(0);
  expect(repo.read('.scars/slow.md')).toBe(old);
  await proposeIn(repo, [file], { replace: true });
  repo.write({ 'AGENTS.md': '- Never run `rake`.\n' });
  expect(repo.run(['learn', '--apply', 'all']).stdout).toContain('only by its number');
  expect(repo.run(['list']).stdout).not.toContain('rake');
  await learnIn(repo, { apply: [1] });
  expect(repo.read('.scars/slow.md')).toMatch(/nox[\s\S]*Too slow/);
  const verdicts = await (await startAgent(repo)).verdicts(['scars propose x.md --replace', 'scars propose x.md']);
  expect(Object.values(verdicts)).toEqual(['ask', 'pass']);
});

test.each(['no_Tox', '遅い'])('a draft named %s keeps its name, and so can replace that scar', async (id) => {
  const repo = createRepo();
  await proposeIn(repo, [ban(repo, id, 'tox')]);
  await learnIn(repo, { apply: [1] });
  const file = ban(repo, id, 'nox');
  expect((await proposeIn(repo, [file])).proposals).toEqual([]);
  await proposeIn(repo, [file], { replace: true });
  await learnIn(repo, { apply: [1] });
  expect(repo.read(`.scars/${id}.md`)).toContain('nox');
});

test('a noisy draft starts in shadow and says so, unless it is raised at the pick', async () => {
  const repo = createRepo();
  for (const n of [1, 2, 3]) repo.commit('Add', { [`${n}.txt`]: 'later soon\n' });
  const drafts = ['later', 'soon'].map((word) => saveDraft(repo, word, `match:\n  text: ${word}`, 'txt', word, 'now'));
  const { proposals } = await proposeIn(repo, drafts);
  expect(proposals[0]).toMatchObject({ level: 'shadow', reason: expect.stringMatching(/flags 3 of 4 commits.*raise/) });
  await expect(learnIn(repo, { apply: [1], raise: [2] })).rejects.toThrow('raised, and not applied');
  expect((await learnIn(repo, { apply: 'all', raise: [2] })).applied.map(({ level }) => level)).toEqual([
    'shadow',
    'warn',
  ]);
  expect(repo.read('.scars/soon.md')).toContain('level: warn');
});

test('a draft in the drafts folder is not in force', async () => {
  const repo = createRepo({
    '.scars/.drafts/tox.md': draftText('level: block\nmatch:\n  command: tox', 'sh', 'tox', 'ls'),
  });
  await proposeIn(repo, ['.scars/.drafts/tox.md']);
  expect((await (await startAgent(repo)).run('tox')).verdict).toBe('pass');
});
