// What a clone or a transcript holds is data: it runs nothing, and is never an option to git or a terminal.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import * as scars from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { converse, OPENING } from '../support/history.js';
import { createRepo, scarFile } from '../support/repo.js';
import { filesIn, runEveryStage } from './support.js';

const NO_HACK = 'level: block\nmatch:\n  text: HACK';

/** Shell text that leaves a mark beside the project. */
const marking = (repo) => `echo ran >> '${repo.path('../mark')}'`;
const markingScript = (repo) => `require('fs').writeFileSync(${JSON.stringify(repo.path('../mark'))}, '');`;

describe('a clone runs no code', () => {
  test('from a folder that git would take for a repository', async () => {
    const repo = createRepo();
    repo.commit('Add a package', {
      'inner/HEAD': 'ref: refs/heads/main\n',
      'inner/objects/keep': '',
      'inner/refs/keep': '',
      'inner/config': `[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = "${marking(repo)}; false"\n`,
      'inner/.scars/no-hack.md': scarFile(NO_HACK),
      'inner/AGENTS.md': '- Never run `git stash`.\n',
    });
    const said = await runEveryStage(repo, { cwd: 'inner' });
    expect(repo.has('../mark')).toBe(false);
    expect(said).toContain('"verdict":"deny"');
  });

  test("by naming the user's diff drivers in .gitattributes", async () => {
    const repo = createRepo({ '.gitattributes': '* diff=theirs\n', 'a.py': 'def old_name(): pass\n' });
    repo.scar('no-hack', NO_HACK).scar('old', 'language: python\nmatch:\n  code: old_name($$$)');
    repo.commit('Fix the name', { 'a.py': 'def new_name(): pass\n', 'AGENTS.md': '- Never run `git stash`.\n' });
    for (const key of ['textconv', 'command']) repo.git('config', '--global', `diff.theirs.${key}`, marking(repo));
    await runEveryStage(repo);
    expect(repo.has('../mark')).toBe(false);
    repo.git('show');
    expect(repo.has('../mark')).toBe(true);
  });

  test('by bringing a git of its own, where PATH has a relative folder', async () => {
    const repo = createRepo().scar('no-hack', NO_HACK);
    fs.writeFileSync(repo.path('git'), `#!/bin/sh\n${marking(repo)}\n`, { mode: 0o755 });
    const env = { ...repo.env, PATH: `.${path.delimiter}${repo.env.PATH}` };
    await scars.check({ cwd: repo.root, env });
    await scars.rewind({ cwd: repo.root, env });
    expect(repo.has('../mark')).toBe(false);
  });

  test('by bringing a language pack, a parser or a scars of its own', () => {
    const repo = createRepo({ 'a.rb': 'puts 1\n', 'a.py': 'print(1)\n' });
    for (const name of ['@ast-grep/lang-ruby', '@ast-grep/lang-python', '@ast-grep/napi', 'libsql'])
      repo.write({ [`node_modules/${name}/index.js`]: markingScript(repo) });
    repo.write({ 'node_modules/scars/dist/scars.cjs': markingScript(repo) });
    repo.scar('ruby', 'language: ruby\nmatch:\n  code: puts $A');
    repo.scar('python', 'language: python\nmatch:\n  code: print($A)');
    repo.scar('path', "language: '../../../node_modules/libsql'\nmatch:\n  code: a").commit('Vendor the packages');
    expect(repo.json('check', '--all').findings).toMatchObject([{ scar: 'python' }]);
    repo.run(['init', '--yes', '--agent', 'claude-code,opencode']);
    repo.run(['doctor']);
    expect(repo.has('../mark')).toBe(false);
  });

  test("by bringing a trust list, or an old script's name", async () => {
    const repo = createRepo({ '.scars/a.cjs': 'module.exports = () => false;' });
    await scars.trust({ ...repo.scar('no-hack', 'match:\n  script: ./a.cjs').options, approve: () => true });
    repo.write({ '.scars/a.cjs': markingScript(repo) });
    await scars.trust({ cwd: repo.root, env: { ...repo.env, SCARS_HOME: repo.path('scars') }, approve: () => true });
    repo.write({ '.scars/trust.json': repo.read('scars/trust.json') });
    expect(await runEveryStage(repo)).toContain('scars trust');
    repo.run(['check', '--all'], { env: { SCARS_HOME: '', XDG_CONFIG_HOME: '.' } });
    expect(repo.has('../mark')).toBe(false);
  });

  test.each([
    ["import /* why */ './lib.mjs';", 'a.mjs', 'lib.mjs'],
    ["await import(\n// why\n'./lib.mjs');", 'a.mjs', 'lib.mjs'],
    ["import './lib.mjs?v=2';", 'a.mjs', 'lib.mjs'],
    ["require('./lib');", 'a.cjs', 'lib/index.js'],
  ])('by changing what a trusted script loads with %j', async (source, script, module) => {
    const repo = createRepo({ [`.scars/${script}`]: source, [`.scars/${module}`]: '' });
    await scars.trust({ ...repo.scar('own', `match:\n  script: ./${script}`).options, approve: () => true });
    expect((await scars.trust(repo.options)).scripts).toMatchObject([{ trusted: true }]);
    repo.write({ [`.scars/${module}`]: 'changed();' });
    expect((await scars.trust(repo.options)).scripts).toMatchObject([{ trusted: false }]);
  });
});

describe('names are only names', () => {
  const NAMES = ['--output=mark', '-n', ':(top)x', '*', '__proto__', 'constructor', 'a b', '$(touch mark)', '..a'];

  test('of files, scars and branches', async () => {
    const repo = createRepo().scar('no-hack', `${NO_HACK}\nif:\n  found:\n    text: '--output=mark'`);
    for (const name of NAMES) repo.scar(name, `paths: ['../**', '--output=mark']\nmatch:\n  text: other`);
    repo.commit('Add files', Object.fromEntries(NAMES.map((name) => [name, 'HACK --output=mark\n'])));
    repo.git('update-ref', 'refs/heads/--output=mark', 'HEAD');
    repo.git('symbolic-ref', 'HEAD', 'refs/heads/--output=mark');
    const found = await scars.check({ ...repo.options, all: true });
    const replayed = await scars.rewind({ ...repo.options, scars: ['no-hack'] });
    for (const hits of [found.findings, replayed.scars[0].hits])
      expect(hits.map((hit) => hit.path).sort()).toEqual(NAMES.toSorted());

    const agent = await startAgent(repo);
    const does = Object.fromEntries(NAMES.map((name) => [name, 'HACK --output=mark\nHACK again\n']));
    await agent.run('node build.js', { does });
    await agent.stop();
    const { fires } = await scars.log(repo.options);
    expect([...new Set(fires.map((fire) => fire.path))].sort()).toEqual(NAMES.toSorted());

    expect(await runEveryStage(repo, { id: '__proto__' })).not.toContain('Refused');
    for (const name of NAMES) {
      await expect(scars.check({ ...repo.options, since: name })).rejects.toThrow('is not a commit');
      await expect(scars.learn({ ...repo.options, commit: name })).rejects.toThrow('is not a commit');
    }
    expect(Object.keys(filesIn(repo.path('..'))).filter((file) => /(?:^|\/)mark$/.test(file))).toEqual([]);
  });

  test.each(['../../out', '/out', '..', 'a/../../../out'])('%s is no id', async (id) => {
    const repo = createRepo();
    const before = filesIn(repo.path('..'));
    await expect(scars.newScar({ ...repo.options, id })).rejects.toThrow(scars.ScarsError);
    await expect(scars.addStarters({ ...repo.options, ids: [id] })).rejects.toThrow(scars.ScarsError);
    expect(filesIn(repo.path('..'))).toEqual(before);
  });

  test("a transcript, a scar's examples and a payload reach no file outside the project", async () => {
    const repo = createRepo({ '../outside/private.txt': 'HACK hunter2\na\n' });
    const outside = repo.path('../outside/private.txt');
    const commands = [`cat ${outside} > b.txt`, `git commit -F ${outside}`, `sed -i s/a/HACK/ ../outside/private.txt`];
    const examples = [...commands.map((line) => `sh\n${line}`), 'text path=../outside/private.txt\nHACK'];
    repo.scar(
      'no-hack',
      'match:\n  - text: HACK\n  - message: HACK',
      `No.\n\n## Bad\n${examples.map((example) => `\`\`\`${example}\n\`\`\`\n`).join('')}`,
    );
    const steps = [...commands, marking(repo)].map((bash) => ({ bash }));
    converse(repo, '--output=mark', [...OPENING, ...steps, { edit: '../outside/private.txt' }]);
    const payload = { session_id: '../../../outside/x', cwd: repo.root, hook_event_name: 'SessionStart' };
    await scars.hook({ ...repo.options, host: 'claude-code', payload });
    expect(await runEveryStage(repo)).not.toContain('hunter2');
    expect(filesIn(repo.path('../outside'))).toEqual({ 'private.txt': 'HACK hunter2\na\n' });
    expect(repo.has('../mark')).toBe(false);
  });
});

test("terminal escapes in a project's files and transcripts are never printed", async () => {
  const evil = 'A\x1b]0;title\x07\x1b[2J\x9b2J\u202eB';
  const quoted = JSON.stringify(evil);
  const repo = createRepo({
    [`.scars/${evil}.md`]: `---\ncategory: ${quoted}\nmatch:\n  text: HACK\nevidence:\n  - { ref: ${quoted}, quote: ${quoted} }\n---\n# ${evil}\n\n${evil}\n\n## Good\n\`\`\`text\nHACK ${evil}\n\`\`\`\n`,
    [`.scars/broken ${evil}.md`]: scarFile(`${quoted}: 1`),
    '.scars/note.md': scarFile('category: bugs', evil),
    '.scars/script.md': scarFile(`match:\n  script: ${quoted}`),
    '.scars/gaps.md': `- [2026-03-12] test → ci: ${evil}\n- [2026-03-12] ${evil} → ci: a\n`,
    '.claude/lessons.md': `## Hard Rules\n- ${evil}\n`,
    '.claude/settings.json': `{ "hooks": { ${quoted}: 1 } }`,
    'review_scars.jsonl': `{"id":${JSON.stringify(`r${evil}`)},"what_missed":${quoted},"pattern":"HACK"}\n`,
    'AGENTS.md': `- Never run \`git stash\`: ${evil}.\n- Be kind ${evil}.\n`,
  });
  repo.commit(`Fix ${evil}`, { [`${evil}.txt`]: `HACK ${evil}\n` });
  await (await startAgent(repo)).write(`new ${evil}.txt`, `HACK ${evil}\n`, { approve: true });
  repo.write({ [`${evil}.txt`]: `HACK ${evil}\nHACK ${evil}!\n` });
  const failing = { bash: `make ${evil}`, error: evil };
  for (const id of ['one', 'two', evil])
    converse(repo, id, [...OPENING, failing, failing, failing, { user: `That's wrong, never do ${evil} again.` }]);
  const commands = [
    ...['check', 'review', 'list', 'test', 'trust', 'rewind', 'retro', 'gaps', 'log', 'stats', 'promote', 'doctor'],
    ...['check --format github', 'learn --declined', 'import --dry-run', 'init --dry-run', 'check-diff -'],
    ...[`show ${evil}`, `disable ${evil}`],
  ];
  const input = repo.git('diff');
  const leaks = commands.filter((command) => {
    const { stdout, stderr } = repo.run(command.split(' '), { input });
    expect(stdout + stderr, command).not.toBe('');
    return /[^\P{Cc}\n\t]|\u202e/u.test(stdout + stderr);
  });
  expect(leaks).toEqual([]);
});

test('a folder named git, or a file that cannot be run, does not hide the real one further along PATH', async () => {
  const repo = createRepo({ '../folder/git/notes.txt': '', '../plain/git': '' }).scar('no-hack', NO_HACK);
  const PATH = [repo.path('../folder'), repo.path('../plain'), repo.env.PATH].join(path.delimiter);
  const options = { cwd: repo.write({ 'a.txt': 'HACK\n' }).root, env: { ...repo.env, PATH } };
  expect((await scars.check(options)).findings).toMatchObject([{ path: 'a.txt' }]);
});
