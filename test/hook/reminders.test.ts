import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, log, review, rewind } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { converse } from '../support/history.js';
import { createRepo } from '../support/repo.js';

const onCommit = (level, span = 'turn') => `level: ${level}\nonce: ${span}\nmatch:\n  command: git commit`;
const commit = async (agent) => (await agent.run('git commit')).verdict;

test.each([
  ['turn', 'deny'],
  ['conversation', 'pass'],
])('once a %s, the first try is stopped and the next goes through', async (span, nextTurn) => {
  const repo = createRepo().scar('news', onCommit('block', span));
  const agent = await startAgent(repo);
  expect([await commit(agent), await commit(agent), await commit(agent)]).toEqual(['deny', 'pass', 'pass']);
  await agent.stop();
  expect((await log(repo.options)).fires).toMatchObject([{ action: 'blocked', outcome: 'ignored' }]);
  await agent.prompt('Go on.');
  expect(await commit(agent)).toBe(nextTurn);
  expect(await commit(await startAgent(repo))).toBe('deny');
});

test('reminders that are due together arrive as one message, however many', async () => {
  const repo = createRepo().scar('gentle', onCommit('warn'));
  for (let index = 0; index < 10; index++) repo.scar(`firm-${index}`, onCommit('block'));
  const agent = await startAgent(repo);
  const { verdict, told } = await agent.run('git commit');
  expect([verdict, told.match(/^- (?:firm|gentle)/gm).length]).toEqual(['deny', 11]);
  expect(told).toContain('try again');
  expect(await commit(agent)).toBe('pass');
});

test('a ban beside a reminder still holds, and a question waits for a try that is not denied', async () => {
  const repo = createRepo().scar('sure', onCommit('ask')).scar('ban', 'level: block\nmatch:\n  command: git commit -n');
  const agent = await startAgent(repo);
  expect((await agent.run('git commit -n')).told).toContain('known mistake');
  expect((await agent.run('git commit -n')).verdict).toBe('deny');
  expect(await commit(agent)).toBe('ask');
});

test.each([
  ['turn', 'ask'],
  ['conversation', 'pass'],
])('once a %s, a question is put until the user agrees', async (span, nextTurn) => {
  const agent = await startAgent(createRepo().scar('sure', onCommit('ask', span)));
  expect([await commit(agent), await commit(agent)]).toEqual(['ask', 'ask']);
  await agent.run('git commit', { approve: true });
  expect(await commit(agent)).toBe('pass');
  await agent.stop();
  await agent.prompt('Go on.');
  expect(await commit(agent)).toBe(nextTurn);
});

test('content that follows a reminder is not held against the turn, and fails no check', async () => {
  const repo = createRepo().scar('money', 'level: block\nseverity: critical\nonce: turn\nmatch:\n  text: parseFloat');
  const agent = await startAgent(repo);
  const write = async () => (await agent.write('a.js', 'parseFloat(a);\n')).verdict;
  expect([await write(), await write()]).toEqual(['deny', 'pass']);
  expect((await agent.run('node make.js', { does: { 'b.js': 'parseFloat(b);\n' } })).verdict).toBe('pass');
  expect(await agent.stop()).toEqual({ verdict: 'pass', told: '', shown: '' });
  const result = await check({ ...repo.options, failOn: 'warn' });
  expect(result).toMatchObject({ failed: false, findings: [{ reminder: true, level: 'warn' }, { path: 'b.js' }] });
  expect((await review(repo.options)).failed).toBe(false);
});

test('at the end of a turn it sends the agent back once, with the gentler ones', async () => {
  const front = (level) => `level: ${level}\nonce: turn\nmatch:\n  reply: .`;
  const agent = await startAgent(createRepo().scar('docs', front('block')).scar('news', front('warn')));
  expect(await agent.stop()).toEqual({
    verdict: 'send-back',
    told: expect.stringMatching(/reminder.*docs.*news/s),
    shown: '',
  });
  expect(await agent.stop()).toEqual({ verdict: 'pass', told: '', shown: '' });
  expect((await agent.prompt('More.')).told).toBe('');
});

test('a prompt that a reminder stopped goes through when it is sent again', async () => {
  const agent = await startAgent(createRepo().scar('care', 'level: block\nonce: turn\nmatch:\n  prompt: deploy'));
  const deploy = async () => (await agent.prompt('Now deploy.')).verdict;
  expect([await deploy(), await deploy(), await deploy()]).toEqual(['deny', 'pass', 'deny']);
});

test('where nothing can be remembered, a reminder stops nothing', async () => {
  const repo = createRepo().scar('news', onCommit('block'));
  fs.writeFileSync(repo.path('.git/scars'), '');
  expect(await commit(await startAgent(repo))).toBe('pass');
});

test('a replay counts it once in its span', async () => {
  const repo = createRepo().scar('turn', onCommit('block')).scar('whole', onCommit('block', 'conversation'));
  const turn = [{ user: 'Go.' }, { bash: 'git commit -m a' }, { bash: 'git commit -m b' }, { say: 'Done.' }];
  converse(repo, 's1', [...turn, ...turn]);
  const { scars } = await rewind(repo.options);
  expect(Object.fromEntries(scars.map(({ id, hits }) => [id, hits.length]))).toEqual({ turn: 2, whole: 1 });
});

describe('its outcome', () => {
  const news = (agent) => agent.write('NEWS.md', 'Coupons.\n');
  const stop = (agent) => agent.stop();
  const amend = (agent) => agent.run('git commit -m Better');
  const AT_END = 'level: block\nonce: turn\nmatch:\n  reply: .';

  test.each([
    ['heeded', 'acts before it tries again', onCommit('block'), [commit, news, commit, stop]],
    ['heeded', 'tries something else', onCommit('block'), [commit, amend, stop]],
    ['heeded', 'gives up', onCommit('block'), [commit, stop]],
    ['ignored', 'tries again at once', onCommit('block'), [commit, commit, news, stop]],
    ['unknown', 'is interrupted', onCommit('block'), [commit, (agent) => agent.prompt('Wait.')]],
    ['heeded', 'is sent back and acts', AT_END, [stop, news, stop]],
    ['ignored', 'is sent back and only answers', AT_END, [stop, stop]],
    ['ignored', 'is told afterwards and stops', onCommit('warn'), [commit, stop]],
    ['unknown', 'is told afterwards and goes on', onCommit('warn'), [commit, news, stop]],
  ])('is %s when the agent %s', async (outcome, _, front, steps) => {
    const repo = createRepo().scar('news', front);
    const agent = await startAgent(repo);
    for (const step of steps) await step(agent);
    expect((await log(repo.options)).fires).toMatchObject([{ outcome }]);
  });
});

test('reminders on the files of a turn and on its reply send the agent back together, and not after other files', async () => {
  const repo = createRepo()
    .scar('api', "level: block\nonce: turn\nwhen: stop\npaths: ['api/**']\nmatch:\n  file: [create, edit]")
    .scar('hedge', 'level: block\nonce: turn\nmatch:\n  reply: should work');
  const agent = await startAgent(repo);
  await agent.write('web/a.ts', '1');
  expect((await agent.stop()).verdict).toBe('pass');
  await agent.prompt('Now the server.');
  for (const file of ['api/a.ts', 'api/b.ts']) expect((await agent.write(file, '1')).verdict).toBe('pass');
  expect((await agent.stop('It should work.')).told.match(/^- \w+/gm)).toEqual(['- api', '- hedge']);
  expect(await agent.stop('It should work.')).toMatchObject({ verdict: 'pass', shown: '' });
});
