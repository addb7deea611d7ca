import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { demo, stats } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

test('the lesson from Order catches Invoice, spares AuditRow, and is measured and promoted', async () => {
  const { env } = createRepo();
  const { notice, learn, prove, enforce, measure, promote, kept } = await demo({ env, keep: true });
  const { id } = learn.proposals.find(({ source }) => source === 'commit');

  expect(notice.patterns).toContainEqual(expect.objectContaining({ kind: 'correction', sessions: 2 }));
  expect(prove.test).toMatchObject({ passed: true, problems: [] });
  // Eight commits, and an edit in each of the two conversations.
  expect(prove.rewind.scars.find((scar) => scar.id === id).fired).toBe(10);
  expect(
    enforce.map(({ verdict, code }) => `${verdict} ${code.replace(/\.objects.*\)\.|\(status.*/g, ' ').trim()}`),
  ).toEqual([
    'denied Invoice update',
    'allowed Invoice save_each',
    'allowed AuditRow update',
    'denied pip install arrow',
  ]);
  expect(enforce[0].told).toContain('billing/signals.py:8 will not run for Invoice');
  expect(measure).toMatchObject({
    totals: { fires: 5, heeded: 4, evaded: 1 },
    recurrence: { enforced: { before: { count: 8 }, after: { count: 0 }, verdict: 'fewer' } },
    bad_lines: 0,
    problems: [],
  });
  expect(promote).toMatchObject([{ scar: id, to: 'hard-rule', applied: false }]);

  expect((await stats({ env, cwd: kept.repository })).totals).toEqual(measure.totals);
  expect(fs.readFileSync(kept.dashboard, 'utf8')).toContain('Yes, fewer.');
});

test("it fits 80 columns, and neither heeds nor touches anything of the user's", () => {
  const repo = createRepo().scar('stop-all', 'level: block\nmatch:\n  file: create');
  fs.writeFileSync(path.join(repo.home, '.gitconfig'), '[commit]\ngpgsign = true\n[gpg]\nprogram = false\n');
  const base = path.dirname(repo.root);
  const everything = () =>
    fs.readdirSync(base, { recursive: true }).map((name) => [name, fs.statSync(path.join(base, name)).mtimeMs]);
  const before = everything();

  const env = { GIT_DIR: repo.path('.git'), SCARS: 'off', CLAUDE_CONFIG_DIR: repo.home };
  const { status, stdout, stderr } = repo.run(['demo'], { env });

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout.match(/(?<=^\d )[A-Z]\w+/gm)).toEqual(['Notice', 'Learn', 'Prove', 'Enforce', 'Measure', 'Promote']);
  expect(stdout).toMatch(/denied +Invoice/);
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect(everything()).toEqual(before);
});
