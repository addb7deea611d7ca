import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { label, log, stats } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { pastCalls, repeatFire } from '../support/past-log.js';
import { createRepo, scarFile } from '../support/repo.js';

const HACK = "paths: ['*.txt']\nmatch:\n  text: HACK";

afterEach(() => vi.useRealTimers());

async function withOneFire(text = 'HACK') {
  const repo = createRepo().scar('rule', `severity: high\n${HACK.replace('HACK', 'HACK.*')}`);
  await (await startAgent(repo)).write('a.txt', text);
  return [repo, (await log(repo.options)).fires[0]];
}

test('counts go by window, host and severity, and torn lines are counted', async () => {
  const [repo, fire] = await withOneFire();
  repeatFire(repo, { ...fire, host: 'codex' }, { times: 3, days: 20, outcome: 'ignored' });
  pastCalls(repo, [], { times: 196, ms: 5 });
  fs.appendFileSync(repo.path('.git/scars/fires.jsonl'), '{"level":"info"}\n[1,2]\n{"schema_version":1,"event_');
  const all = await stats(repo.options);
  expect(all).toMatchObject({
    totals: { fires: 4, ignored: 3, weighted_fires: 16 },
    bad_lines: 3,
    latency_ms: { p50: 5 },
  });
  expect(all.scars[0].by_host.map(({ name, fires }) => [name, fires])).toEqual([
    ['claude-code', 1],
    ['codex', 3],
  ]);
  expect((await stats({ ...repo.options, days: 7 })).totals.fires).toBe(1);
});

test('recurrence compares the time before a scar with the time after, and says when it cannot', async () => {
  const repo = createRepo();
  const files = (prefix, count, text) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}.txt`, text]));
  repo.commit('Before', { ...files('bad', 15, 'HACK'), ...files('fine', 15, 'a') }, { days: 30 });
  repo.commit(
    'Add scars',
    { '.scars/rule.md': scarFile(HACK), '.scars/rare.md': scarFile(`level: shadow\n${HACK.replace('*', 'bad1')}`) },
    { days: 20 },
  );
  repo.commit('After', files('later', 40, 'b'), { days: 10 });
  const { scars, recurrence } = await stats(repo.options);
  expect(scars[1].recurrence).toMatchObject({
    before: { count: 15, of: 30, rate: 0.5 },
    after: { count: 0, of: 40 },
    verdict: 'fewer',
  });
  expect(scars[1].recurrence.before.interval.map((end) => end.toFixed(2))).toEqual(['0.33', '0.67']);
  expect(recurrence.control).toMatchObject({ before: { count: 1, of: 1, rate: null }, verdict: 'too-little-data' });
});

test("a violation in the user's own commit is a miss, unless it fired first", async () => {
  const repo = createRepo({ '.scars/rule.md': scarFile(HACK) });
  await (await startAgent(repo)).write('warned.txt', 'HACK');
  const commit = repo.commit('Work', { 'missed.txt': 'HACK' });
  repo.write({ 'theirs.txt': 'HACK' }).git('add', '-A');
  repo.git('commit', '-q', '-m', 'Theirs', '--author', 'other <other@example.com>');
  const [{ misses, recall }] = (await stats(repo.options)).scars;
  expect([misses, recall]).toMatchObject([
    [{ kind: 'commit', ref: commit.slice(0, 10), path: 'missed.txt' }],
    { count: 1, of: 2, rate: null },
  ]);
});

test('the log is bounded, and keeps its totals, outcomes and labels', async () => {
  const [repo, fire] = await withOneFire(`HACK ${'x'.repeat(290)}`);
  const sizeOfLog = () =>
    fs
      .readdirSync(repo.path('.git/scars'))
      .reduce((sum, name) => sum + fs.statSync(repo.path(`.git/scars/${name}`)).size, 0);
  await label({ ...repo.options, fire: fire.event_id, correct: false });
  vi.useFakeTimers({ toFake: ['Date'] });
  for (let round = 0; round < 14; round++) {
    repeatFire(repo, fire, { times: 3200, outcome: 'heeded' });
    pastCalls(repo, ['rule'], { times: 8000 });
    vi.advanceTimersByTime(3_600_000);
    await (await startAgent(repo)).stop();
  }
  expect(sizeOfLog()).toBeLessThan(23 * 2 ** 20);
  expect((await log(repo.options)).fires.length).toBeLessThan(30_000);
  expect((await stats({ ...repo.options, replay: false })).totals).toMatchObject({
    fires: 44_801,
    heeded: 44_800,
    false_alarms: 1,
    opportunities: 112_001,
  });
});

test('an empty log says what to do, and logged text stays text', async () => {
  expect(createRepo().scar('rule', HACK).run(['stats']).stdout).toContain('scars doctor');
  const [repo, fire] = await withOneFire('HACK \x1b[2J<b>');
  repeatFire(repo, { ...fire, model: '|<img src=x>\x1b[31m' }, { times: 1 });
  expect(repo.run(['log']).stdout + repo.run(['stats']).stdout).not.toContain('\x1b');
  expect(repo.run(['stats', '--format', 'markdown']).stdout).toContain('| \\|\\<img src=x\\> |');
});
