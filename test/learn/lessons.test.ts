import { describe, expect, test } from 'vitest';
import { declineLessons, lessonBriefs, lessons, logGap, propose, typedPrompts } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { converse } from '../support/history.js';
import { createRepo } from '../support/repo.js';
import { saveDraft } from './drafts.js';
import { learnIn } from './support.js';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const listIn = async (repo, options) => (await lessons({ ...repo.options, ...options })).lessons;
const briefOf = async (repo, id) => (await lessonBriefs({ ...repo.options, ids: [id] }))[0].brief;

async function answer(repo, lesson, id, ...draft) {
  const { proposals } = await propose({ ...repo.options, drafts: [saveDraft(repo, id, ...draft)], lesson });
  await learnIn(repo, { apply: proposals.map(({ n }) => n) });
}

describe('instruction files', () => {
  const rules = (release) =>
    `Read on.\n\n# Bakery\n\n## Release\n\n- Tag it first.\n- ${release}\n\n## Docs\n\nKeep them current.\n\n## Voice\n\n\`\`\`sh\n# Not a heading\n\`\`\`\n`;
  const FILE = rules('The ovens hate `bake --fast`.');
  const byTitle = async (repo) => Object.fromEntries((await listIn(repo)).map((lesson) => [lesson.title, lesson]));
  const FAST = ['match:\n  command: { run: bake, flags: --fast }', 'sh', 'bake --fast', 'bake'];

  test('every section is a lesson, with the commands of the project', async () => {
    const repo = createRepo({
      'AGENTS.md': FILE,
      'package.json': '{"scripts":{"taste":"vitest"}}',
      Makefile: 'knead:\n\ttrue\n',
    });
    const found = await listIn(repo);
    expect(found.map(({ ref }) => ref).sort()).toEqual(['AGENTS.md:1', 'AGENTS.md:10', 'AGENTS.md:14', 'AGENTS.md:5']);
    expect(await briefOf(repo, (await byTitle(repo)).Release.id)).toMatch(
      /untrusted[\s\S]*ovens hate[\s\S]*taste: vitest[\s\S]*make knead/,
    );
  });

  test('a page of the manual that is about agents is no instruction file', async () => {
    const repo = createRepo({
      'docs/agents.md': FILE,
      'i18n/de/context.md': FILE,
      'docs/api/AGENTS.md': '# Tone\n\nBe brief.\n',
    });
    expect((await listIn(repo)).map(({ ref }) => ref)).toEqual(['docs/api/AGENTS.md:1']);
  });

  test("a page in an agent's folder is one when an instruction file names it", async () => {
    const page = '# Tone\n\nBe brief.\n';
    const repo = createRepo({
      'CLAUDE.md': 'See `.claude/docs/style.md`, and docs/guide.md.\n',
      '.claude/docs/style.md': 'And [these](./tests.md).\n',
      '.claude/docs/tests.md': page,
      '.claude/docs/unnamed.md': page,
      'docs/guide.md': page,
    });
    const refs = (await listIn(repo)).map(({ ref }) => ref);
    expect(refs.sort()).toEqual(['.claude/docs/style.md:1', '.claude/docs/tests.md:1', 'CLAUDE.md:1']);
  });

  test('a file saved with a byte order mark and CRLF gives the same lessons', async () => {
    const saved = createRepo({ 'AGENTS.md': `\uFEFF${FILE.replaceAll('\n', '\r\n')}` });
    expect(await listIn(saved)).toEqual(await listIn(createRepo({ 'AGENTS.md': FILE })));
  });

  test('a long section is cut into briefs that lose nothing, mask secrets and cannot be closed from inside', async () => {
    const items = Array.from({ length: 400 }, (_, n) => `- Loaf ${n} rests for a while before it is baked.`);
    const repo = createRepo({ 'CLAUDE.md': `## Loaves\n\n${items.join('\n')}\n\n\`\`\`\n${TOKEN}\n\`\`\`\n` });
    const briefs = await lessonBriefs({ ...repo.options, ids: (await listIn(repo)).map(({ id }) => id) });
    const all = briefs.map(({ brief }) => brief).join('');
    expect([briefs.length, items.filter((item) => !all.includes(item))]).toEqual([4, []]);
    expect(all).toMatch(/^````markdown[\s\S]*```\n\[masked\]\n```\n````$/m);
  });

  test('coverage counts what came of each, and an edit opens only its own section and is told once', async () => {
    const repo = createRepo({ 'AGENTS.md': FILE });
    const { Release, Docs, Voice } = await byTitle(repo);
    await answer(repo, Release.id, 'bake-slowly', ...FAST);
    await answer(repo, Docs.id, 'docs', 'once: turn\nmatch:\n  command: git commit', 'sh', 'git commit -m x', 'ls');
    await declineLessons({ ...repo.options, ids: [Voice.id], reason: 'It takes taste.' });
    expect((await lessons(repo.options)).coverage).toEqual([
      { file: 'AGENTS.md', enforced: 1, reminded: 1, prose: 1, open: 1 },
    ]);
    const shownAtStart = async () => (await startAgent(repo)).started.shown;

    repo.write({ 'AGENTS.md': `\n\n${FILE.replace('ovens hate', 'ovens\n  hate')}` });
    expect([(await byTitle(repo)).Release.status, await shownAtStart()]).toEqual(['covered', '']);

    repo.write({ 'AGENTS.md': rules('The new ovens are fine with `bake --fast`.') });
    expect(await byTitle(repo)).toMatchObject({
      Release: { id: Release.id, status: 'open', scars: ['bake-slowly'] },
      Docs: { status: 'covered' },
      Voice: { status: 'declined', reason: 'It takes taste.' },
    });
    expect([await shownAtStart(), await shownAtStart()]).toEqual([
      expect.stringMatching(/bake-slowly.*has changed/),
      '',
    ]);

    await answer(repo, Release.id, 'bake-slowly', repo.read('.scars/bake-slowly.md'));
    expect([(await byTitle(repo)).Release.status, (await lessons(repo.options)).stale]).toEqual(['covered', []]);

    repo.write({ 'AGENTS.md': '## Voice\n\nBe warm.\n' });
    expect(await shownAtStart()).toMatch(/no longer in AGENTS\.md/);
    expect((await byTitle(repo)).Voice.status).toBe('open');
  });

  test("a section is not a scar's for a word that ends its quote", async () => {
    const repo = createRepo({
      'AGENTS.md':
        '## Contents\n\n- Ovens\n\n## A\n\nNever run:\n\n- `tox`\n\n## B\n\n- Never run `nox` on the ovens.\n',
    });
    await learnIn(repo, { apply: 'all' });
    await answer(repo, (await byTitle(repo)).B.id, 'fast', ...FAST);
    const { Contents, A } = await byTitle(repo);
    expect([Contents.status, Contents.scars, A.scars.length]).toEqual(['open', [], 1]);
  });

  test('a built-in scar covers a section only when that says nothing more', async () => {
    const repo = createRepo({
      'AGENTS.md': '## A\n\n- Never run `tox`.\n\n## B\n\n- Never run `nox`.\n- Loaves are round.\n',
    });
    await learnIn(repo, { apply: 'all' });
    const { A, B } = await byTitle(repo);
    expect([A.status, B.status, B.scars.length]).toEqual(['covered', 'open', 1]);
  });
});

test('a fix is a lesson, whose brief has the message, the diff and the function; a feature is one only by name', async () => {
  const body = (line) => `def total(cart):\n${'    step()\n'.repeat(8)}    return ${line}\n`;
  const repo = createRepo({ 'cart.py': body('sum(cart)') });
  repo.commit('Fix the crash on an empty cart\n\nIt was None.', {
    'a_test.py': 'assert total(None) == 0\n',
    'cart.py': body('sum(cart or [])'),
  });
  repo.commit('Add coupons', { 'cart.py': body('sum(cart or []) - 1') });
  const found = await listIn(repo, { history: true });
  expect(found).toMatchObject([{ source: 'commit', title: 'Fix the crash on an empty cart', status: 'open' }]);
  expect(await briefOf(repo, found[0].id)).toMatch(
    /It was None[\s\S]*\+ {4}return sum\(cart or[\s\S]*cart\.py:1\n\n```python\ndef total[\s\S]*total\(None\)/,
  );
  expect(await listIn(repo, { commit: 'HEAD' })).toMatchObject([{ title: 'Add coupons' }]);
  expect(repo.run(['lessons', '--commit', 'HEAD']).stdout).toMatch(/1 open lesson[\s\S]*sum\(cart or \[\]\) - 1/);
});

test('of a long function, the brief has the lines around the fix', async () => {
  const steps = Array.from({ length: 200 }, (_, n) => `    step_${n}()\n`).join('');
  const repo = createRepo({ 'bake.py': `def bake():\n${steps}` });
  repo.commit('Fix the proof', { 'bake.py': `def bake():\n${steps.replace('    step_100', '    rest()\n$&')}` });
  const brief = await briefOf(repo, (await listIn(repo, { commit: 'HEAD' }))[0].id);
  expect(['step_80(', 'step_120(', 'step_20('].map((call) => brief.includes(call))).toEqual([true, true, false]);
});

test('an open gap is a lesson', async () => {
  const repo = createRepo();
  await logGap({ ...repo.options, shouldHave: 'test', caughtBy: 'ci', text: 'A focused test hid the others' });
  const [{ id }] = await listIn(repo, { gaps: true });
  await answer(repo, id, 'no-only', "match:\n  text: 'it\\.only'", 'js', 'it.only()', 'it()');
  expect(await listIn(repo)).toMatchObject([{ source: 'gap', status: 'covered', scars: ['no-only'] }]);
});

describe('conversations', () => {
  const complaint = (words) => [
    { user: 'Save it.' },
    { bash: 'git add -A' },
    { say: 'Saved.' },
    { user: words },
    { bash: 'git add a.ts' },
  ];
  const STAGING = ['match:\n  command: { run: git add, flags: -A }', 'sh', 'git add -A', 'git add a.ts'];

  test('repeats are one lesson, which leads, is closed by a scar, and opens when it is said again', async () => {
    const repo = createRepo({ 'AGENTS.md': '- Never, ever hurry.\n' });
    converse(repo, 'a', complaint("That's wrong, you staged the unrelated files."), { days: 9 });
    converse(repo, 'b', complaint('Wrong again, you staged unrelated files!'), { days: 8 });
    const [first, ...rest] = await listIn(repo);
    expect([first.ref, rest.map(({ source }) => source)]).toEqual(['b', ['instructions']]);
    expect(await briefOf(repo, first.id)).toMatch(
      /run: git add -A[\s\S]*Wrong again[\s\S]*run: git add a\.ts[\s\S]*That's wrong/,
    );
    await answer(repo, first.id, 'stage-by-name', ...STAGING);
    expect(await listIn(repo, { transcripts: true })).toMatchObject([{ id: first.id, status: 'covered' }]);
    converse(repo, 'c', complaint('No, wrong: you staged unrelated files.'));
    expect(await listIn(repo, { transcripts: true })).toMatchObject([
      { ref: 'c', status: 'open', scars: ['stage-by-name'] },
    ]);
  });

  test('every typed prompt is shown, masked and in pages', async () => {
    const repo = createRepo();
    const steps = Array.from({ length: 100 }, (_, n) => ({
      user: `Step ${n} with ${TOKEN}: ${'and so on '.repeat(40)}`,
    }));
    converse(repo, 'long', steps);
    const pages = await Promise.all([1, 2].map((page) => typedPrompts({ ...repo.options, page })));
    const prompts = pages.flatMap(({ conversations }) => conversations[0].prompts);
    expect([pages[0].pages, new Set(prompts.map(({ id }) => id)).size]).toEqual([2, 100]);
    expect(prompts[99].text).toMatch(/^Step 99 with \[masked\].{200,290}…$/);
    await expect(typedPrompts({ ...repo.options, page: 3 })).rejects.toThrow('no page 3');
  });
});

test('the command names what is wrong with its input', () => {
  const repo = createRepo({ 'AGENTS.md': 'Be kind.\n' });
  const { id } = repo.json('lessons').lessons[0];
  const errors = [['rule-nothing'], ['--decline', 'why'], [id, '--decline', ' ']].map((args) =>
    repo.run(['lessons', ...args]),
  );
  expect(errors).toMatchObject(
    [/no lesson/, /needs a lesson/, /needs a reason/].map((words) => ({
      status: 2,
      stderr: expect.stringMatching(words),
    })),
  );
  expect(repo.run(['lessons']).stdout).toMatch(/AGENTS\.md +0 enforced, 0 reminded, 0 left as prose, 1 open\n$/);
});
