import { describe, expect, it } from 'vitest';
import { gaps, listScars, testScars } from '../../../src/index.js';
import { startAgent } from '../../support/agent.js';
import { createRepo } from '../../support/repo.js';

const LOG = '.scars/gaps.md';
const lines = (entries) => entries.map((entry) => `- [2026-04-01] ${entry}\n`).join('');
/** Every local stage has caught something, so none seems never to run. */
const ALL_RUN = `\n## Resolved\n${lines(['lint', 'types', 'test', 'review'].map((stage) => `format → ${stage}: old`))}`;
const withGaps = (entries, files = {}, tail = ALL_RUN) => createRepo({ [LOG]: lines(entries) + tail, ...files });
const kindsOf = async (repo) => (await gaps(repo.options)).clusters.map(({ fixes }) => fixes[0]?.kind);
const SCRIPTS = { 'package.json': '{"scripts":{"test":"vitest"}}', 'pnpm-lock.yaml': '' };

it('counts leaks, names the silent stages, and groups by cause across stages', async () => {
  const repo = withGaps(
    [
      'lint → review: the invoice total was rounded twice',
      'review → human-review: a caller still passed a string',
      'test → production: two call sites expected a list',
      'test → production: locale file had no German key',
      'test → production: German locale key missing again',
      'review → human-review: did not grep for callers',
    ],
    {},
    '',
  );
  const { leaks, never_run, clusters } = await gaps(repo.options);
  expect(leaks.map(Object.values)).toEqual([
    ['test', 'production', 3],
    ['review', 'human-review', 2],
    ['lint', 'review', 1],
  ]);
  expect(never_run).toEqual(['test', 'lint']);
  expect(clusters.map((each) => each.gaps.length)).toEqual([3, 2, 1]);
});

describe('the cheapest fix', () => {
  it('runs a missing stage with the command of the project', async () => {
    const repo = withGaps(['test → ci: a snapshot was old', 'test → ci: the mock lagged'], SCRIPTS, '');
    const { unresolved, closed } = await gaps({ ...repo.options, apply: 'all' });
    expect([unresolved, ...closed.map(({ file }) => file)]).toEqual([
      0,
      ...Array(2).fill('.scars/run-test-before-commit.md'),
    ]);
    expect(repo.read(closed[0].file)).toMatch(/snapshot was old[\s\S]*mock lagged/);
    const agent = await startAgent(repo);
    await agent.write('src/a.ts', 'export {};\n');
    expect((await agent.run('git commit -am x')).verdict).toBe('warn');
    expect((await agent.run('pnpm test && git commit -am x')).verdict).toBe('pass');

    repo.write({ [LOG]: lines(['test → ci: once more']) });
    expect(await kindsOf(repo)).toEqual(['note']);
  });

  it.each([
    ['lint', { 'biome.json': '{}' }, 'biome check'],
    ['types', { 'pyproject.toml': '[tool.mypy]\n' }, 'mypy'],
    ['format', { Makefile: 'fmt:\n\tgofmt -w .\n', 'go.mod': '' }, 'make fmt'],
    ['test', { gradlew: '' }, './gradlew test'],
    ['test', { 'package.json': '{"scripts":{"test":"echo no test specified"}}' }, 'Set up a test command'],
  ])('finds how %s is run in %j', async (stage, files, command) => {
    const { clusters } = await gaps(withGaps([`${stage} → ci: it slipped`], files, '').options);
    expect(clusters[0].fix).toContain(command);
  });

  it('does not offer to run tests that nobody wrote', async () => {
    expect(await kindsOf(withGaps(['test → production: no test for refunds'], SCRIPTS, ''))).toEqual(['note']);
  });

  it('turns on a setting and keeps the comments, unless it is on', async () => {
    const entry = ['types → production: the user was possibly null'];
    const repo = withGaps(entry, {
      'tsconfig.json': '{\n  // ours\n  "compilerOptions": {\n    "outDir": "x"\n  }\n}\n',
    });
    await gaps({ ...repo.options, apply: [1] });
    expect(repo.read('tsconfig.json')).toBe(
      '{\n  // ours\n  "compilerOptions": {\n    "outDir": "x",\n    "strictNullChecks": true\n  }\n}\n',
    );
    expect(await kindsOf(withGaps(entry, { 'tsconfig.json': '{"compilerOptions":{"strict":true}}' }))).toEqual([
      'note',
    ]);
  });

  it('makes the levels that a nested setting needs', async () => {
    const repo = withGaps(['lint → review: console.log in the cart'], { 'biome.json': '{"linter":{"enabled":true}}' });
    await gaps({ ...repo.options, apply: [1] });
    expect(JSON.parse(repo.read('biome.json')).linter).toEqual({
      enabled: true,
      rules: { suspicious: { noConsole: 'error' } },
    });
  });

  it('leaves open what must be done by hand, and takes another fix when told', async () => {
    const repo = withGaps(['lint → review: a mutable default'], { 'pyproject.toml': '[tool.ruff]\n' });
    expect((await gaps({ ...repo.options, apply: 'all' })).unresolved).toBe(1);
    await expect(gaps({ ...repo.options, apply: [1] })).rejects.toThrow(/by hand.*B006/);
    expect((await gaps({ ...repo.options, apply: ['1:note'] })).unresolved).toBe(0);
  });

  it('ties a named file to its tests', async () => {
    const files = { ...SCRIPTS, 'src/tax.ts': 'a\n', 'src/cart.ts': 'a\n', 'src/other.ts': 'a\n' };
    const repo = withGaps(
      ['test → production: tax.ts had no test', 'test → ci: editing src/cart.ts broke checkout'],
      files,
    );
    expect(await kindsOf(repo)).toEqual(['test-mapping', 'test-mapping']);
    await gaps({ ...repo.options, apply: [1, 2] });
    const agent = await startAgent(repo);
    await agent.edit('src/other.ts', 'a', 'b');
    expect((await agent.stop()).shown).toBe('');
    await agent.prompt('Next.');
    await agent.edit('src/tax.ts', 'a', 'b');
    expect((await agent.stop()).shown).toContain('src/tax.ts');
  });

  it('adds a check where there is one, and last a note', async () => {
    const repo = withGaps(
      [
        'review → ci: a skipped test hid the break',
        'tooling → ci: never run `npm publish` by hand',
        'review → production: rounding differs from the ledger',
      ],
      { 'a.ts': '' },
    );
    expect(await kindsOf(repo)).toEqual(['check', 'check', 'note']);
    await gaps({ ...repo.options, apply: 'all' });
    const { scars } = await listScars(repo.options);
    expect(scars.filter(({ kind }) => kind === 'note')).toMatchObject([{ confidence: 'hard-rule' }]);
    expect(scars).toHaveLength(3);
    expect(await testScars(repo.options)).toMatchObject({ passed: true });
  });
});

describe('resolving by hand', () => {
  const text = '# Log\n\n* [2026-04-01] test -> ci: old mock,\n  wrapped\n* [2026-04-02] test -> ci: new mock\n';

  it('moves the very lines, with the note', async () => {
    const repo = createRepo({ [LOG]: text });
    expect(repo.json('gaps', '--resolve', '1.1', '--note', 'Typed the mocks').unresolved).toBe(1);
    await gaps({ ...repo.options, resolve: [1], note: 'Again' });
    expect(repo.read(LOG).replace(/Fixed [\d-]+/g, 'Fixed')).toBe(
      '# Log\n\n## Resolved\n\n* [2026-04-01] test -> ci: old mock,\n  wrapped\n  Fixed: Typed the mocks\n' +
        '* [2026-04-02] test -> ci: new mock\n  Fixed: Again\n',
    );
  });

  it.each([
    [{ resolve: [1] }, 'needs a note'],
    [{ note: 'x' }, 'goes with --resolve'],
    [{ resolve: [1, 2], note: 'x' }, 'no group "2"'],
    [{ resolve: ['1.3'], note: 'x' }, 'no gap 1.3'],
    [{ apply: ['1:setting'] }, 'no fix of the kind'],
  ])('refuses %j and changes nothing', async (options, message) => {
    const repo = createRepo({ [LOG]: text });
    await expect(gaps({ ...repo.options, ...options })).rejects.toThrow(message);
    expect(repo.read(LOG)).toBe(text);
  });
});
