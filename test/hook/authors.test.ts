import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { doctor, log } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { meanwhile, nextTick } from '../support/clock.js';
import { createRepo, scarFile } from '../support/repo.js';

const ban = (word, more = '') => scarFile(`level: block\n${more}paths: ['*.ts']\nmatch:\n  text: '${word}\\(\\w*\\)'`);
const OLD = 'alert(old);\none();\ntwo();\n';
const guarded = (files = {}, options) =>
  createRepo(
    {
      '.scars/no-alert.md': ban('alert'),
      '.scars/no-stub.md': ban('stub', 'when: stop\n'),
      'a.ts': 'a();\n',
      'old.ts': OLD,
      ...files,
    },
    options,
  );
const quiet = { verdict: 'pass', told: '', shown: '' };
const named = (code) => ({ verdict: 'pass', told: '', shown: expect.stringContaining(code) });
const blamed = ({ told }) => told.match(/(?:alert|stub)\(\w+\)/g) ?? [];
const shell = (repo, command) =>
  execFileSync('sh', ['-c', command], { cwd: repo.root, env: { ...repo.env, GIT_EDITOR: 'true' }, stdio: 'pipe' });
/** Runs `command` for real. The hook is shown `as`. */
const really = (agent, repo, command, as = command) => agent.run(as, { does: () => shell(repo, command) });
const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const started = (repo) => {
  nextTick(repo);
  return startAgent(repo);
};

describe.skipIf(process.platform === 'win32')('code that the repository held', () => {
  const withPast = () => {
    const repo = guarded({ 'gone.ts': 'alert(gone);\n', '.gitignore': 'local.ts\n' }).write({
      'local.ts': 'alert(local);\n',
    });
    repo.commit('Remove', { 'gone.ts': null });
    repo.git('checkout', '-qb', 'other');
    repo.commit('Theirs', { 'b.ts': 'alert(theirs);\nstub(theirs);\nthree();\n' });
    repo.git('checkout', '-q', 'main');
    return repo;
  };

  describe('is not blamed, though a script hides the commands', () => {
    test.each([
      ['git merge other', 'git mv b.ts c.ts'],
      ['git merge other && mv b.ts c.ts && echo "more();" >> c.ts'],
      ['git switch other', 'git reset --soft main && git commit -m Squashed'],
      ['git switch other && git commit --amend -m Reworded'],
      ['git merge --squash other && git commit -m Squashed'],
      ['git checkout HEAD~1 -- gone.ts && git commit -m Back'],
      ['git revert -n HEAD && git commit -m Back'],
      ['git rm -q .gitignore'],
      ['ln -s old.ts link.ts'],
      ['ln old.ts link.ts'],
    ])('%s', async (...commands) => {
      const repo = withPast();
      const agent = await started(repo);
      for (const command of commands) expect((await really(agent, repo, command, './do-it')).told).toBe('');
      expect(await agent.stop()).toMatchObject({ verdict: 'pass', told: '' });
      await agent.run('./more', { does: { 'a.ts': 'alert(own);\n' } });
      expect(blamed(await agent.stop())).toEqual(['alert(own)']);
    });
  });

  test('what git itself brings is not even mentioned', async () => {
    const repo = withPast();
    const agent = await started(repo);
    for (const command of [
      'git checkout HEAD~1 -- gone.ts && git commit -m Back',
      'git merge other && git mv b.ts c.ts',
      'git rm -q .gitignore',
    ])
      expect(await really(agent, repo, command)).toEqual(quiet);
    expect(await agent.stop()).toEqual(quiet);
  });

  test('a function may move to another file, and a copy of it is new', async () => {
    const agent = await started(guarded());
    const does = { 'old.ts': 'one();\ntwo();\n', 'a.ts': 'a();\nalert(old);\n' };
    expect([await agent.run('./split', { does }), await agent.stop()]).toEqual([quiet, quiet]);
    await agent.run('./copy', { does: { 'c.ts': 'alert(old);\n' } });
    expect(blamed(await agent.stop())).toEqual(['alert(old)']);
  });

  test('a mistake that was mended once is new when a script makes it again', async () => {
    const repo = guarded();
    repo.commit('Mend', { 'old.ts': 'one();\ntwo();\nthree();\nfour();\n' });
    const agent = await started(repo);
    expect(blamed(await agent.run('./edit', { does: { 'old.ts': `${OLD}three();\nfour();\n` } }))).toEqual([
      'alert(old)',
    ]);
  });

  test('a file may be put back as it was, and no worse', async () => {
    const agent = await started(guarded());
    await agent.write('old.ts', 'one();\n');
    expect((await agent.write('old.ts', `${OLD}alert(old);\n`)).verdict).toBe('deny');
    expect([await agent.write('old.ts', OLD), await agent.stop()]).toEqual([quiet, quiet]);
  });

  test('a checkout filter hides no past', async () => {
    const repo = guarded();
    shell(
      repo,
      'git config filter.r.clean rev && git config filter.r.smudge rev && echo "old.ts filter=r" > .gitattributes',
    );
    shell(repo, 'git add --renormalize . && git add -A && git commit -m Filter');
    const agent = await started(repo);
    await agent.edit('old.ts', 'one', 'three');
    expect(await agent.stop()).toEqual(quiet);
    expect(repo.json('check').findings).toEqual([]);
    expect(blamed(await agent.run('./more', { does: { 'old.ts': `${OLD}alert(own);\n` } }))).toEqual(['alert(own)']);
  });

  test("without a reflog, a script's commit is named", async () => {
    const repo = guarded();
    shell(repo, 'git config core.logAllRefUpdates false && rm -r .git/logs');
    const agent = await started(repo);
    await agent.run('./do-it', { does: () => repo.commit('Edit', { 'c.ts': 'alert(unsure);\n' }) });
    expect(await agent.stop()).toEqual(named('alert(unsure)'));
  });
});

describe("other people's code", () => {
  test.each([
    ['npm install', 'node_modules/x/index.ts', quiet],
    ['./setup', 'vendor/x.ts', named('alert(x)')],
    ['pip install -t lib x && make', 'lib/x.ts', named('alert(x)')],
    ['tar xf x.tgz', 'x.ts', named('alert(x)')],
    ['npm test', 'a.ts', named('alert(x)')],
  ])('after %s', async (command, file, end) => {
    const agent = await started(guarded());
    expect([await agent.run(command, { does: { [file]: 'alert(x);\n' } }), await agent.stop()]).toEqual([quiet, end]);
  });

  test("a patch is the agent's when it wrote the patch", async () => {
    const agent = await started(guarded());
    await agent.write('fix.patch', '+alert(own);\n');
    await agent.run('git apply fix.patch theirs.patch', { does: { 'a.ts': 'alert(own);\nalert(theirs);\n' } });
    const end = await agent.stop();
    expect([blamed(end), end.shown]).toEqual([['alert(own)'], expect.stringContaining('alert(theirs)')]);
  });
});

describe('a person at the same time', () => {
  test("is named and not blamed, also in the agent's own file and after the agent has mended its part", async () => {
    const repo = guarded();
    const agent = await started(repo);
    await agent.write('a.ts', 'stub(x); // mine\n');
    meanwhile(repo, () => repo.write({ 'a.ts': 'stub(x); // theirs\nstub(x); // mine\n', 'c.ts': 'alert(person);\n' }));
    expect(await agent.run('./build', { does: { 'd.ts': 'd();\n' } })).toEqual(quiet);
    const end = await agent.stop();
    expect([end.told.match(/\w+\.ts:\d/g), end.shown.match(/\w+\.ts:\d/g)]).toEqual([['a.ts:2'], ['a.ts:1', 'c.ts:1']]);
    await agent.edit('a.ts', 'stub(x); // mine\n', '');
    expect(await agent.stop()).toEqual(quiet);
  });

  test('is not blamed when the agent then edits, stashes or commits the file', async () => {
    for (const command of ['sed -i s/a/b/ a.ts', 'git stash && ./build; git stash pop', 'git commit -am Save']) {
      const repo = guarded();
      const agent = await started(repo);
      meanwhile(repo, () => repo.write({ 'a.ts': 'a();\nstub(one);\n' }));
      await really(agent, repo, command);
      expect(await agent.stop()).toEqual(named('stub(one)'));
    }
  });

  test("is not blamed when the agent's script later moves the line to another file", async () => {
    const repo = guarded();
    const agent = await started(repo);
    meanwhile(repo, () => repo.write({ 'a.ts': 'a();\nstub(person);\n' }));
    await agent.run('npm test');
    await agent.run('./move', { does: { 'a.ts': null, 'c.ts': 'a();\nstub(person);\nmore();\n' } });
    expect(await agent.stop()).toEqual(named('stub(person)'));
  });

  test('makes no run stale', async () => {
    const repo = guarded({
      '.scars/gate.md': scarFile('level: block\nmatch:\n  command: git push\nunless:\n  ran: make check'),
    });
    const agent = await started(repo);
    await agent.write('a.ts', 'b();\n');
    await agent.run('make check');
    meanwhile(repo, () => repo.write({ 'c.ts': '' }));
    await agent.run('git fetch');
    expect((await agent.run('git push')).verdict).toBe('pass');
  });
});

describe('what the agent wrote stays its own', () => {
  test.each([
    ['a formatter', (repo) => repo.write({ 'c.ts': 'run(\n  stub(own),\n);\n' })],
    [
      'a move by a script',
      (repo, agent) => agent.run('./move', { does: () => fs.renameSync(repo.path('c.ts'), repo.path('d.ts')) }),
    ],
    [
      'a commit and a rebase',
      (repo, agent) => really(agent, repo, 'git add -A && git commit -m Mine && git rebase -f HEAD~1'),
    ],
    ['a stash', (repo, agent) => really(agent, repo, 'git stash -u && git stash pop')],
  ])('through %s', async (_, act) => {
    const repo = guarded();
    const agent = await started(repo);
    await agent.write('c.ts', 'run(stub(own))\n');
    await act(repo, agent);
    expect(blamed(await agent.stop())).toEqual(['stub(own)']);
  });

  test('when a program wrote it, when only a removal made it, and when an unknown tool was given it', async () => {
    const agent = await started(guarded({ 'c.ts': 'stub(\n  1,\nmade);\n'.replace(/\n(?!$)/g, '') }));
    await agent.run('node generate.js', { does: { 'd.ts': 'stub(program);\n' } });
    await agent.edit('c.ts', '  1,', '');
    await agent.tool(
      'mcp__editor__replace_body',
      { file: 'a.ts', body: 'stub(tool);' },
      { does: { 'a.ts': 'stub(tool);\n' } },
    );
    expect(blamed(await agent.stop()).sort()).toEqual(['stub(made)', 'stub(program)', 'stub(tool)']);
  });
});

describe('two conversations', () => {
  test('each answers for its own lines of one file', async () => {
    const repo = guarded();
    const [reader, one, other] = [await started(repo), await started(repo), await started(repo)];
    await one.edit('a.ts', 'a();', 'a();\nstub(one);');
    await other.run('./edit', { does: { 'a.ts': `${repo.read('a.ts')}stub(other);\n` } });
    expect(await reader.stop()).toEqual(quiet);
    expect([blamed(await one.stop()), blamed(await other.stop())]).toEqual([['stub(one)'], ['stub(other)']]);
  });

  test.each([
    ['edits', (other) => other.write('c.ts', 'stub(other);\n'), ['stub(other)']],
    ['runs a script', (other) => other.run('./edit', { does: { 'c.ts': 'stub(other);\n' } }), []],
  ])("while one's script runs, the other %s", async (_, act, ofOther) => {
    const repo = guarded();
    const [one, other] = [await started(repo), await started(repo)];
    await one.run('./build', { does: () => act(other) });
    const ends = [await one.stop(), await other.stop()];
    expect(ends.map(blamed)).toEqual([[], ofOther]);
    expect(ends[1].told + ends[1].shown).toContain('stub(other)');
  });
});

describe('a subagent that is still at work', () => {
  const stop = (agent, background_tasks) =>
    agent.send('Stop', { last_assistant_message: 'Waiting.', background_tasks });

  test("is waited for, though the parent's own work is not", async () => {
    const agent = await started(guarded());
    await agent.write('c.ts', 'stub(helper);\n', { subagent: 'h' });
    await agent.write('d.ts', 'stub(parent);\n');
    const first = await stop(agent, [{ id: 'h', type: 'subagent', status: 'running' }]);
    expect([blamed(first), first.shown]).toEqual([['stub(parent)'], expect.stringContaining('stub(helper)')]);
    expect(blamed(await stop(agent, [{ id: 's', type: 'shell', status: 'running' }]))).toEqual(['stub(helper)']);
  });

  test('is known by its start and end where the host lists no tasks', async () => {
    const agent = await started(guarded());
    await agent.send('SubagentStart', { agent_id: 'h', agent_type: 'general' });
    await agent.write('c.ts', 'stub(helper);\n', { subagent: 'h' });
    expect(await stop(agent)).toEqual(named('stub(helper)'));
    await agent.send('SubagentStop', { agent_id: 'h', agent_type: 'general' });
    expect(blamed(await stop(agent))).toEqual(['stub(helper)']);
  });
});

describe('bounds', () => {
  const source = (index, lib) => `use(${lib});\nalert(v${index});\nrun${index}();\n`;

  test('250 files that move and change keep their past', async () => {
    const repo = guarded(many(250, (index) => [`a/f${index}.ts`, source(index, 'lib')]));
    const agent = await started(repo);
    const does = {
      a: null,
      ...many(250, (index) => [`b/f${index}.ts`, source(index, 'core')]),
      'c.ts': 'alert(own);\n',
    };
    expect(blamed(await agent.run('./move', { does }))).toEqual(['alert(own)']);
    expect(repo.json('check').findings).toHaveLength(1);
  });

  test('300 matches that are edited stay old, and past the bound the user is told', async () => {
    const calls = (words) => Array.from({ length: 300 }, (_, index) => `log(${words(index)});\n`).join('');
    const repo = createRepo({ 'a.txt': calls((index) => `a, b, c, n${index}`) }).scar(
      'no-log',
      "level: block\nmatch:\n  text: 'log\\(.*\\)'",
    );
    const agent = await started(repo);
    expect(
      await agent.write(
        'a.txt',
        calls((index) => `a, b, renamed, n${index}`),
      ),
    ).toEqual(quiet);
    expect(
      await agent.write(
        'a.txt',
        calls((index) => `other${index}`),
      ),
    ).toEqual(named('too many of its matches'));
  });

  test('past 1,000 uncommitted files, a move blocks nothing and an edit is named', async () => {
    const repo = guarded().write(many(1001, (index) => [`u/f${1000 + index}.ts`, source(index, 'lib')]));
    const agent = await started(repo);
    expect(await agent.run('./edit', { does: { 'u/f2000.ts': 'alert(own);\n' } })).toEqual(
      named('More than 1000 files'),
    );
    await agent.run('./move', { does: () => fs.renameSync(repo.path('u'), repo.path('v')) });
    expect((await agent.stop()).verdict).toBe('pass');
  });
});

describe('a monorepo', () => {
  const monorepo = (root = {}) =>
    createRepo({
      'api/.scars/no-stub.md': scarFile("level: block\npaths: ['src/**']\nmatch:\n  text: 'stub\\(\\w*\\)'"),
      'api/.scars/no-make.md': scarFile('level: block\nmatch:\n  command: make'),
      ...root,
    });
  const ROOT = {
    '.scars/no-alert.md': ban('alert'),
    '.scars/no-sudo.md': scarFile('level: block\nmatch:\n  command: sudo'),
  };

  test("has the root's scars everywhere, and a package's in its folder", async () => {
    const repo = monorepo(ROOT);
    const agent = await started(repo);
    const both = 'alert(x);\nstub(x);\n';
    expect(blamed(await agent.write('api/src/a.ts', both)).sort()).toEqual(['alert(x)', 'stub(x)']);
    expect(blamed(await agent.write('src/a.ts', both))).toEqual(['alert(x)']);
    expect(
      Object.values(await agent.verdicts(['cd api && sudo ls', 'cd api && make', 'make && cd api && ls'])),
    ).toEqual(['deny', 'deny', 'pass']);
    expect((await agent.run('sudo ls', { cwd: 'api' })).verdict).toBe('deny');
  });

  test.each([ROOT, {}])('judges what a program at the root writes into a package (%#)', async (root) => {
    const agent = await started(monorepo(root));
    expect(
      blamed(await agent.run('./generate', { does: { 'api/src/a.ts': 'stub(in);\n', 'src/a.ts': 'stub(out);\n' } })),
    ).toEqual(['stub(in)']);
    expect(blamed(await agent.stop())).toEqual(['stub(in)']);
  });

  test('fires once for a scar that both hold, and lets neither be deleted quietly', async () => {
    const repo = monorepo({ ...ROOT, 'api/.scars/no-alert.md': ban('alert') });
    const agent = await started(repo);
    await agent.write('api/a.ts', 'alert(x);\n');
    expect((await log(repo.options)).fires).toHaveLength(1);
    expect(
      Object.values(await agent.verdicts(['rm api/.scars/no-make.md', 'cd api && rm ../.scars/no-sudo.md'])),
    ).toEqual(['ask', 'ask']);
  });
});

test('removing a whole scratch checkout deletes no scar, and removing a part of one does', async () => {
  const repo = guarded();
  repo.git('worktree', 'add', '-q', '../tree');
  repo.git('clone', '-q', '.', '../clone');
  const verdicts = await (await started(repo)).verdicts([
    'rm -rf ../tree',
    'cd .. && rm -r clone/',
    'rm -r ../tree/.scars',
    'rm -rf ../app',
  ]);
  expect(Object.values(verdicts)).toEqual(['pass', 'pass', 'ask', 'ask']);
});

describe('what is not being checked is said once, and doctor says why', () => {
  const diagnoses = async (repo) => (await doctor(repo.options)).checks.map(({ message }) => message).join('\n');

  test('when git cannot give the status', async () => {
    const repo = guarded().write({ '.git/index': 'damaged' });
    const agent = await started(repo);
    expect([await agent.run('./edit'), await agent.run('./edit'), await agent.stop()]).toEqual([
      named('git status failed'),
      quiet,
      quiet,
    ]);
    expect(await diagnoses(repo)).toContain('git status failed');
  });

  test('in a sparse checkout without the scars', async () => {
    const repo = guarded({ 'src/a.ts': '' });
    repo.git('sparse-checkout', 'set', 'src');
    const agent = await started(repo);
    expect([await agent.stop(), await agent.stop()]).toEqual([named('sparse-checkout add .scars'), quiet]);
    expect(await diagnoses(repo)).toContain('sparse-checkout add .scars');
  });

  test.each(['{"t":"step","ro', '{"t":"st'])('after the torn line %s', async (torn) => {
    const repo = guarded({
      '.scars/gate.md': scarFile('level: block\nmatch:\n  command: git push\nunless:\n  ran: make check'),
    });
    const agent = await started(repo);
    const sessions = repo.path('.git/scars/sessions');
    fs.appendFileSync(`${sessions}/${fs.readdirSync(sessions)[0]}/conversation.jsonl`, torn);
    await agent.write('a.ts', 'b();\n');
    expect([await agent.run('git push'), await agent.run('git push')]).toEqual([named('record is damaged'), quiet]);
    expect(await diagnoses(repo)).toContain('record is damaged');
  });
});
