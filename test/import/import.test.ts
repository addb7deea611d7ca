import { expect, it } from 'vitest';
import { gaps, importScars, listScars, log } from '../../src/index.js';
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
    '.fscars/disabled.txt': '# off\r\nold\r\nmine\r\n',
    '.fscars/logs/opportunities.jsonl': '{}\n',
    '.fscars/scars/old.py': 'scar_id = "old"\n',
    '.fscars/scars/other.py': 'scar_id = "other"\n',
    '.fscars/scars/own.py': 'class B:\n    scar_id: str = "mine"\n',
  });
  const { fires, skipped } = await importScars(repo.options);
  expect(fires).toBe(1);
  expect(skipped.map(({ reason }) => reason.replace(/^.*: /, ''))).toEqual([
    'scars add csv-encoding',
    expect.stringContaining('old is switched off'),
    'scars new other',
    expect.stringContaining('mine is switched off'),
    expect.stringContaining('`scars stats`'),
    '2.',
  ]);
  repo.scar('mine', 'level: warn');
  const again = await importScars(repo.options);
  expect([again.fires, again.skipped.length]).toEqual([0, 6]);
  expect(again.skipped[0].reason).toMatch(/in force here.*scars disable mine$/);
  expect((await log(repo.options)).fires).toMatchObject([
    { scar_id: 'mine', timestamp: `${recent}.000Z`, severity: 'high', action: 'blocked', latency_ms: 0 },
  ]);
});

it.each([
  ['# Lessons\nWhat we know.\n## Prices\nKeep them\nin cents.\n\n## Empty\n', ['Prices: Keep them in cents.']],
  ['## Never round twice\n- It loses cents\n- Round last\n', ['Never round twice: It loses cents. Round last.']],
  [
    '# Locks\n- **Cause:** a race\n- **Fix:** lock first\n# Dates\nUse UTC\n',
    ['Locks: Cause: a race. Fix: lock first.', 'Dates: Use UTC.'],
  ],
  ['# L\n## Locks\n### Problem\nA race.\n### Fix\nLock first.\n', ['Locks: Problem: A race. Fix: Lock first.']],
  ['# L\n## Git\n- Pull first\n- Never rebase main\n', ['Git: Pull first', 'Git: Never rebase main']],
  ['# Lessons\n\nNothing yet.\n## Hard Rules\nThese always hold.\n', []],
])('keeps each lesson whole, and with its heading: %j', async (text, messages) => {
  const repo = createRepo({ '.claude/lessons.md': text.replaceAll('\n', '\r\n') });
  const { scars } = await importScars(repo.options);
  expect(scars.map(({ id }) => repo.read(`.scars/${id}.md`).trim().split('\n').at(-1))).toEqual(messages);
  expect(await importScars(repo.options)).toMatchObject({ scars: [], present: messages.length });
});

it('gives a headed lesson the confidence above it, and does not add one whose items are scars already', async () => {
  const repo = createRepo({ '.claude/lessons.md': '- Lock first\n' });
  await importScars(repo.options);
  repo.write({ '.claude/lessons.md': '## Hard Rules\n### Rows are shared\n- Lock first\n### Dates\nUse UTC.\n' });
  expect(await importScars(repo.options)).toMatchObject({ scars: [{ id: 'dates' }], present: 1 });
  expect(repo.read('.scars/dates.md')).toContain('confidence: hard-rule');
});

it("makes a personal scar of the user's own hookify rule, once", async () => {
  const repo = createRepo();
  repo.write({ [`${repo.home}/.claude/hookify.no-sudo.local.md`]: RULE });
  expect((await importScars(repo.options)).scars).toMatchObject([{ from: '~/.claude/hookify.no-sudo.local.md' }]);
  expect((await listScars(repo.options)).scars).toMatchObject([{ id: 'no-sudo', origin: 'personal' }]);
  expect(await importScars(repo.options)).toMatchObject({ scars: [], present: 1, skipped: [] });
});

it('counts a gap of the tooling that no stage caught, and no other without a stage', async () => {
  const entries = ['tooling → —: a', 'Tooling -> -: b', 'tooling → n/a: c', 'tooling → — d', 'test → —: e'];
  const repo = createRepo({ '.claude/workflow-gaps.md': entries.map((each) => `- [2026-05-02] ${each}\n`).join('') });
  expect(repo.run(['gap', 'tooling', '-', 'the formatter hung']).status).toBe(0);
  expect(await gaps(repo.options)).toMatchObject({ unresolved: 5, problems: [{ line: 6 }] });
});

it('takes the words of fscars, or names its own', () => {
  const repo = createRepo().scar('no-hack', 'match:\n  text: HACK');
  const elsewhere = (...args) => createRepo().run([...args, '--project', repo.root]);
  const { stdout } = elsewhere('stats', '--period', '7d', '--format', 'json');
  expect(JSON.parse(stdout)).toMatchObject({ window_days: 7, scars: [{ id: 'no-hack' }] });
  expect(repo.read(elsewhere('dashboard', '--format', 'md', '--period', '7d').stdout.trim())).toMatch(
    /^# Scars over the last 7 days/,
  );
  expect(elsewhere('dashboard', '--period', '7d')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--format markdown'),
  });
  expect(elsewhere('validate').stderr).toContain('scars audit');
  expect(repo.run(['list', '-p', 'nowhere']).stderr).toContain('not a folder');
});
