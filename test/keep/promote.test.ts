import { describe, expect, test } from 'vitest';
import { label, listScars, log, promote } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { pastCalls, repeatFire } from '../support/past-log.js';
import { createRepo, scarFile } from '../support/repo.js';

const SUDO = 'match:\n  command: sudo';
const PROVEN = 'Ask instead.\n\n## Bad\n```sh\nsudo ls\n```';
const HACK = "paths: ['*.txt']\nmatch:\n  text: HACK";
const movesIn = async (repo) =>
  (await promote(repo.options)).moves.map(({ scar, from, to }) => `${scar}: ${from} > ${to}`);

async function fired(front, body = PROVEN) {
  const repo = createRepo().scar('rule', front, body);
  await (await startAgent(repo)).run('sudo ls');
  const [fire] = (await log(repo.options)).fires;
  const add = async (times, outcome, days) => {
    const ids = repeatFire(repo, fire, { times, days, outcome: outcome === 'false' ? undefined : outcome });
    if (outcome === 'false') for (const id of ids) await label({ ...repo.options, fire: id, correct: false });
  };
  return { repo, add };
}

describe('levels', () => {
  test.each([
    [50, 0, PROVEN, ['rule: warn > block']],
    [49, 1, PROVEN, ['rule: warn > block']],
    [49, 0, PROVEN, []],
    [60, 2, PROVEN, []],
    [50, 0, 'It has no examples.', []],
  ])('%i heeded and %i false', async (heeded, wrong, body, moves) => {
    const { repo, add } = await fired(SUDO, body);
    await add(heeded, 'heeded');
    await add(wrong, 'false');
    expect(await movesIn(repo)).toEqual(moves);
  });

  test('three false alarms above a tenth step down, once, and keep the file as it was', async () => {
    const { repo, add } = await fired(`level: block # ours\n${SUDO}`);
    const text = repo.read('.scars/rule.md');
    await add(2, 'false');
    expect(await movesIn(repo)).toEqual([]);
    await add(1, 'false');
    expect([await movesIn(repo), repo.read('.scars/rule.md')]).toEqual([['rule: block > warn'], text]);
    await promote({ ...repo.options, apply: [1] });
    expect([await movesIn(repo), repo.read('.scars/rule.md')]).toEqual([[], text.replace('block', 'warn')]);
  });

  test.each([
    ['warn', 46, ['rule: warn > shadow']],
    ['warn', 40, []],
    ['block', 400, []],
  ])('a %s scar silent for %i days', async (level, days, moves) => {
    const repo = createRepo().scar('rule', `level: ${level}\n${SUDO}`);
    for (const ago of [days, 0]) pastCalls(repo, ['rule'], { days: ago });
    expect(await movesIn(repo)).toEqual(moves);
  });

  test('a hard rule blocks sooner, unless its replay fires on code that was kept', async () => {
    const repo = createRepo({ 'a.txt': 'HACK' }).scar(
      'rule',
      `confidence: hard-rule\n${HACK}`,
      'Explain.\n\n## Bad\n```txt\nHACK\n```',
    );
    expect(await movesIn(repo)).toEqual([]);
    repo.commit('Mend', { 'a.txt': 'fine' });
    expect(await movesIn(repo)).toEqual(['rule: warn > block']);
  });
});

test('confidence follows the evidence, and falls when the code disagrees', async () => {
  const allow = 'HACK # scars-allow: disputed we need it\n';
  const repo = createRepo({ 'a.txt': allow.repeat(3) })
    .scar('once', "evidence: [{ source: pr, ref: '#1' }, { source: pr, ref: '#1' }]", 'One.')
    .scar('twice', "evidence: [{ source: pr, ref: '#1' }, { source: pr, ref: '#2' }]", 'Two.')
    .scar('reverted', 'evidence: [{ source: commit, quote: Revert "Cache totals" }]', 'Three.')
    .scar('shipped', 'evidence: [{ source: gap, ref: test → production }]', 'Four.')
    .scar('reviewed', 'evidence: [{ source: gap, ref: test → review }]', 'Five.')
    .scar('disputed', `confidence: proven\n${HACK}`);
  expect(await movesIn(repo)).toEqual([
    'disputed: proven > observation',
    'reverted: observation > hard-rule',
    'shipped: observation > hard-rule',
    'twice: observation > proven',
  ]);
});

test('a duplicate is merged into the scar that covers it, and its file is kept', async () => {
  const repo = createRepo()
    .scar('narrow', `${HACK}\nevidence: [{ ref: '#9' }]`)
    .scar('wide', 'level: block\nmatch:\n  text: HACK')
    .scar('other', 'match:\n  text: KLUDGE');
  expect((await promote({ ...repo.options, apply: 'all' })).moves).toMatchObject([
    { scar: 'narrow', to: 'merged', into: 'wide', applied: true },
  ]);
  expect((await listScars(repo.options)).scars.map(({ id }) => id)).toEqual(['other', 'wide']);
  expect([repo.read('.scars/wide.md').includes('#9'), repo.has('.scars/.retired/narrow.md')]).toEqual([true, true]);
});

test('a scar is retired when what it is about is gone, and not before it was ever there', async () => {
  const code = (pattern) => `language: python\nmatch:\n  code: ${pattern}`;
  const rule = (quote) =>
    `match:\n  command: make ${quote.length}\nevidence: [{ source: instructions, ref: 'AGENTS.md:1', quote: ${quote} }]`;
  const repo = createRepo({
    'old/a.py': 'def send_fax(to):\n    yaml.unsafe_load(to)\n',
    'AGENTS.md': '- Never **deploy**.\n- No faxes.\n',
    'ruff.toml': 'select = ["E", "T20"]\nignore = ["E722"]\n',
  });
  repo.commit('Drop faxes', { old: null, 'AGENTS.md': '# Rules\n\n- Never **deploy**.\n' });
  repo
    .scar('a-paths', 'paths: old/**', 'One.')
    .scar('b-code', code('send_fax($A)'))
    .scar('c-instruction', rule('No faxes.'))
    .scar('d-linted', code('print($$$)'));
  repo
    .scar('future', 'paths: next/**', 'Two.')
    .scar('no-return', 'paths: old/**\nmatch:\n  file: create')
    .scar('library', code('yaml.unsafe_load($A)'));
  repo.scar('written', rule('Never deploy.')).scar('unlinted', code("'except: pass'"));
  expect(await movesIn(repo)).toEqual(
    ['a-paths', 'b-code', 'c-instruction', 'd-linted'].map((id) => `${id}: warn > retired`),
  );
});

test('a number means the move that was shown', async () => {
  const twice = "evidence: [{ ref: 'a' }, { ref: 'b' }]";
  const repo = createRepo().scar('m', twice, 'One.').scar('z', twice, 'Two.');
  await promote(repo.options);
  repo.scar('a', twice, 'Three.');
  for (const n of [1, 2]) await promote({ ...repo.options, apply: [n] });
  await expect(promote({ ...repo.options, apply: [1] })).rejects.toThrow(/applied already/);
  expect(await movesIn(repo)).toEqual(['a: observation > proven']);
});

test('an agent starts with one line after 30 days without an audit', async () => {
  const shown = async (repo) => (await startAgent(repo)).started.shown;
  const old = createRepo({ '.scars/rule.md': scarFile(SUDO) });
  expect([await shown(old), await shown(createRepo().scar('rule', SUDO)), await shown(createRepo())]).toEqual([
    expect.stringMatching(/^[^\n]*90 days[^\n]*promote[^\n]*$/),
    '',
    '',
  ]);
  await promote(old.options);
  expect(await shown(old)).toBe('');
});

describe('reminders', () => {
  test.each([
    [10, 0, ['rule: block > retired']],
    [9, 0, []],
    [30, 1, []],
  ])('that changed nothing %i times and something %i times', async (ignored, heeded, moves) => {
    const { repo, add } = await fired(`level: block\nonce: turn\n${SUDO}`);
    await add(ignored, 'ignored');
    await add(heeded, 'heeded');
    expect(await movesIn(repo)).toEqual(moves);
  });
});

describe('the next move', () => {
  test.each([
    ['level: warn', PROVEN, 0, { to: 'block', count: 12, of: 50, needs: '12 of 50 judged fires' }],
    ['level: warn', PROVEN, 2, { to: 'block', count: 14, of: 100 }],
    ['level: warn', 'No examples.', 0, { needs: expect.stringContaining('examples') }],
    ['level: block', PROVEN, 1, { to: 'warn', count: 1, of: 3 }],
    ['level: block\nonce: turn', PROVEN, 0, { to: null, count: 12 }],
  ])('at %s', async (front, body, wrong, next) => {
    const { repo, add } = await fired(`${front}\n${SUDO}`, body);
    await add(12, 'heeded');
    await add(wrong, 'false');
    expect((await promote(repo.options)).next).toMatchObject([{ scar: 'rule', ...next }]);
  });
});
