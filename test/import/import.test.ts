import { expect, it } from 'vitest';
import { importScars, listScars, log } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

const CALIBRATION = `# Review Calibration

## Performance
- Page through exports. A whole table does not
  fit in memory — learned from PR #8, 2026-02-03
<!--
- only a sample
-->
`;
const LESSONS =
  '# Lessons\n## Hard Rules\n> Always.\n- Lock the row first (PR #9)\n## Proven Patterns\n- Копируй users.py\n';
const RULE = '---\nname: no-sudo\nevent: bash\npattern: sudo\n---\nAsk first.\n';
const SOURCES = {
  '.claude/review-calibration.md': CALIBRATION,
  '.claude/lessons.md': LESSONS,
  '.claude/hookify.no-sudo.local.md': RULE,
};
const withoutMark = (text) => text.replace(/#\w{14}/, '');

it('makes notes with their category, confidence and origin', async () => {
  const repo = createRepo(SOURCES);
  await importScars(repo.options);
  expect(withoutMark(repo.read('.scars/page-through-exports.md'))).toBe(`---
category: performance
evidence:
  - {date: 2026-02-03, source: pr, ref: '#8'}
imported: .claude/review-calibration.md
---
# Page through exports

Page through exports. A whole table does not fit in memory
`);
  const { scars } = await listScars(repo.options);
  expect(Object.fromEntries(scars.map(({ title, confidence }) => [title, confidence]))).toMatchObject({
    'Lock the row first (PR #9)': 'hard-rule',
    'Копируй users.py': 'proven',
  });
  expect(scars).toHaveLength(4);
  expect(repo.git('status', '--porcelain', '.claude')).toBe('');
});

it('adds nothing twice, after scars were renamed, edited or broken and the sources saved otherwise', async () => {
  const repo = createRepo(SOURCES);
  await importScars(repo.options);
  const resaved = CALIBRATION.replace('not\n ', 'not').replace(/^- /m, '* ').replace('— learned', '- Learned');
  repo.write({
    '.scars/no-sudo.md': null,
    '.scars/shell/root.md': repo.read('.scars/no-sudo.md').replace('level: warn', 'level: loud'),
    '.scars/page-through-exports.md': repo.read('.scars/page-through-exports.md').replaceAll('exports', 'reports'),
    '.claude/review-calibration.md': Buffer.from(`\uFEFF${resaved.replaceAll('\n', '\r\n')}`, 'utf16le'),
    '.claude/lessons.md': `${LESSONS.normalize('NFD')}- A new one\n`,
    '.claude/hookify.no-sudo.local.md': RULE.replaceAll('\n', '\r'),
  });
  expect(await importScars(repo.options)).toMatchObject({ scars: [{ id: 'a-new-one' }], present: 4, skipped: [] });

  repo.write({ '.claude/hookify.no-sudo.local.md': RULE.replace('pattern: sudo', 'pattern: doas') });
  expect(await importScars(repo.options)).toMatchObject({
    scars: [],
    skipped: [{ reason: expect.stringContaining('changed since') }],
  });
});

it('writes nothing without consent', () => {
  const repo = createRepo(SOURCES);
  expect(repo.run(['import'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/would add no-sudo[\s\S]*--yes/),
  });
  expect(repo.json('import', '--dry-run').scars).toHaveLength(4);
  expect(repo.has('.scars')).toBe(false);
});

it('adds the fires of fscars once, and names its Python scars until they are ported', async () => {
  const fire = (id, timestamp) =>
    JSON.stringify({
      event_id: id,
      timestamp,
      scar_id: 'mine',
      severity: 'block',
      action: 'blocked',
      latency_ms: null,
    });
  const recent = new Date(Date.now() - 60_000).toISOString().replace(/\.\d+Z/, '');
  const repo = createRepo({
    '.fscars/logs/fires.jsonl': `${fire('a', `${recent}+00:00`)}\r\n{"torn\n${fire('b', 'never')}\n`,
    '.fscars/scars/_template.py': 'scar_id = "template"\n',
    '.fscars/scars/csv.py': 'class A:\n    scar_id = "csv-encoding"\n',
    '.fscars/scars/own.py': 'class B:\n    scar_id: str = "mine"\n',
  });
  const { fires, skipped } = await importScars(repo.options);
  expect(fires).toBe(1);
  expect(skipped.map(({ reason }) => reason.replace(/^.*: /, ''))).toEqual([
    'scars add csv-encoding',
    'scars new mine',
    '2.',
  ]);
  repo.scar('mine', 'level: warn');
  expect(await importScars(repo.options)).toMatchObject({ fires: 0, skipped: { length: 2 } });
  expect((await log(repo.options)).fires).toMatchObject([
    { scar_id: 'mine', timestamp: `${recent}.000Z`, severity: 'high', action: 'blocked', latency_ms: 0 },
  ]);
});
