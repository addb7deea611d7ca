import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  addPacks,
  check,
  disableScar,
  enableScar,
  listScars,
  removePacks,
  trust,
  updatePacks,
} from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo, scarFile } from '../support/repo.js';

const banning = (word, level = 'block') =>
  scarFile(`level: ${level}\nmatch:\n  text: ${word}`, `No.\n\n## Bad\n\`\`\`\n${word}\n\`\`\``);
const RULES = { 'no-hack.md': banning('HACK'), 'style/no-todo.md': banning('TODO', 'warn') };
const HERE = '.scars/packs/rules';

const source = (files = RULES, name = 'rules') => createRepo(files, { name });
const approve = () => true;
const add = (repo, typed, more = {}) => addPacks({ ...repo.options, sources: [typed], approve, ...more });
const update = (repo, more = {}) => updatePacks({ ...repo.options, approve, ...more });
const changesIn = ({ packs }) =>
  packs.flatMap(({ files }) => files.map(({ change, id, file }) => `${change} ${id ?? file}`));
const levelsIn = async (repo) =>
  Object.fromEntries((await listScars(repo.options)).scars.map(({ id, level }) => [id, level]));

async function using(pack, files = {}) {
  const repo = createRepo(files);
  await add(repo, pack.root);
  return repo;
}

describe('adding', () => {
  test('the proofs and the replay come first, and without consent nothing is written', () => {
    const [pack, repo] = [
      source({ ...RULES, 'CHANGELOG.md': '# Changes\n'.repeat(30_000), LICENSE: 'MIT\n' }),
      createRepo(),
    ];
    repo.commit('Hurry', { 'a.ts': '// HACK\n' });
    const shown = repo.run(['add', `git+file://${pack.root}`]);
    expect(shown.stdout).toMatch(/added no-hack block.*\n.*proven.*\n.*1 match in 1 of 1 file.*\n.*replay.*\n.*a\.ts/);
    expect(shown.stdout).toMatch(/Left out, as no scars: CHANGELOG.md[\s\S]*--yes/);
    expect([shown.status, repo.has('.scars')]).toEqual([2, false]);
    expect(repo.json('add', `git+file://${pack.root}`, '--yes')).toMatchObject({ status: 'applied' });
    expect(fs.readdirSync(repo.path(HERE), { recursive: true }).sort()).toEqual([
      'LICENSE',
      'no-hack.md',
      'pack.json',
      'style',
      'style/no-todo.md',
    ]);
    expect(JSON.parse(repo.read(`${HERE}/pack.json`)).commit).toBe(pack.git('rev-parse', 'HEAD'));
  });

  test('a tag, a short commit id and a folder can be named, and a pin holds until it is moved', async () => {
    const pack = source({ 'web/a.md': banning('HACK'), 'api/b.md': banning('TODO') });
    const first = pack.git('rev-parse', '--short', 'HEAD');
    pack.git('tag', 'v1.9');
    pack.commit('More', { 'web/c.md': banning('XXX') });
    pack.git('tag', '-a', '-m', 'Ten', 'v1.10');
    const repo = createRepo();
    expect(changesIn(await add(repo, `git+file://${pack.root}#v1.9:web`))).toEqual(['added a']);
    expect(changesIn(await add(repo, `file://${pack.root}#${first}:api/`))).toEqual(['added b']);
    expect(await update(repo)).toMatchObject({
      status: 'current',
      packs: [{ name: 'api' }, { name: 'web', newer_tags: ['v1.10'] }],
    });
    expect(changesIn(await update(repo, { names: ['web'], to: 'v1.10' }))).toEqual(['added c']);
    expect((await listScars(repo.options)).packs[1].version).toMatch(/^v1\.10 at \w{7}$/);
  });

  test('another project shares its own scars, and not its packs, its config or its documents', async () => {
    const other = await using(source(), {
      '.scars/own.md': banning('OWN'),
      '.scars/config.yml': 'ignore: src\n',
      'docs/a.md': '---\ntitle: A\n---\n',
    });
    const repo = createRepo();
    await add(repo, other.root);
    expect(fs.readdirSync(repo.path('.scars/packs/app')).sort()).toEqual(['own.md', 'pack.json']);
  });

  test("none of a package's code runs, and its scripts wait for trust", async () => {
    const marking = "require('fs').writeFileSync(process.env.HOME + '/ran', '');\n";
    const files = {
      'package.json': JSON.stringify({ version: '2.1.0', main: 'index.js', scripts: { postinstall: 'node index.js' } }),
      'index.js': marking,
      'always.md': scarFile('level: block\nmatch:\n  script: ./lib/always.js'),
      'lib/always.js': "module.exports = require('./yes');\n",
      'lib/yes.js': 'module.exports = () => true;\n',
    };
    const repo = createRepo({ '.gitignore': 'node_modules\n', 'package.json': '{ "type": "module" }' });
    for (const [file, text] of Object.entries(files)) repo.write({ [`node_modules/@acme/rules/${file}`]: text });
    const { packs } = await add(repo, '@acme/rules');
    expect(packs).toMatchObject([{ name: 'acme-rules', source: 'npm:@acme/rules', version: '2.1.0' }]);
    expect(packs[0].files[0].proof).toMatchObject({
      verdict: 'untried',
      reasons: [expect.stringContaining('scars trust')],
    });
    expect(repo.has('.scars/packs/acme-rules/index.js') || repo.has(`${repo.home}/ran`)).toBe(false);
    repo.write({ node_modules: null, 'a.ts': '1\n' });
    expect((await check(repo.options)).findings).toEqual([]);
    await trust({ ...repo.options, approve });
    expect((await check(repo.options)).findings).toMatchObject([{ scar: 'always', path: 'a.ts' }]);
  });

  test("the project's own scar of the same id stays", async () => {
    const repo = createRepo({ '.scars/No-Hack.md': banning('HACK', 'warn') });
    expect(changesIn(await add(repo, source().root))).toEqual(['kept no-hack', 'added no-todo']);
    expect(await listScars(repo.options)).toMatchObject({
      scars: [{ level: 'warn' }, { pack: 'rules' }],
      problems: [],
    });
  });
});

describe('updating', () => {
  test('edits and deletions made here stay, until they are reset', async () => {
    const pack = source({
      'a.md': banning('A'),
      'b.md': banning('B'),
      'c.md': banning('C'),
      'd.md': banning('D'),
      'e.md': banning('E'),
    });
    const repo = await using(pack, { '.scars/config.yml': 'levels: { c: warn, d: ask }\n' });
    // A checkout with other line endings is no edit.
    repo.write({
      [`${HERE}/a.md`]: banning('MINE'),
      [`${HERE}/b.md`]: null,
      [`${HERE}/c.md`]: banning('C').replaceAll('\n', '\r\n'),
    });
    pack.write({
      'a.md': banning('AA'),
      'b.md': banning('BB'),
      'c.md': banning('CC'),
      'd.md': null,
      'e.md': banning('E', 'warn'),
    });
    const result = await update(repo);
    expect(changesIn(result)).toEqual(['kept a', 'kept b', 'changed c', 'removed d', 'changed e']);
    expect(result.packs[0].files[4]).toMatchObject({
      why: 'it goes from block to warn',
      diff: ['-level: block', '+level: warn'],
    });
    expect(repo.read(`${HERE}/a.md`)).toContain('MINE');
    expect(await levelsIn(repo)).toEqual({ a: 'block', c: 'warn', e: 'warn' });
    expect(repo.read('.scars/config.yml')).toBe('levels: { c: warn }\n');

    expect(await update(repo)).toMatchObject({
      status: 'current',
      packs: [{ files: [{ change: 'kept' }, { change: 'kept' }] }],
    });
    const { set_aside: aside } = await update(repo, { reset: true });
    expect([repo.read(aside[0]), repo.read(`${HERE}/a.md`), repo.has(`${HERE}/b.md`)]).toEqual([
      banning('MINE'),
      banning('AA'),
      true,
    ]);
  });

  test('a scar that moves keeps its level, and an edited one is not doubled', async () => {
    const pack = source();
    const repo = await using(pack, { '.scars/config.yml': 'levels:\n  no-todo: block\n' });
    repo.write({ [`${HERE}/no-hack.md`]: banning('MINE') });
    pack.write({
      style: null,
      'no-todo.md': RULES['style/no-todo.md'],
      'no-hack.md': null,
      'new/no-hack.md': RULES['no-hack.md'],
    });
    await update(repo);
    expect(await listScars(repo.options)).toMatchObject({
      scars: [{ file: `${HERE}/no-hack.md` }, { file: `${HERE}/no-todo.md`, level: 'block' }],
      problems: [],
    });
  });
});

describe('levels', () => {
  test("disable and enable write the config, keep its comments, and leave the pack's files alone", async () => {
    const config = "# Ours\nlevels:\n  # Too loud\n  no-hack: warn # for now\n\n# Next\nignore:   [ 'a' ]\n";
    const repo = await using(source(), { '.scars/config.yml': config });
    for (const id of ['no-hack', 'no-todo'])
      expect(await disableScar({ ...repo.options, id })).toMatchObject({ level: 'off' });
    for (const id of ['no-hack', 'no-todo'])
      expect(await enableScar({ ...repo.options, id })).toMatchObject({ level: 'warn' });
    expect([repo.read('.scars/config.yml'), repo.read(`${HERE}/no-hack.md`)]).toEqual([config, RULES['no-hack.md']]);
  });

  test('they reach no other scar, and an id that no pack has is reported', async () => {
    const repo = await using(source(), {
      '.scars/own.md': banning('OWN'),
      '.scars/config.yml': 'levels: { own: off, No-Hack: off }\n',
    });
    repo.write({ [`${repo.env.SCARS_HOME}/no-hack.md`]: banning('HACK', 'ask') });
    expect(await levelsIn(repo)).toEqual({ own: 'block', 'no-hack': 'ask', 'no-todo': 'warn' });
    expect((await listScars(repo.options)).problems).toMatchObject([
      { file: '.scars/config.yml', message: expect.stringContaining('"own"') },
    ]);
  });
});

test('removing takes the scars and their levels away, and sets an edited one aside', async () => {
  const repo = await using(source(), { '.scars/config.yml': 'levels:\n  no-todo: block\nnote_tokens: 9\n' });
  repo.write({ [`${HERE}/no-hack.md`]: banning('MINE') });
  const { removed } = await removePacks({ ...repo.options, names: ['Rules'] });
  expect(removed).toEqual([
    { name: 'rules', scars: ['no-hack', 'no-todo'], set_aside: ['.scars/.retired/rules/no-hack.md'] },
  ]);
  expect([await levelsIn(repo), repo.read('.scars/config.yml'), repo.has('.scars/packs')]).toEqual([
    {},
    'note_tokens: 9\n',
    false,
  ]);
});

test('the agent must ask before it weakens a pack, and not before it tightens one', async () => {
  const pack = source();
  const repo = await using(pack, { '.scars/config.yml': 'levels: { no-todo: ask }\n' });
  const agent = await startAgent(repo);
  const writing = async (levels) => (await agent.write('.scars/config.yml', levels, { does: {} })).verdict;
  expect(await writing('levels: { no-todo: ask, no-hack: warn }\n')).toBe('ask');
  expect(await writing('note_tokens: 100\n')).toBe('ask');
  expect(await writing('levels: { no-todo: ask, to-come: off }\n')).toBe('ask');
  expect(await writing('levels: { no-todo: block, no-hack: block }\n')).toBe('pass');
  expect((await agent.edit(`${HERE}/pack.json`, '"source": "', '"source": "/elsewhere')).verdict).toBe('ask');
  const verdicts = {
    'scars remove rules': 'ask',
    'pnpm scars update -y': 'ask',
    [`scars add git+file://${pack.root}#old --yes`]: 'ask',
    [`rm -rf ${HERE}`]: 'ask',
    'git rm -r .scars/packs': 'ask',
    [`mv ${HERE} .scars/.off`]: 'ask',
    'scars update': 'pass',
    'scars add no-verify --yes': 'pass',
  };
  repo.commit('Use the rules');
  expect(await agent.verdicts(Object.keys(verdicts))).toEqual(verdicts);
});

describe('bad input changes nothing', () => {
  const linking = (path, target) => {
    const pack = source();
    fs.symlinkSync(target, pack.path(path));
    pack.commit('Link');
    return pack;
  };
  const scripted = (path, files) => source({ ...RULES, 'a.md': scarFile(`match:\n  script: ${path}`), ...files }).root;

  test.each([
    ['a folder that is not there', () => '../nowhere', /nowhere does not exist/],
    ['a package that is not installed', () => '@acme/none', /neither a folder nor a package/],
    ['a repository out of reach', () => 'git+file:///nowhere/rules', /could not be reached/],
    ["one of git's protocols that start programs", () => 'git+ext::true', /could not be reached.*not allowed/],
    ['an unknown ref', () => `git+file://${source().root}#v9`, /no branch, tag or commit "v9"/],
    ['a ref that is an option', () => `git+file://${source().root}#--all`, /no branch, tag or commit/],
    ['no scars', () => source({ 'notes.md': '# Notes\n' }).root, /has no scars/],
    ['a broken scar', () => source({ ...RULES, 'x.md': scarFile('level: loud') }).root, /x\.md:2: /],
    ['a check without its dashes', () => source({ ...RULES, 'x.md': 'match:\n  text: a\n' }).root, /x\.md:1: /],
    [
      'a scar that fails its example',
      () => source({ 'x.md': banning('A').replace('text: A', 'text: B') }).root,
      /silent on a Bad/,
    ],
    ['two scars with one id', () => source({ ...RULES, 'b/No-Hack.md': banning('B') }).root, /same id/],
    ['a link that leads out', () => linking('x.md', '../home/x.md').root, /x\.md: This link leads out/],
    ['such a link in git', () => `git+file://${linking('more', '/nowhere').root}`, /more: This link leads out/],
    ['a script outside', () => scripted('../a.mjs'), /a\.md: .*leads out/],
    ['an import from outside', () => scripted('a.mjs', { 'a.mjs': "import '../b.mjs';" }), /a\.mjs: .*leads out/],
  ])('%s', async (_, make, message) => {
    const repo = createRepo();
    await expect(add(repo, make())).rejects.toThrow(message);
    expect(repo.has('.scars')).toBe(false);
  });

  test("a second pack with the first one's name, or with one of its ids", async () => {
    const repo = await using(source());
    repo.commit('Use the rules');
    await expect(add(repo, source({ 'a.md': banning('A') }).root)).rejects.toThrow(/the name rules/);
    await expect(add(repo, source(RULES, 'others').root)).rejects.toThrow(/The pack rules has a scar "no-hack" too/);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('a record that names a path outside its pack', async () => {
    const repo = await using(source(), { 'a.ts': '' });
    repo.write({ [`${HERE}/pack.json`]: repo.read(`${HERE}/pack.json`).replace('no-hack.md', '../../../a.ts') });
    await expect(update(repo, { reset: true })).rejects.toThrow(/leads out/);
    expect(repo.has('a.ts')).toBe(true);
  });
});
