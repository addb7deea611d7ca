import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, hook, log, trust } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo, scarFile } from '../support/repo.js';

const NO_SUDO = 'level: block\nmatch:\n  command: sudo';
const NO_HACK = "level: block\npaths: ['src/**']\nmatch:\n  text: HACK";
const payload = (repo, command, id = 'call') => ({
  session_id: 's',
  cwd: repo.root,
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
  tool_use_id: id,
});

describe('the project is found from what the action touches', () => {
  test('through spaces, subfolders and links', async () => {
    const repo = createRepo({ 'src/deep/a.txt': '' }, { name: "my shop's app" }).scar('no-hack', NO_HACK);
    fs.symlinkSync(repo.root, path.join(repo.home, 'link'));
    fs.symlinkSync(repo.path('src/deep'), repo.path('shortcut'));
    const agent = await startAgent(repo);
    for (const file of [path.join(repo.home, 'link/src/b.txt'), 'shortcut/b.txt'])
      expect((await agent.write(file, 'HACK', { cwd: repo.home })).verdict).toBe('deny');
    expect((await agent.run('echo HACK > b.txt', { cwd: 'src/deep' })).verdict).toBe('deny');
    expect((await agent.write(path.join(repo.home, 'src/b.txt'), 'HACK')).verdict).toBe('pass');
  });

  test('in a worktree, even before the scars are committed, with one log for all', async () => {
    const repo = createRepo().scar('no-hack', NO_HACK);
    repo.git('worktree', 'add', '-q', '.claude/worktrees/fix');
    const agent = await startAgent(repo);
    expect(
      (await agent.write('.claude/worktrees/fix/src/a.txt', 'HACK', { cwd: '.claude/worktrees/fix' })).verdict,
    ).toBe('deny');
    expect((await log(repo.options)).fires).toMatchObject([{ path: 'src/a.txt' }]);
  });

  test("a command in another project is judged by that project's scars", async () => {
    const [strict, lax] = [createRepo().scar('no-sudo', NO_SUDO), createRepo()];
    expect((await (await startAgent(strict)).run(`cd ${lax.root} && sudo ls`)).verdict).toBe('pass');
    expect((await (await startAgent(lax)).run(`cd ${strict.root} && sudo ls`)).verdict).toBe('deny');
  });
});

describe('a fault lets the call through and is named once', () => {
  test.each([
    ['a broken scar', 'match: [', 'HACK', /bad\.md:2/],
    [
      'a runaway regex',
      "level: block\nmatch:\n  text: '(x+x+)+y'",
      `y${'x'.repeat(50)}`,
      /bad\.md.*ran past the limit/,
    ],
    [
      'a file too large to parse',
      'level: block\nlanguage: python\nmatch:\n  code: print($A)',
      'print(1)\n'.repeat(150_000),
      /limit of 1 MB/,
    ],
  ])('%s', async (_, front, content, notice) => {
    const agent = await startAgent(createRepo().scar('bad', front).scar('no-sudo', NO_SUDO));
    expect(await agent.write('a.py', content)).toMatchObject({ verdict: 'pass', shown: expect.stringMatching(notice) });
    expect(await agent.write('b.py', content)).toMatchObject({ verdict: 'pass', shown: '' });
    expect((await agent.run('sudo ls')).verdict).toBe('deny');
  });

  test('a payload that is not JSON, or is too large', () => {
    const repo = createRepo().scar('no-sudo', NO_SUDO);
    const send = (input) => repo.run(['hook', 'claude-code'], { input });
    expect(send('{"cut')).toEqual({ status: 0, stderr: '', stdout: expect.stringMatching(/systemMessage.*not JSON/) });
    expect(send('{"cut')).toEqual({ status: 0, stderr: '', stdout: '' });
    expect(send(JSON.stringify(payload(repo, `sudo ${'a'.repeat(33 * 2 ** 20)}`))).stdout).toMatch(
      /^\{"systemMessage".*limit of 32 MB/,
    );
  });

  test('an unknown host never exits 2, which would block every call', () => {
    expect(createRepo().run(['hook', 'clod'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('is not a host'),
    });
  });

  test('state that cannot be written: scars still deny and warn, and nobody is sent back', async () => {
    const repo = createRepo()
      .scar('no-sudo', NO_SUDO)
      .scar('hack', NO_HACK.replace('block', 'warn'))
      .scar('sorry', 'level: block\nmatch:\n  reply: sorry');
    const agent = await startAgent(repo.write({ '.git/scars': 'a file in the way' }));
    expect([(await agent.run('sudo ls')).verdict, (await agent.write('src/a.txt', 'HACK')).verdict]).toEqual([
      'deny',
      'warn',
    ]);
    expect(await agent.stop('sorry')).toMatchObject({
      verdict: 'pass',
      shown: expect.stringContaining('cannot be written'),
    });
  });

  test('damaged state is rebuilt, and a run that may be lost blocks nothing', async () => {
    const repo = createRepo()
      .scar('no-sudo', NO_SUDO)
      .scar('lint', 'level: block\nmatch:\n  command: git commit\nunless:\n  ran: make lint');
    const agent = await startAgent(repo);
    await agent.write('a.ts', 'a();');
    expect((await agent.run('git commit -m a')).verdict).toBe('deny');
    for (const file of fs
      .readdirSync(repo.path('.git/scars'), { recursive: true })
      .map((name) => repo.path(`.git/scars/${name}`))) {
      if (fs.statSync(file).isFile()) fs.writeFileSync(file, '\0{"torn');
    }
    expect(await agent.verdicts(['sudo ls', 'git commit -m a'])).toEqual({
      'sudo ls': 'deny',
      'git commit -m a': 'pass',
    });
    expect((await log(repo.options)).fires).toMatchObject([{ scar_id: 'no-sudo' }]);
  });
});

test('a changed scar takes effect at the next call, and SCARS=off switches the hook off', async () => {
  const repo = createRepo().scar('rule', NO_SUDO);
  const agent = await startAgent(repo);
  expect(
    await hook({
      cwd: repo.root,
      env: { ...repo.env, SCARS: 'off' },
      host: 'claude-code',
      payload: payload(repo, 'sudo ls'),
    }),
  ).toBeUndefined();
  repo.scar('rule', NO_SUDO.replace('sudo', 'doas'));
  expect(await agent.verdicts(['sudo ls', 'doas ls'])).toEqual({ 'sudo ls': 'pass', 'doas ls': 'deny' });
});

test('50 hooks at once all answer, lose no fire, and log a call that comes twice once', async () => {
  const repo = createRepo().scar('no-sudo', NO_SUDO);
  const calls = Array.from({ length: 50 }, (_, index) =>
    payload(repo, `sudo task ${index % 40}`, `call-${index % 40}`),
  );
  const answers = await Promise.all(
    calls.map((call) => repo.start(['hook', 'claude-code'], { input: JSON.stringify(call) })),
  );
  expect(answers.filter(({ stdout }) => stdout.includes('"deny"'))).toHaveLength(50);
  expect((await log(repo.options)).fires).toHaveLength(40);
});

test('a secret in a command is masked in the answer and in the log', async () => {
  const repo = createRepo().scar('no-sudo', NO_SUDO);
  const token = `ghp_${'Zx9'.repeat(12)}`;
  const { told } = await (await startAgent(repo)).run(`sudo deploy ${token}`);
  expect(told + JSON.stringify(await log(repo.options))).not.toContain(token);
  expect(told).toContain('[masked]');
});

describe('script scars', () => {
  const withScript = async (source, files) => {
    const repo = createRepo({
      '.scars/own.md': scarFile("level: block\npaths: ['*.txt']\nmatch:\n  script: ./own.mjs"),
      '.scars/own.mjs': source,
      ...files,
    });
    await trust({ ...repo.options, approve: () => true });
    return repo;
  };

  test('give the same findings in the hook and in check, whatever they print', async () => {
    const repo = await withScript(
      "export default async ({ after }) => { console.log('noise'); return after.includes('\\t') && { line: 2, message: 'Use spaces.' }; };",
    );
    const agent = await startAgent(repo);
    expect([(await agent.write('a.txt', 'a\n\tb')).told, (await agent.write('a.txt', 'a')).verdict]).toEqual([
      expect.stringMatching(/Use spaces[\s\S]*a\.txt:2/),
      'pass',
    ]);
    expect(repo.write({ 'b.txt': 'a\n\tb' }).json('check').findings).toMatchObject([
      { path: 'b.txt', line: 2, message: 'Use spaces.' },
    ]);
  });

  test.each([
    ['export default () => { for (;;); };', /ran past the limit/],
    ['export default () => process.exit(2);', /ended its process/],
    ["export default () => { throw new Error('oops'); };", /failed: oops/],
    ['export const check = 1;', /default export/],
  ])('%s blocks nothing', async (source, notice) => {
    const agent = await startAgent(await withScript(source));
    expect(await agent.write('a.txt', 'a')).toMatchObject({ verdict: 'pass', shown: expect.stringMatching(notice) });
  });

  test('lose their trust when a module that they import changes', async () => {
    const repo = await withScript("export { default } from './lib.mjs';", {
      '.scars/lib.mjs': 'export default () => true;',
    });
    expect((await check(repo.write({ 'a.txt': 'a' }).options)).findings).toHaveLength(1);
    repo.write({ '.scars/lib.mjs': 'export default () => 1;' });
    expect(await check(repo.options)).toMatchObject({
      findings: [],
      problems: [{ message: expect.stringContaining('scars trust') }],
    });
    expect(repo.run(['trust']).status).toBe(1);
  });
});

test('a fire counts under the model that the conversation began with', async () => {
  const repo = createRepo().scar('no-sudo', NO_SUDO);
  const [named, unnamed] = [await startAgent(repo), await startAgent(repo)];
  await named.send('SessionStart', { source: 'startup', model: 'large' });
  for (const agent of [named, unnamed]) await agent.run('sudo ls');
  const modelOf = async ({ session }) => (await log({ ...repo.options, session })).fires.map(({ model }) => model);
  expect([await modelOf(named), await modelOf(unnamed)]).toEqual([['large'], [undefined]]);
});
