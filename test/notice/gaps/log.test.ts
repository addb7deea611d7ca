import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { gaps, logGap } from '../../../src/index.js';
import { parseGapLog } from '../../../src/notice/gaps/log.js';
import { startAgent } from '../../support/agent.js';
import { createRepo } from '../../support/repo.js';

const LOG = '.scars/gaps.md';
const today = new Date().toISOString().slice(0, 10);
const add = (repo, text, shouldHave = 'lint', caughtBy = 'ci') =>
  logGap({ ...repo.options, shouldHave, caughtBy, text });
const entries = (count) => Array.from({ length: count }, (_, n) => `- [2026-04-01] lint → ci: slip ${n}\n`).join('');

describe('logging a gap', () => {
  it('starts a log, and keeps new entries above Resolved', async () => {
    const repo = createRepo();
    await add(repo, 'first');
    expect(await add(repo, 'second', 'Review', 'human_review')).toMatchObject({ unresolved: 2, file: LOG });
    expect(repo.read(LOG)).toContain(
      `\n\n- [${today}] lint → ci: first\n- [${today}] review → human-review: second\n\n## Resolved\n`,
    );
  });

  it('changes nothing else in an inherited log, its encoding included', async () => {
    const lines = ['Misses', '======', '', '* [2026-04-01] test -> ci: a long', '  entry', '', '<!-- mine -->', ''];
    const encode = (all) => Buffer.from(`\uFEFF${all.join('\r\n')}`, 'utf16le');
    const repo = createRepo({ '.claude/workflow-gaps.md': encode(lines) });
    await add(repo, 'new');
    const expected = encode(lines.toSpliced(5, 0, `- [${today}] lint → ci: new`));
    expect(fs.readFileSync(repo.path('.claude/workflow-gaps.md'))).toEqual(expected);
    expect(repo.has(LOG)).toBe(false);
  });

  it('keeps text as one entry, with secrets masked', async () => {
    const repo = createRepo();
    await add(repo, `left <!-- a --> in\n## Resolved\n- ghp_${'a1'.repeat(18)}`);
    const { clusters } = await gaps(repo.options);
    expect(clusters.flatMap((each) => each.gaps.map((gap) => gap.text))).toEqual([
      'left <!-- a --> in ## Resolved - [masked]',
    ]);
  });

  it('loses nothing to parallel writers', async () => {
    const repo = createRepo();
    await Promise.all([1, 2, 3, 4].map((n) => repo.start(['gap', 'test', 'ci', 'slip', `${n}`])));
    expect((await gaps(repo.options)).unresolved).toBe(4);
  });

  it('refuses what it cannot record, and writes nothing', async () => {
    const repo = createRepo({ [LOG]: '<!-- never closed\n' });
    await expect(add(repo, 'x', 'lnit')).rejects.toMatchObject({ advice: 'Did you mean "lint"?' });
    await expect(add(repo, ' ')).rejects.toThrow('no text');
    await expect(add(repo, 'x')).rejects.toThrow('never closed');
    expect(repo.read(LOG)).toBe('<!-- never closed\n');
  });

  it('does not follow a link out of the project', async () => {
    const repo = createRepo({ '.scars/README.md': '' });
    fs.writeFileSync(`${repo.home}/other.md`, entries(1));
    fs.symlinkSync(`${repo.home}/other.md`, repo.path(LOG));
    await expect(gaps(repo.options)).rejects.toThrow('leads out');
    await expect(add(repo, 'x')).rejects.toThrow('leads out');
  });
});

describe('reading the log', () => {
  it.each([
    '+ [2026-04-01] TEST => Bot Review: it broke',
    '1. [2026/04/01] `tests` --> `bot_review`: it broke',
    '\x1b[31m- [2026-04-01] test → bot-review: it broke\x1b[0m',
    '• 2026-04-01 test→bot-review: it broke',
    '- [ ] [1 April 2026] **test → bot-review:** it broke',
    '- **[2026-04-01]** test ? bot-review — it\nbroke',
    '-\t[2026-04-01]\u00a0test â†’ bot–review: it broke <!-- aside -->',
  ])('takes %j', (line) => {
    expect(parseGapLog(`# Gaps\n\n${line}\n`, LOG)).toMatchObject({
      open: [{ date: '2026-04-01', should_have: 'test', caught_by: 'bot-review', text: 'it broke' }],
      problems: [],
    });
  });

  it.each([
    ['### RESOLVED:\n@', 0],
    ['Resolved\n---\n@', 0],
    ['## Resolved\n### March\n@', 0],
    ['**Resolved**\n@', 0],
    ['```\n@```\n', 0],
    ['<!--\n@-->\n', 0],
    ['## Unresolved\n@', 1],
    ['## Resolved\n## April\n@', 1],
    ['- a remark on `<!--`: none\n@', 1],
  ])('counts an entry at %j as %i open', (layout, open) => {
    expect(parseGapLog(layout.replace('@', entries(1)), LOG).open).toHaveLength(open);
  });

  it('names the entries that it cannot read', () => {
    const text = '- [2026-04-01] qa → ci: a\n- [2026-04-01] just words\n- [03/04/2026] lint → ci: b\n- a remark\n';
    const { open, problems } = parseGapLog(text, LOG);
    expect(open).toMatchObject([{ date: null, text: 'b' }]);
    expect(problems.map(({ line, message }) => [line, message])).toEqual([
      [1, expect.stringContaining('"qa" is no stage')],
      [2, expect.stringContaining('not counted')],
      [3, expect.stringContaining('"03/04/2026" is unclear')],
    ]);
  });

  it('reads any text, and places each gap within it', () => {
    const part = fc.constantFrom('- ', '\n', '  ', '<!--', '-->', '```', '## Resolved', '[', ']', entries(1), '→', ':');
    const texts = fc.array(fc.oneof(part, fc.string())).map((parts) => parts.join(''));
    const holds = (text) => parseGapLog(text, LOG).open.every((gap) => gap.endLine <= text.split('\n').length);
    fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 500 });
  });
});

it('speaks at the start from five open gaps, and not at four or after a compaction', async () => {
  const repo = createRepo({ [LOG]: `${entries(4)}## Resolved\n${entries(3)}` });
  expect((await startAgent(repo)).started).toEqual({ verdict: 'pass', told: '', shown: '' });
  await add(repo, 'the fifth');
  const agent = await startAgent(repo);
  expect(agent.started.shown).toBe('[scars] 5 gaps are open. `scars gaps` proposes fixes.');
  expect((await agent.send('SessionStart', { source: 'compact' })).shown).toBe('');
});
