// However the user has set git up, the verdicts are the same.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, doctor, rewind } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo, scarFile } from '../support/repo.js';

const NO_ALERT = scarFile("level: block\npaths: ['*.ts']\nmatch:\n  text: 'alert\\(\\w*\\)'");
const SETTINGS = `[color]
ui = always
grep = always
diff = always
status = always
branch = always
[core]
abbrev = 5
quotePath = true
[diff]
renames = copies
renameLimit = 1
noprefix = true
relative = true
external = false
[format]
pretty = oneline
[grep]
fullName = true
lineNumber = true
column = true
patternType = extended
[i18n]
logOutputEncoding = ISO-8859-1
[log]
showRoot = false
follow = true
date = relative
decorate = full
[status]
showUntrackedFiles = no
showStash = true
branch = true
short = true
`;

test('no setting changes what the hook, check or rewind finds', async () => {
  const verdicts = async (settings, env) => {
    const old = (name) => `alert(${name});\n${name}();\n${name}(1);\n${name}(2);\n`;
    const repo = createRepo({
      '.scars/no-alert.md': NO_ALERT,
      '.scars/found.md': scarFile('level: block\nmatch:\n  text: useThing\nif:\n  found:\n    text: legacy'),
      '.scars/message.md': scarFile('match:\n  message: café'),
      'lib/é.txt': 'legacy\n',
      'a.ts': old('a'),
      'b.ts': old('b'),
    });
    const base = repo.git('rev-parse', 'HEAD');
    repo.commit('At the café', {
      'a.ts': null,
      'b.ts': null,
      'c.ts': `${old('a')}c();\n`,
      'd.ts': `${old('b')}d();\n`,
    });
    repo.write({ [`${repo.home}/.gitconfig`]: settings });
    Object.assign(repo.env, env);
    const agent = await startAgent(repo);
    const { findings } = await check({ ...repo.options, since: base });
    return [
      (await agent.write('new.txt', 'useThing\n')).verdict,
      (await agent.run('./edit', { does: { 'ü.ts': 'alert(new);\n' } })).told.match(/\S+\.ts:\d/g),
      findings.map(({ scar }) => scar),
      (await rewind(repo.options)).scars.map(({ fired }) => fired),
    ];
  };
  const expected = ['deny', ['ü.ts:1'], ['message'], [0, 1, 2]];
  expect([await verdicts(''), await verdicts(SETTINGS, { GIT_GLOB_PATHSPECS: '1' })]).toEqual([expected, expected]);
});

test.each([
  [';', '; On branch wip\n;\n', []],
  [';', '# wip is the subject here\n', ['no-wip']],
  ['auto', '# 12 is fixed\n\n; On branch wip\n;\n', []],
  ['#', '# On branch wip\n', []],
])('with the comment sign %s, the message %j', async (sign, text, scars) => {
  const repo = createRepo().scar('no-wip', 'match:\n  message: wip');
  repo.write({ '../message': `Add the cart\n\n${text}` }).git('config', 'core.commentChar', sign);
  expect((await check({ ...repo.options, messageFile: '../message' })).findings.map(({ scar }) => scar)).toEqual(scars);
});

test('check leaves the index alone, and takes no file for changed by its times', async () => {
  const repo = createRepo({ 'a.ts': 'a();\n' });
  fs.utimesSync(repo.path('a.ts'), 1, 1);
  const index = () => fs.readFileSync(repo.path('.git/index'), 'hex');
  const before = index();
  expect((await check(repo.options)).checked.files).toBe(0);
  expect(index()).toBe(before);
});

// Git keeps its refs in a reftable from 2.45 on. SCARS_TEST_GIT names the folder of such a git, and .ci/run sets it.
const PATH = [process.env.SCARS_TEST_GIT ?? [], process.env.PATH].flat().join(path.delimiter);
const INIT = ['init', '-q', '-b', 'main', '--ref-format=reftable'];
const hasReftable =
  spawnSync('git', [...INIT, fs.mkdtempSync(path.join(os.tmpdir(), 'probe-'))], { env: { PATH } }).status === 0;

describe.skipIf(!hasReftable && !process.env.SCARS_TEST_GIT)('with reftable', () => {
  function reftable() {
    const repo = createRepo({}, { git: false });
    repo.env.PATH = PATH;
    repo.git(...INIT);
    repo.commit('Begin', { '.scars/no-alert.md': NO_ALERT, 'a.ts': 'a();\n' });
    repo.git('checkout', '-qb', 'other');
    repo.commit('Theirs', { 'a.ts': 'alert(theirs);\n', 'b.ts': 'alert(theirs);\n' });
    repo.git('checkout', '-q', 'main');
    repo.commit('Ours', { 'a.ts': 'b();\n' });
    return repo;
  }
  const quiet = { verdict: 'pass', told: '', shown: '' };

  test('a cherry-pick in progress is known to the hook, check and doctor', async () => {
    const repo = reftable();
    const agent = await startAgent(repo);
    const does = () => expect(() => repo.git('cherry-pick', 'other')).toThrow();
    expect([await agent.run('./pick', { does }), await agent.stop()]).toEqual([quiet, quiet]);
    repo.write({ 'a.ts': 'alert(theirs);\nalert(own);\n' }).git('add', '-A');
    expect((await check({ ...repo.options, staged: true })).findings.map(({ code }) => code)).toEqual(['alert(own)']);
    expect(JSON.stringify(await doctor(repo.options))).toContain('cherry-pick is in progress');
  });

  test("a stash is the user's, and a commit on a new branch is the agent's", async () => {
    const repo = reftable();
    repo.write({ 'c.ts': 'alert(stashed);\n' }).git('stash', '-u');
    const agent = await startAgent(repo);
    expect([await agent.run('./pop', { does: () => repo.git('stash', 'pop') }), await agent.stop()]).toEqual([
      quiet,
      quiet,
    ]);
    const does = () => [repo.git('switch', '-c', 'topic'), repo.commit('Mine', { 'd.ts': 'alert(own);\n' })];
    expect((await agent.run('./commit', { does })).told.match(/alert\(\w+\)/g)).toEqual(['alert(own)']);
  });
});
