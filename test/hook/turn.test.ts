import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { log } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo, scarFile } from '../support/repo.js';

const NO_ALERT = "level: block\npaths: ['*.ts']\nmatch:\n  text: 'alert\\(\\w*\\)'";
const guarded = (files = {}, front = NO_ALERT, options) =>
  createRepo({ '.scars/no-alert.md': scarFile(front), ...files }, options);
const quiet = { verdict: 'pass', told: '', shown: '' };

describe('what a program wrote', () => {
  test('is told after the command, sends the agent back once, and is then shown to the user', async () => {
    const repo = guarded({ 'a.ts': 'a();\n' });
    const agent = await startAgent(repo);
    expect((await agent.run('python3 edit.py', { does: { 'a.ts': 'a();\nalert(1);\n' } })).told).toMatch(
      /no-alert[\s\S]*a\.ts:2/,
    );
    expect(await agent.run('npm test')).toEqual(quiet);
    expect((await agent.stop()).verdict).toBe('send-back');
    expect(await agent.stop()).toMatchObject({ verdict: 'pass', shown: expect.stringContaining('no-alert') });
    expect((await log(repo.options)).fires).toHaveLength(1);
  });

  test.each([
    ['in a repository', {}],
    ['before the first commit', { commit: false }],
  ])('counts when it was committed meanwhile, %s', async (_, options) => {
    const repo = guarded({}, NO_ALERT, options);
    const agent = await startAgent(repo);
    await agent.run('./edit-and-commit', { does: () => repo.commit('Edit', { 'b.ts': 'alert(1);\n' }) });
    expect((await agent.stop()).told).toContain('b.ts:1');
  });

  test("counts in a file that the user had changed, without the user's part", async () => {
    const agent = await startAgent(guarded().write({ 'a.ts': 'alert(mine);\n' }));
    const { told } = await agent.run('node edit.js', { does: { 'a.ts': 'alert(mine);\nalert(theirs);\n' } });
    expect([told.includes('theirs'), told.includes('mine')]).toEqual([true, false]);
  });

  test('makes an earlier run stale, though a formatter does not spoil its own', async () => {
    const agent = await startAgent(
      guarded({ 'a.ts': '' }, 'level: block\nmatch:\n  command: git commit\nunless:\n  ran: make fmt'),
    );
    await agent.run('make fmt', { does: { 'a.ts': 'a();\n' } });
    expect((await agent.run('git commit -am a')).verdict).toBe('pass');
    await agent.run('node edit.js', { does: { 'a.ts': 'b();\n' } });
    expect((await agent.run('git commit -am a')).verdict).toBe('deny');
  });
});

describe("what is not the agent's doing", () => {
  const withBranch = () => {
    const repo = guarded({ 'a.ts': 'a();\n', 'old.ts': 'alert(old);\nrest();\n' });
    repo.git('checkout', '-q', '-b', 'other');
    repo.commit('Alert', { 'a.ts': 'alert(other);\n', 'new.ts': 'alert(other);\n' });
    repo.git('checkout', '-q', 'main');
    return repo;
  };
  const conflict = (repo) => expect(() => repo.git('merge', 'other')).toThrow();

  test.each([
    ['a branch switch', () => {}, (repo) => repo.git('checkout', '-q', 'other')],
    ['a pull', () => {}, (repo) => repo.git('pull', '-q', '--ff-only', '.', 'other')],
    ['a merge', (repo) => repo.commit('Diverge', { 'c.ts': '' }), (repo) => repo.git('merge', '-q', 'other')],
    ['a merge in progress', (repo) => repo.commit('Diverge', { 'a.ts': 'b();\n' }), conflict],
    ['a cherry-pick', (repo) => repo.commit('Diverge', { 'c.ts': '' }), (repo) => repo.git('cherry-pick', 'other')],
    [
      "the user's stash",
      (repo) => repo.write({ 'a.ts': 'alert(1);\n', 'u.ts': 'alert(2);\n' }).git('stash', '-u'),
      (repo) => repo.git('stash', 'pop'),
    ],
    ["committing the user's work", (repo) => repo.write({ 'a.ts': 'alert(1);\n' }), (repo) => repo.commit('Save')],
    ['a moved file', () => {}, (repo) => repo.write({ 'old.ts': null, 'lib/moved.ts': 'alert(old);\nrest();\n' })],
    [
      'a moved untracked file',
      (repo) => repo.write({ 'u.ts': 'alert(1);\n' }),
      (repo) => repo.write({ 'u.ts': null, 'v.ts': 'alert(1);\n' }),
    ],
  ])('%s', async (_, prepare, act) => {
    const repo = withBranch();
    prepare(repo);
    const agent = await startAgent(repo);
    expect(await agent.run('./do-it', { does: () => act(repo) })).toEqual(quiet);
    expect(await agent.stop()).toEqual(quiet);
    const { told } = await agent.run('./more', { does: { 'a.ts': `${repo.read('a.ts')}alert(own);\n` } });
    expect(told.match(/alert\(\w+\)/g)).toEqual(['alert(own)']);
  });

  test.each(['merge --squash other', 'cherry-pick -n other', 'checkout other -- a.ts', 'restore -s other a.ts'])(
    'what git %s brings',
    async (command) => {
      const repo = withBranch();
      const agent = await startAgent(repo);
      expect(await agent.run(`git ${command}`, { does: () => repo.git(...command.split(' ')) })).toEqual(quiet);
      expect(await agent.stop()).toEqual(quiet);
    },
  );

  test('but its own commit still is, after a rebase', async () => {
    const repo = withBranch();
    const agent = await startAgent(repo);
    const does = () => [repo.commit('Mine', { 'mine.ts': 'alert(own);\n' }), repo.git('rebase', '-q', 'other')];
    expect((await agent.run('./do-it', { does })).told.match(/alert\(\w+\)/g)).toEqual(['alert(own)']);
  });

  test('keeping one side of a conflict as it stands', async () => {
    const repo = guarded({ 'a.ts': 'a();\n' }, "level: block\nmatch:\n  text: 'open\\(\\);\\nclose'");
    repo.write({ 'a.ts': '<<<<<<< ours\nb();\n=======\nopen();\n>>>>>>> theirs\nclose();\n' });
    const agent = await startAgent(repo);
    const write = async (text) => (await agent.write('a.ts', text, { does: {} })).verdict;
    expect([await write('open();\nclose();\n'), await write('open();\nclose();\n'.repeat(2))]).toEqual([
      'pass',
      'deny',
    ]);
  });

  test("the user's index, stash and refs are left as they were", async () => {
    const repo = guarded({ 'a.ts': '' }).write({ 'a.ts': 'b();\n' });
    const state = () => [
      fs.readFileSync(repo.path('.git/index'), 'hex'),
      repo.git('for-each-ref'),
      repo.git('count-objects'),
    ];
    const before = state();
    const agent = await startAgent(repo);
    await agent.run('./edit', { does: { 'b.ts': 'alert(1);\n' } });
    await agent.stop();
    expect(state()).toEqual(before);
  });
});

describe('the end of a turn', () => {
  test('a warning goes to the user now and to the agent at the next prompt', async () => {
    const agent = await startAgent(guarded({}, `when: stop\n${NO_ALERT.replace('block', 'warn')}`));
    expect(await agent.write('a.ts', 'alert(1);\n')).toEqual(quiet);
    expect(await agent.stop()).toMatchObject({ verdict: 'pass', shown: expect.stringContaining('no-alert') });
    expect((await agent.prompt('Next.')).told).toContain('no-alert');
    expect(await agent.prompt('And next.')).toEqual(quiet);
  });

  test.each(['warn', 'ask'])('what went ahead at %s is not raised again', async (level) => {
    const agent = await startAgent(guarded({}, NO_ALERT.replace('block', level)));
    expect((await agent.write('a.ts', 'alert(1);\n', { approve: true })).verdict).toBe(level);
    expect([await agent.run('npm test'), await agent.stop()]).toEqual([quiet, quiet]);
  });

  test('a refused ask that arrives by another route is sent back', async () => {
    const agent = await startAgent(guarded({}, NO_ALERT.replace('block', 'ask')));
    await agent.write('a.ts', 'alert(1);\n');
    await agent.run('node edit.js', { does: { 'a.ts': 'alert(1);\n' } });
    expect((await agent.stop()).verdict).toBe('send-back');
  });

  test('ends even when each mend brings a new finding, and when the host echoes the feedback as a prompt', async () => {
    const repo = guarded();
    const agent = await startAgent(repo);
    const verdicts = [];
    for (let round = 0; round < 5; round++) {
      await agent.run('node edit.js', { does: { 'a.ts': `alert(${round});\n` } });
      const { verdict, told } = await agent.stop();
      verdicts.push(verdict);
      if (told) await agent.prompt(told);
    }
    expect(verdicts).toEqual(['send-back', 'send-back', 'send-back', 'pass', 'pass']);
  });

  test('a command can call for another by then', async () => {
    const agent = await startAgent(
      guarded({}, 'level: block\nwhen: stop\nmatch:\n  command: make migrate\nunless:\n  ran: make schema'),
    );
    expect((await agent.run('make migrate')).verdict).toBe('pass');
    expect((await agent.stop()).verdict).toBe('send-back');
    await agent.run('make schema');
    expect(await agent.stop()).toEqual(quiet);
  });

  test('a companion file counts though it is committed already', async () => {
    const repo = guarded(
      { 'schema.sql': '' },
      'level: block\npaths: schema.sql\nmatch:\n  file: edit\nunless:\n  changed: migrations/**',
    );
    const agent = await startAgent(repo);
    await agent.write('migrations/1.sql', 'a');
    await agent.run('git commit -am a', { does: () => repo.commit('Migrate') });
    await agent.write('schema.sql', 'a');
    expect(await agent.stop()).toEqual(quiet);
  });

  test('without git, direct edits are still judged', async () => {
    const agent = await startAgent(guarded({ 'a.ts': 'alert(old);\n' }, `when: stop\n${NO_ALERT}`, { git: false }));
    await agent.edit('a.ts', ';', ';\nalert(1);');
    await agent.edit('a.ts', 'old', 'old');
    expect((await agent.stop()).told.match(/alert\(\w+\)/g)).toEqual(['alert(1)']);
  });
});

describe('notes', () => {
  const note = (text) => scarFile("confidence: proven\npaths: ['pay/**']", text);

  test('reach each subagent once, and an observation reaches nobody', async () => {
    const agent = await startAgent(
      createRepo({
        '.scars/cents.md': note('Use cents.'),
        '.scars/maybe.md': scarFile("paths: ['pay/**']", 'Perhaps.'),
      }),
    );
    const told = [];
    for (const subagent of [undefined, undefined, 'helper', 'helper'])
      told.push((await agent.read('pay/a.ts', { subagent })).told);
    expect(told.map((text) => /cents/.test(text))).toEqual([true, false, true, false]);
    expect(told.join('')).not.toContain('Perhaps');
  });

  test('past the budget, wait for the next call', async () => {
    const files = {
      '.scars/a.md': note('First '.repeat(20)),
      '.scars/b.md': note('Second '.repeat(20)),
      '.scars/config.yml': 'note_tokens: 40\n',
    };
    const agent = await startAgent(createRepo(files));
    expect((await agent.read('pay/a.ts')).told).not.toContain('Second');
    expect((await agent.read('pay/a.ts')).told).toContain('Second');
  });
});
