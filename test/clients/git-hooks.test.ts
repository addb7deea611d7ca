// Beside the real tools that manage git's hooks. `pre-commit` comes from the system's packages.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { doctor, hook, init, uninstall } from '../../dist/index.js';
import { BIN, createRepo } from '../support/repo.js';
import { clientFolder } from './rig/install-clients.js';
import { BARE_PATH } from './rig/session.js';

const TOOLS = [
  path.join(clientFolder('husky'), 'node_modules/.bin'),
  path.join(clientFolder('lefthook'), `node_modules/lefthook-${process.platform}-${process.arch}/bin`),
];
const THEIR_CHECK = 'touch "$HOME/ran"';

function shop(files) {
  const repo = createRepo({ '.gitignore': 'node_modules\n', 'src/a.ts': 'run();\n', ...files });
  repo.env.PATH = [...TOOLS, BARE_PATH].join(':');
  fs.mkdirSync(repo.path('node_modules'));
  fs.symlinkSync(path.resolve(BIN, '../..'), repo.path('node_modules/scars'));
  repo.scar('no-debugger', "level: block\npaths: ['src/**']\nmatch:\n  text: debugger");
  repo.scar('no-wip', 'level: block\nmatch:\n  message: WIP').commit('Add scars');
  return repo;
}

const run = (repo, command, cwd = '.') => execSync(command, { cwd: repo.path(cwd), env: repo.env, stdio: 'pipe' });
const addHooks = (repo) => init({ ...repo.options, agents: [], git: true });
const holdingScars = (repo) =>
  fs.readdirSync(repo.path('.git/hooks')).filter((name) => /scars: begin/.test(repo.read(`.git/hooks/${name}`)));

/** Whether a bad change is stopped, a bad message is stopped, and a good commit is made with the user's own check. */
function guards(repo, cwd = '.') {
  const commit = (code, message) => {
    repo.write({ [`${cwd}/src/a.ts`]: code });
    const { status, stdout, stderr } = spawnSync('git', ['commit', '-am', message], {
      cwd: repo.path(cwd),
      env: repo.env,
      encoding: 'utf8',
    });
    return status === 0 ? 'made' : /no-debugger|no-wip/.exec(stdout + stderr)?.[0];
  };
  const stopped = [commit('debugger;\n', 'Stop') === 'no-debugger', commit('walk();\n', 'WIP') === 'no-wip'];
  fs.rmSync(`${repo.home}/ran`, { force: true });
  return [...stopped, commit('run();\n// done\n', 'Run') === 'made' && repo.has(`${repo.home}/ran`)];
}
const ALL = [true, true, true];

async function faults(repo, cwd = '.') {
  const { checks } = await doctor({ ...repo.options, cwd: repo.path(cwd) });
  return checks.flatMap(({ area, status, message }) => (area === 'git hooks' && status !== 'ok' ? message : []));
}

/** Doctor gives the cause, and so does the agent's hook, at the end of one turn and not of the next. */
async function expectTold(repo, cause, cwd = '.') {
  expect((await faults(repo, cwd))[0]).toMatch(cause);
  const payload = { session_id: 's', cwd: repo.path(cwd), hook_event_name: 'Stop' };
  const endTurn = () => hook({ ...repo.options, host: 'claude-code', payload });
  expect([await endTurn(), await endTurn()]).toEqual([{ systemMessage: expect.stringMatching(cause) }, undefined]);
}

describe('the pre-commit framework', () => {
  const INSTALL = 'pre-commit install -t pre-commit -t commit-msg';
  const check = { id: 'theirs', name: 'theirs', language: 'system', entry: `sh -c '${THEIR_CHECK}'`, always_run: true };
  const files = { '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks: [check] }] }) };

  test.each(['before', 'after'])(
    'installed %s init, and again, keeps scars; uninstall leaves nothing',
    async (when) => {
      const repo = shop(files);
      if (when === 'before') run(repo, INSTALL);
      await addHooks(repo);
      run(repo, `${INSTALL} && ${INSTALL}`);
      expect([guards(repo), await faults(repo), (await addHooks(repo)).changes]).toEqual([ALL, [], []]);
      await uninstall(repo.options);
      expect([holdingScars(repo), guards(repo)]).toEqual([[], [false, false, true]]);
    },
  );

  test("a user's older hook, which scars had displaced, goes back to where the framework runs it", async () => {
    const repo = shop({ '.pre-commit-config.yaml': 'repos: []\n' });
    const theirs = "#!/usr/bin/env node\nrequire('fs').writeFileSync(process.env.HOME + '/ran', '');\n";
    fs.writeFileSync(repo.path('.git/hooks/pre-commit'), theirs, { mode: 0o755 });
    await addHooks(repo);
    run(repo, INSTALL);
    expect(guards(repo)).toEqual(ALL);
    await uninstall(repo.options);
    expect(repo.read('.git/hooks/pre-commit.legacy')).toBe(theirs);
  });

  test('uninstalled, it hands the hooks back to scars', async () => {
    const repo = shop(files);
    run(repo, INSTALL);
    await addHooks(repo);
    run(repo, INSTALL.replace('install', 'uninstall'));
    expect([guards(repo), await faults(repo)]).toEqual([[true, true, false], []]);
  });

  test('with --overwrite it removes scars: the user is told, and init mends it', async () => {
    const repo = shop(files);
    await addHooks(repo);
    run(repo, `${INSTALL} --overwrite`);
    await expectTold(repo, /`pre-commit install` has replaced/);
    await addHooks(repo);
    expect([guards(repo), await faults(repo)]).toEqual([ALL, []]);
  });

  test("lines in the framework's own file, as version 0.1 wrote them, are moved to safety", async () => {
    const repo = shop(files);
    await addHooks(repo);
    const lines = repo.read('.git/hooks/pre-commit').replace(/^#!.*\n/, '');
    run(repo, 'pre-commit install --overwrite');
    repo.write({ '.git/hooks/pre-commit': repo.read('.git/hooks/pre-commit').replace('\n', () => `\n${lines}`) });
    expect(await faults(repo)).toEqual([expect.stringContaining('The next `pre-commit install`')]);
    await addHooks(repo);
    expect([holdingScars(repo), guards(repo)]).toEqual([['commit-msg', 'pre-commit.legacy'], ALL]);
  });
});

describe('husky', () => {
  const files = { '.husky/pre-commit': `${THEIR_CHECK}\n` };

  test('installed after init, it leads git past scars: the user is told, and init mends it', async () => {
    const repo = shop(files);
    await addHooks(repo);
    run(repo, 'husky');
    await expectTold(repo, /core\.hooksPath, which husky has set/);
    await addHooks(repo);
    run(repo, 'husky');
    expect([guards(repo), await faults(repo)]).toEqual([ALL, []]);
    await uninstall(repo.options);
    expect([holdingScars(repo), repo.read('.husky/pre-commit')]).toEqual([[], files['.husky/pre-commit']]);
  });

  test('a new worktree lacks its stubs: the user is told, and with them scars runs without node_modules', async () => {
    const repo = shop(files);
    run(repo, 'husky');
    await addHooks(repo);
    repo.commit('Add hooks');
    repo.git('worktree', 'add', '-q', '../side');
    await expectTold(repo, /Husky is not set up in this checkout/, '../side');
    run(repo, 'husky', '../side');
    expect([guards(repo, '../side'), await faults(repo, '../side')]).toEqual([ALL, []]);
  });
});

describe('lefthook', () => {
  const config = `pre-commit:\n  jobs:\n    - run: ${THEIR_CHECK}\n`;

  test('runs scars in every worktree', async () => {
    const repo = shop({ 'lefthook.yml': config });
    await addHooks(repo);
    await expectTold(repo, /git does not call lefthook/);
    run(repo, 'lefthook install');
    repo.commit('Add hooks');
    repo.git('worktree', 'add', '-q', '../side');
    expect([guards(repo), guards(repo, '../side'), await faults(repo, '../side')]).toEqual([ALL, ALL, []]);
  });

  test('with a configuration that is no YAML, a worktree goes without, and the user is told', async () => {
    const repo = shop({ 'lefthook.toml': `[pre-commit.commands.theirs]\nrun = '${THEIR_CHECK}'\n` });
    await addHooks(repo);
    run(repo, 'lefthook install');
    repo.git('worktree', 'add', '-q', '../side');
    expect(guards(repo)).toEqual(ALL);
    await expectTold(repo, /configuration in this checkout does not run scars/, '../side');
    await init({ ...repo.options, cwd: repo.path('../side'), agents: [], git: true });
    expect(guards(repo, '../side')).toEqual(ALL);
  });

  test('installed after init, it sets scars aside: the user is told, and init mends it', async () => {
    const repo = shop({});
    await addHooks(repo);
    run(repo.write({ 'lefthook.yml': config }), 'lefthook install');
    await expectTold(repo, /git calls lefthook for pre-commit/);
    await addHooks(repo);
    run(repo, 'lefthook install');
    expect([guards(repo), await faults(repo)]).toEqual([ALL, []]);
    await uninstall(repo.options);
    expect([holdingScars(repo), repo.read('lefthook.yml')]).toEqual([[], config]);
  });
});
