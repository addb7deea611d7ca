import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { audit, label, log, stats } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { converse } from '../support/history.js';
import { repeatFire } from '../support/past-log.js';
import { createRepo, scarFile } from '../support/repo.js';

const HACK = "paths: ['*.txt']\nmatch:\n  text: HACK";
const RESET = 'match:\n  command: make reset';
const KEEP = 'match:\n  removed:\n    text: KEEP';
const remove = (agent) => agent.write('kept.txt', '');
const HOUR_MS = 3_600_000;
const hack = (agent) => agent.write('a.txt', 'HACK\n');
const reset = (agent) => agent.run('make reset');
const latest = async (repo) => (await log(repo.options)).fires[0];

afterEach(() => vi.useRealTimers());

describe('a conversation that was closed in the middle of a turn', () => {
  test.each([
    ['a warning whose code is still there', HACK, hack, {}, 'ignored'],
    ['a warning whose code is gone', HACK, hack, { 'a.txt': 'fine\n' }, 'heeded'],
    ['a warning whose file is gone', HACK, hack, { 'a.txt': null }, 'heeded'],
    ['a warning whose scar is gone', HACK, hack, { '.scars/rule.md': null }, 'unknown'],
    ['a denial whose code never came', `level: block\n${HACK}`, hack, { 'a.txt': 'fine\n' }, 'heeded'],
    ['a denial of a new file that never came', `level: block\n${HACK}`, hack, {}, 'heeded'],
    ['a denial whose code may be older', `level: block\n${HACK}`, hack, { 'a.txt': 'HACK\n' }, 'unknown'],
    ['a question whose code never came', `level: ask\n${HACK}`, hack, {}, 'heeded'],
    ['a warning of a removal that stands', KEEP, remove, {}, 'ignored'],
    ['a warning of a removal that was undone', KEEP, remove, { 'kept.txt': 'KEEP\n' }, 'heeded'],
    ['a denied removal', `level: block\n${KEEP}`, remove, {}, 'heeded'],
    ['a denied removal that came about', `level: block\n${KEEP}`, remove, { 'kept.txt': '' }, 'evaded'],
    ['a warning whose file may be on another branch', KEEP, remove, { 'kept.txt': null }, 'unknown'],
    ['a denied command', `level: block\n${RESET}`, reset, {}, 'heeded'],
    ['a warned command', RESET, reset, {}, 'unknown'],
    ['a shadow fire', `level: shadow\n${HACK}`, hack, {}, 'unknown'],
  ])('%s', async (_, front, act, files, outcome) => {
    const repo = createRepo({ 'kept.txt': 'KEEP\n' }).scar('rule', front);
    await act(await startAgent(repo));
    repo.write(files);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + HOUR_MS });
    const isSettled = outcome !== 'unknown';
    expect(await audit(repo.options)).toMatchObject({ settled: Number(isSettled), unknown: Number(!isSettled) });
    expect([(await latest(repo)).outcome, (await audit(repo.options)).settled]).toEqual([outcome, 0]);
  });

  test("a warned command that is run again, and a package's fire from the root", async () => {
    const repo = createRepo({ 'p/.scars/hack.md': scarFile(HACK) }).scar('rule', RESET);
    const agent = await startAgent(repo);
    await agent.write('p/a.txt', 'HACK\n');
    await reset(agent);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
    await reset(agent);
    vi.setSystemTime(Date.now() + HOUR_MS);
    await audit(repo.options);
    expect((await log(repo.options)).fires.map(({ outcome }) => outcome)).toEqual(['unknown', 'ignored', 'ignored']);
  });

  test('is not judged while it may still go on, nor by a check that has changed', async () => {
    const repo = createRepo().scar('rule', HACK);
    await hack(await startAgent(repo));
    expect((await audit(repo.options)).settled).toBe(0);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + HOUR_MS });
    expect((await audit(repo.scar('rule', `${HACK}ED`).options)).settled).toBe(0);
    expect((await audit(repo.scar('rule', HACK).options)).settled).toBe(1);
  });
});

// The client is a script, started by its first line.
describe.skipIf(process.platform === 'win32')('with a model', () => {
  /** Puts a `claude` on PATH that answers each case with `judge`. `asked` gives every case that it was sent. */
  function withClient(repo, judge) {
    const [folder, record] = ['bin', 'asked.jsonl'].map((name) => path.join(repo.home, name));
    fs.mkdirSync(folder, { recursive: true });
    const script = `#!/usr/bin/env node
const fs = require('node:fs');
const cases = JSON.parse(fs.readFileSync(0, 'utf8'));
fs.appendFileSync(${JSON.stringify(record)}, cases.map((each) => JSON.stringify(each) + '\\n').join(''));
console.log(JSON.stringify({ structured_output: { fires: cases.map((each) => ({ n: each.n, ...(${judge})(each) })) } }));`;
    fs.writeFileSync(path.join(folder, 'claude'), script, { mode: 0o755 });
    repo.env.PATH = [folder, repo.env.PATH].join(path.delimiter);
    return {
      ask: () => audit({ ...repo.options, model: 'claude-code' }),
      asked: () => fs.readFileSync(record, 'utf8').trim().split('\n').map(JSON.parse),
    };
  }

  async function warned(...commands) {
    const repo = createRepo().scar('rule', RESET);
    const agent = await startAgent(repo);
    for (const command of commands) await agent.run(command);
    return repo;
  }

  test("its labels are model-labelled everywhere, and the user's outrank them", async () => {
    const repo = await warned('make reset harmless', 'make reset harmful', 'make reset obscure');
    const { ask, asked } = withClient(repo, ({ matched }) => ({
      mistake: { harmless: 'no', harmful: 'yes', obscure: 'unsure' }[matched.split(' ')[2]],
      outcome: 'heeded',
    }));
    expect(await ask()).toMatchObject({ model_labelled: 2, model_false_alarms: 1, unknown: 1 });
    const { fires } = await log(repo.options);
    // With no transcript the model saw no next step, so its "heeded" is a guess.
    expect(fires.map(({ outcome, labelled_by }) => [outcome, labelled_by])).toEqual([
      ['unknown', undefined],
      ['unknown', 'model'],
      ['false-alarm', 'model'],
    ]);
    expect(repo.run(['log']).stdout).toContain('false-alarm (model-labelled)');
    expect(repo.run(['stats']).stdout).toContain('2 fires model-labelled');
    expect(fs.readFileSync((await ask()).file, 'utf8')).toContain('Model-labelled: 2 fires');
    expect(asked()).toHaveLength(3);

    await label({ ...repo.options, fire: fires[2].event_id, correct: true });
    expect((await stats(repo.options)).totals).toMatchObject({ false_alarms: 0, model_labelled: 1, judged: 2 });
  });

  test('it sees the next steps with secrets masked, and then its outcome counts', async () => {
    const repo = await warned('make reset');
    const fire = await latest(repo);
    await label({ ...repo.options, fire: fire.event_id, correct: true });
    repeatFire(repo, { ...fire, session_id: 'past' }, { times: 1, days: 2 });
    const token = `ghp_${'aB3d'.repeat(9)}`;
    converse(repo, 'past', [
      { say: 'Earlier.', days: 3 },
      { bash: `deploy --token ${token}` },
      { user: 'Thanks.' },
      { say: 'Later.' },
    ]);
    const { ask, asked } = withClient(repo, () => ({ mistake: 'yes', outcome: 'ignored' }));
    await ask();
    expect(asked().map(({ steps }) => steps)).toEqual([['call (ok): deploy --token [masked]', 'user: Thanks.']]);
    expect((await log({ ...repo.options, session: 'past' })).fires).toMatchObject([
      { outcome: 'ignored', labelled_by: 'model' },
    ]);
  });

  test('an answer out of form labels nothing, and a client that fails is named', async () => {
    const repo = await warned('make reset');
    const { ask } = withClient(repo, () => ({ mistake: 'perhaps' }));
    expect(await ask()).toMatchObject({ model_labelled: 0, unknown: 1 });
    withClient(repo, () => process.exit(1));
    expect(repo.run(['audit', '--model', 'claude-code'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('claude failed'),
    });
  });
});
