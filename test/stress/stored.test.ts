// What an earlier release stored opens whole, and what it installed still runs. See test/fixtures/stored/README.md.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { opencodeWiring } from '../../src/hosts/opencode/install.js';
import * as scars from '../../src/index.js';
import { openProject } from '../../src/project/project.js';
import { readScarFile } from '../../src/project/scar-files.js';
import { loadScars } from '../../src/project/scars.js';
import { worktreesOf } from '../../src/project/worktrees.js';
import { frontMatterSchema } from '../../src/scar/schema.js';
import { probePlugin } from '../../src/setup/doctor/probe.js';
import { fireHook, HOOKED, PACKAGE, project, sh } from '../setup/support.js';
import { COMPLAINT, converse, OPENING } from '../support/history.js';
import { createRepo } from '../support/repo.js';
import { filesIn } from './support.js';

const STORED = path.resolve(import.meta.dirname, '../fixtures/stored/0.1');

function restore(repo, sample, target = repo.root) {
  const paths = { root: repo.root, package: PACKAGE, node: process.execPath };
  for (const [name, text] of Object.entries(filesIn(path.join(STORED, sample)))) {
    const file = path.join(target, name.replace(/^git\//, '.git/'));
    repo.write({ [file]: text.replace(/\{\{(root|package|node)\}\}/g, (_, key) => paths[key]) });
    if (name.startsWith('git/hooks/')) fs.chmodSync(file, 0o755);
  }
}

describe('the files of 0.1', () => {
  let repo: ReturnType<typeof createRepo>;
  beforeAll(() => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-12-26') });
    repo = createRepo();
    restore(repo, 'project');
    restore(repo, 'home', repo.env.SCARS_HOME);
    restore(repo, 'state', repo.path('.git/scars'));
  });
  afterAll(() => vi.useRealTimers());

  test('scars load, and pass their own examples, the trusted script among them', async () => {
    const listed = await scars.listScars(repo.options);
    expect(listed.problems).toEqual([]);
    expect(Object.fromEntries(listed.scars.map(({ id, level, kind }) => [id, `${level} ${kind}`]))).toEqual({
      'bulk-update': 'block check',
      cents: 'warn note',
      leftovers: 'warn check',
      lockfile: 'ask check',
      'no-tabs': 'warn check',
      push: 'block check',
      resting: 'off check',
      rscar_1798201077416: 'block check',
      short: 'warn note',
      titles: 'warn check',
      'use-pnpm': 'block check',
      words: 'shadow check',
    });
    expect(await scars.testScars(repo.options)).toMatchObject({ passed: true });
    expect((await scars.trust(repo.options)).scripts).toMatchObject([{ scar: 'no-tabs', trusted: true }]);
  });

  test('the config', async () => {
    expect((await loadScars(openProject(repo.options))).config).toMatchObject({
      ignore: { patterns: ['vendor/'] },
      noteTokens: 120,
      checklist: { '*': false },
      ignoredUsers: ['release-bot'],
    });
  });

  test('the gap log and the recorded misses', async () => {
    expect(await scars.gaps(repo.options)).toMatchObject({
      unresolved: 1,
      leaks: [{ should_have: 'test', caught_by: 'ci', count: 1 }],
      problems: [],
    });
    repo.write({ 'a.py': 'EVAL(text)\n', 'vendor/b.py': 'eval(text)\n' });
    expect((await scars.check(repo.options)).findings).toMatchObject([{ path: 'a.py', severity: 'critical' }]);
  });

  test('the fire log, with its sealed segments, totals and labels', async () => {
    expect(await scars.log(repo.options)).toMatchObject({
      bad_lines: 0,
      fires: [
        { scar_id: 'words', action: 'logged', outcome: 'ignored', labelled_by: 'model' },
        { scar_id: 'no-tabs', action: 'injected', outcome: 'ignored', path: 'b.txt' },
        { scar_id: 'use-pnpm', action: 'blocked', outcome: 'false-alarm', trigger_match: 'git push -f' },
      ],
    });
    expect(await scars.stats({ ...repo.options, replay: false })).toMatchObject({
      totals: { opportunities: 14, fires: 5, heeded: 1, ignored: 3, false_alarms: 1, model_labelled: 1 },
      hook_calls: 15,
      tokens_added: 104,
      bad_lines: 0,
    });
  });

  test("a scar's version is the one that its fires were logged under", async () => {
    const catalog = await loadScars(openProject(repo.options));
    for (const fire of (await scars.log(repo.options)).fires)
      expect(catalog.scars.find(({ id }) => id === fire.scar_id).version).toBe(fire.scar_version);
  });

  test('a rejected proposal stays rejected', async () => {
    const proposed = async (again) =>
      (await scars.learn({ ...repo.options, instructions: true, again })).proposals.map(({ markdown }) =>
        markdown.includes('yarn add'),
      );
    expect([await proposed(false), await proposed(true)]).toEqual([[false], [true, false]]);
  });

  test('a saved retro is compared with', async () => {
    for (const id of ['one', 'two']) converse(repo, id, [...OPENING, { user: COMPLAINT }]);
    expect((await scars.retro(repo.options)).previous).toMatchObject({
      sessions_scanned: 1,
      totals: { corrections: 1 },
    });
  });
});

describe.each([
  ['project', 'project'],
  ['path', 'path'],
  ['absolute', 'elsewhere'],
])('what init installed in 0.1, with the %s launcher', (sample, install) => {
  let repo: ReturnType<typeof createRepo>;
  beforeAll(() => {
    repo = project({}, { install, name: 'app' });
    restore(repo, `installs/${sample}`);
  });

  test.each(HOOKED)('%s denies a command', (host) => {
    expect(fireHook(repo, host)).toMatch(/"deny".*use-pnpm/);
  });

  test("OpenCode's plugin, Aider's lint command and git's hooks run", () => {
    const plugin = repo.read('.opencode/plugins/scars.js');
    expect(probePlugin(openProject(repo.options), opencodeWiring, plugin, '').status).toBe('ok');
    const [lint] = parseYaml(repo.read('.aider.conf.yml'))['lint-cmd'];
    repo.write({ 'src/b.ts': 'debugger;\n' }).git('add', 'src');
    for (const command of [`${lint.replace(/^\w+: /, '')} src/b.ts`, 'git commit -m More']) {
      const { status, stdout, stderr } = sh(repo, command);
      expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('no-debugger')]);
    }
  });

  test('doctor fires its hooks, and finds no fault', async () => {
    const { checks } = await scars.doctor(repo.options);
    expect(checks.filter(({ status }) => status === 'fail')).toEqual([]);
    expect(checks.filter(({ message }) => message.includes('denied a test command')).length).toBeGreaterThanOrEqual(
      HOOKED.length,
    );
  });

  test('uninstall finds all of it', async () => {
    await scars.uninstall(repo.options);
    const left = Object.keys(filesIn(path.join(STORED, 'installs', sample)))
      .map((name) => name.replace(/^git\//, '.git/'))
      .filter((name) => repo.has(name) && repo.read(name).includes('scars'));
    expect(left).toEqual([]);
  });
});

test('the record of git hooks of 0.2 shows that they have vanished', async () => {
  const repo = createRepo();
  restore(repo, '../0.2/state', repo.path('.git/scars'));
  const { checks } = await scars.doctor(repo.options);
  expect(checks.filter(({ area }) => area === 'git hooks')).toMatchObject([{ status: 'fail' }, { status: 'fail' }]);
});

test('a lesson that 0.2 captured opens, with the work that it objects to', async () => {
  const repo = createRepo();
  restore(repo, '../0.2/state', repo.path('.git/scars'));
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2027-01-15') });
  onTestFinished(() => vi.useRealTimers());
  const [{ brief }] = await scars.lessonBriefs({ ...repo.options, ids: ['said-0sample1'] });
  expect(brief).toMatch(/scar tags[\s\S]*git tag v1[\s\S]*never tag by hand/);
});

test("0.2's record of worktrees opens, and its fire of a package's scar keeps its folder", async () => {
  const repo = createRepo();
  restore(repo, '../0.2/checkouts', repo.path('.git/scars'));
  expect(worktreesOf(openProject(repo.options))).toEqual([`${repo.root}-removed`]);
  expect((await scars.log(repo.options)).fires).toMatchObject([
    { scar_id: 'no-key', folder: 'apps/api', path: 'src/a.txt' },
  ]);
});

test('the scars and the config of 0.2 load, and pass their own examples', async () => {
  const repo = createRepo();
  restore(repo, '../0.2/project');
  const tested = await scars.testScars({
    ...repo.options,
    ids: ['placed', 'narrowed', 'routine', 'through', 'consent', 'in-parts'],
  });
  expect(tested).toMatchObject({ passed: true, scars: Array(6).fill({ status: 'proven' }) });
});

test("a pack of 0.2 keeps its record and the project's level", async () => {
  const repo = createRepo();
  restore(repo, '../0.2/packs');
  const { languages } = await scars.listLanguages(repo.options);
  expect(languages.filter(({ needed }) => needed)).toMatchObject([{ name: 'ruby' }]);
  expect(await scars.listScars(repo.options)).toMatchObject({
    scars: [{ level: 'off' }],
    packs: [{ version: '5cf1329' }],
  });
  expect(await scars.enableScar({ ...repo.options, id: 'use-pnpm' })).toMatchObject({ level: 'warn' });
  const { removed } = await scars.removePacks({ ...repo.options, names: ['house-rules'] });
  expect(removed).toMatchObject([{ scars: ['use-pnpm'], set_aside: [] }]);
});

test('the declines, review comments and paid answers of 0.2 still stand', async () => {
  const rules = '## Tokens\n\n- Never use `Math.random()` for tokens.\n\n## Voice\n\nWrite plainly.\n';
  const repo = createRepo({ 'AGENTS.md': rules, 'a.ts': '' });
  restore(repo, '../0.2/state', repo.path('.git/scars'));
  const lessons = (await scars.lessons(repo.options)).lessons.filter(({ source }) => source !== 'transcript');
  expect(Object.fromEntries(lessons.map(({ title, status }) => [title, status]))).toEqual({
    Tokens: 'open',
    Voice: 'declined',
    'Never run `npm publish`.': 'open',
  });
  // A client must be installed. This one would fail if it were asked.
  const client = repo.write({ 'bin/claude': '' }).path('bin/claude');
  fs.chmodSync(client, 0o755);
  const env = { ...repo.env, PATH: [path.dirname(client), repo.env.PATH].join(path.delimiter) };
  const unasked = { model: 'claude-code', instructions: true, env };
  expect((await scars.learn({ ...repo.options, ...unasked })).proposals).toMatchObject([{ id: 'secure-tokens' }]);
});

test('the samples use every key of the format', async () => {
  const keysIn = (value) =>
    Object(value) === value ? Object.entries(value).flatMap(([key, item]) => [key, ...keysIn(item)]) : [];
  const keysOf = ({ entries = {}, wrapped, item, options = [] }) => [
    ...Object.keys(entries),
    ...[...Object.values(entries), wrapped ?? [], item ?? [], options].flat().flatMap(keysOf),
  ];
  const both = createRepo();
  for (const sample of ['project', '../0.2/project']) restore(both, sample);
  const catalog = await loadScars(openProject(both.options));
  const used = new Set(catalog.scars.flatMap((scar) => keysIn(readScarFile(scar).frontMatter)));
  expect(keysOf(frontMatterSchema)).toContain('without_via');
  expect(keysOf(frontMatterSchema).filter((key) => !used.has(key))).toEqual([]);
});
