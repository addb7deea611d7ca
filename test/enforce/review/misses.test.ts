import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, listScars, loadReviewScars, recordMiss, review, testScars } from '../../../src/index.js';
import { compileMisses } from '../../../src/scar/misses.js';
import { startAgent } from '../../support/agent.js';
import { createRepo } from '../../support/repo.js';

const MISS = { whatMissed: 'Verify certificates', pattern: '(?P<flag>verify)\\s*=\\s*false' };
const line = (fields) => `${JSON.stringify({ id: 'rscar_1', what_missed: 'Verify certificates', ...fields })}\n`;

test('without a list of misses, a scar file is written, proven by its example', async () => {
  const repo = createRepo();
  const { file } = await recordMiss({ ...repo.options, ...MISS, example: 'get(url, verify=False)' });
  await recordMiss({ ...repo.options, ...MISS, pattern: '(?s)begin.never' });
  expect([file, repo.has('review_scars.jsonl')]).toEqual(['.scars/verify-certificates.md', false]);
  const tested = await testScars(repo.options);
  expect([tested.passed, ...tested.scars.map(({ status }) => status)]).toEqual([true, 'proven', 'unproven']);
  expect((await check(repo.write({ 'a.py': 'get(verify = False)\n' }).options)).failed).toBe(true);
  expect((await check(repo.write({ 'a.py': 'get(verify=True)\n' }).options)).failed).toBe(false);
});

test('a list that exists is appended to, and keeps its line endings', async () => {
  const first = line({ pattern: 'a' }).replace('\n', '\r\n');
  const repo = createRepo({ 'review_scars.jsonl': first });
  await Promise.all([1, 2, 3].map(() => recordMiss({ ...repo.options, ...MISS, severity: 'high' })));
  const misses = await loadReviewScars(repo.options);
  expect(new Set(misses.map(({ id }) => id)).size).toBe(4);
  expect(misses[3]).toMatchObject({
    id: expect.stringMatching(/^rscar_\d+$/),
    pattern: MISS.pattern,
    severity: 'high',
  });
  expect(repo.read('review_scars.jsonl').split('\r\n')).toHaveLength(5);
});

test.each([
  [{ pattern: '(' }, 'not a valid regex'],
  [{ pattern: 'a*' }, 'matches empty text'],
  [{ example: 'verify=True' }, 'does not match the example'],
  [{ whatMissed: ' ' }, 'description is empty'],
  [{ scarFile: 'app.py' }, 'something other than recorded misses'],
])('%j is refused', async (fields, words) => {
  const repo = createRepo({ 'app.py': 'run()\n' });
  await expect(recordMiss({ ...repo.options, ...MISS, ...fields })).rejects.toThrow(words);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('--scar-file works before or after the command, and must exist to be read', () => {
  const repo = createRepo();
  const recorded = repo.run([
    '--scar-file',
    'ci/misses.jsonl',
    'record-miss',
    '--what-missed',
    'No hacks',
    '--pattern',
    'hack',
  ]);
  expect(recorded.stdout).toMatch(/^SCAR RECORDED: rscar_\d+/);
  expect(repo.run(['--scar-file=ci/misses.jsonl', 'list-scars']).stdout).toContain('No hacks');
  repo.write({ 'a.txt': 'HACK\n' });
  expect(repo.run(['review', 'a.txt', '--scar-file', 'ci/misses.jsonl']).status).toBe(1);
  expect(repo.run(['review', 'a.txt']).status).toBe(0);
  expect(repo.run(['review', 'a.txt', '--scar-file', 'ci/mises.jsonl']).status).toBe(2);
});

test('the hook enforces the list, and asks before the agent weakens it', async () => {
  const kept = line({ pattern: 'verify=false' });
  const agent = await startAgent(createRepo({ 'review_scars.jsonl': kept }));
  expect((await agent.write('a.py', 'get(verify=False)\n')).verdict).toBe('deny');
  expect((await agent.write('a.py', 'get(verify=True)\n')).verdict).toBe('pass');
  expect((await agent.write('review_scars.jsonl', line({ pattern: 'never' }))).verdict).toBe('ask');
  expect((await agent.run('rm review_scars.jsonl')).verdict).toBe('ask');
  expect((await agent.write('review_scars.jsonl', kept + line({ id: 'rscar_2', pattern: 'b0' }))).verdict).toBe('pass');
});

test('a miss without a usable pattern only warns, when its words are added together', async () => {
  const miss = { what_missed: 'Missed the unvalidated redirect target', pattern: '(', severity: 'critical' };
  const repo = createRepo({ 'review_scars.jsonl': line(miss), 'old.py': 'redirect(target)\n' }).write({
    'old.py': 'import os\nredirect(target)\n',
    'new.py': 'import os\ntarget = ask()\nredirect(where)\n',
    'apart.py': `target = 1\n${'\n'.repeat(20)}redirect(home)\n`,
  });
  const { findings, failed, problems } = await review(repo.options);
  expect(findings).toMatchObject([{ path: 'new.py', line: 2, level: 'warn' }]);
  expect([failed, problems[0].message]).toEqual([false, expect.stringContaining('not a valid regex')]);
});

test('a damaged line is named, and the others load, twins included', async () => {
  const text = `\uFEFF${line({ pattern: 'a' })}{"id": \n\n[]\n${line({ pattern: 'b', severity: 'HIGH' })}`;
  const { scars, problems } = await listScars(
    createRepo({ 'review_scars.jsonl': Buffer.from(text, 'utf16le') }).options,
  );
  expect(scars.map(({ id, severity }) => `${id} ${severity}`)).toEqual(['rscar_1 warning', 'rscar_1-5 high']);
  expect(problems.map((problem) => problem.line)).toEqual([2, 4]);
});

test('every line of any kind gives at most one scar, and no crash', () => {
  const field = fc.oneof(fc.string(), fc.jsonValue());
  const record = fc.record({ id: field, what_missed: field, pattern: field, severity: field, created_at: field });
  const lines = fc.array(fc.oneof(fc.string(), fc.json(), record.map(JSON.stringify)));
  fc.assert(
    fc.property(lines, (all) => compileMisses(all.join('\n'), '/a.jsonl').scars.length <= all.length),
    { seed: 1 },
  );
});
