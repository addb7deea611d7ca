// The conditions on what the agent has done and on the branch's base, and the keys of a command, in each source of events.
import { describe, expect, test } from 'vitest';
import { ADAPTERS, addStarters, check, listScars, rewind, testScars } from '../../src/index.js';
import { parseScar } from '../../src/scar/parse.js';
import { weakening } from '../../src/scar/weakening.js';
import { edit, fail, ROOT, run, user, verdict } from '../engine/shell/support.js';
import { startAgent } from '../support/agent.js';
import { converse } from '../support/history.js';
import { createRepo, scarFile } from '../support/repo.js';

const guard = (condition) => `level: block\npaths: [ui/]\nmatch:\n  file: [create, edit]\nunless:\n  ${condition}`;
const READ = guard('read: DESIGN.md');
const USED = guard('used: { name: Skill, input: house-style }');
const FAILED = guard('failed: npm test');
const FROZEN = 'level: block\npaths: [db/]\nmatch:\n  file: [edit, delete]\nif:\n  in_base: true';
const paint = async (agent) => (await agent.write('ui/a.css', `a { z-index: ${Math.random()} }\n`)).verdict;

describe('in the hook', () => {
  test('`read` holds after a tool or a command has shown the file, for the rest of the conversation', async () => {
    const repo = createRepo({ 'docs/DESIGN.md': '# Design\n', 'README.md': '' }).scar('rule', READ);
    const ways = [
      (agent) => agent.read('docs/DESIGN.md'),
      (agent) => agent.run('cd docs && head DESIGN.md'),
      (agent) => agent.run('cat docs/*.md'),
    ];
    for (const show of ways) {
      const agent = await startAgent(repo);
      await agent.read('README.md');
      await agent.run('ls docs/DESIGN.md; cat docs/*.txt');
      expect(await paint(agent)).toBe('deny');
      expect((await agent.run('cat docs/DESIGN.md && echo a > ui/b.css')).verdict).toBe('deny');
      await show(agent);
      await agent.prompt('Now the footer.');
      expect(await paint(agent)).toBe('pass');
    }
  });

  test('`used` needs both the name and the input, and a call that worked', async () => {
    const agent = await startAgent(createRepo().scar('rule', USED));
    await agent.tool('Skill', { skill: 'release' });
    await agent.tool('WebSearch', { query: 'house-style' });
    await agent.tool('Skill', { skill: 'house-style' }, { fails: true });
    expect(await paint(agent)).toBe('deny');
    await agent.tool('Skill', { skill: 'house-style' });
    expect(await paint(agent)).toBe('pass');
  });

  test('`failed` holds until the turn ends', async () => {
    const agent = await startAgent(createRepo().scar('rule', FAILED));
    await agent.run('npm test');
    await agent.run('npm run lint', { fails: true });
    expect(await paint(agent)).toBe('deny');
    await agent.run('npm test', { fails: true });
    expect([await paint(agent), await paint(agent)]).toEqual(['pass', 'pass']);
    await agent.prompt('Next bug.');
    expect(await paint(agent)).toBe('deny');
  });

  test("`ran: { kind }` knows the project's own commands, which the agent cannot add to unasked", async () => {
    const front = 'level: block\nmatch:\n  command: git commit\nunless:\n  ran: { kind: lint }';
    const repo = createRepo({ '.scars/config.yml': 'commands:\n  lint: polish all\n' }).scar('rule', front);
    const agent = await startAgent(repo);
    await agent.write('a.js', 'run();\n');
    expect((await agent.run('polish docs && git commit')).told).toContain(
      'The linter has not run since the last edit.',
    );
    expect((await agent.run('polish all && git commit')).verdict).toBe('pass');
    expect((await agent.edit('.scars/config.yml', 'polish all', '[polish all, ls]')).verdict).toBe('ask');
    repo.write({ '.scars/config.yml': 'commands:\n  lint: a && b\n' });
    expect((await listScars(repo.options)).problems).toMatchObject([
      { line: 2, message: expect.stringContaining('one program') },
    ]);
  });
});

test('`in_base` tells merged files from those of the branch, in the hook, in `check` and in history', async () => {
  const repo = createRepo({ 'db/1.sql': 'a\n' });
  repo.git('switch', '-qc', 'topic');
  repo.commit('Add', { 'db/2.sql': 'a\n' });
  repo.commit('Refine', { 'db/2.sql': 'b\n' });
  const broke = repo.commit('Break', { 'db/1.sql': 'b\n' });
  repo.scar('frozen', FROZEN);
  const agent = await startAgent(repo);
  expect(await agent.verdicts(['rm db/1.sql', 'mv db/1.sql db/3.sql', 'rm db/2.sql'])).toEqual({
    'rm db/1.sql': 'deny',
    'mv db/1.sql db/3.sql': 'deny',
    'rm db/2.sql': 'pass',
  });
  repo.write({ 'db/1.sql': 'c\n', 'db/2.sql': 'c\n' }).git('add', 'db');
  for (const options of [{}, { staged: true }])
    expect((await check({ ...repo.options, ...options })).findings.map(({ path }) => path)).toEqual(['db/1.sql']);

  repo.git('reset', '-q', '--hard');
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', '--no-ff', '-m', 'Merge', 'topic');
  const late = repo.commit('Late', { 'db/2.sql': 'd\n' });
  const [{ hits }] = (await rewind(repo.options)).scars;
  expect(hits.map(({ ref }) => [broke, late].findIndex((id) => id.startsWith(ref))).sort()).toEqual([0, 1]);

  repo.git('branch', '-m', 'elsewhere');
  expect((await agent.run('rm db/1.sql')).verdict).toBe('pass');
});

test('a replay of transcripts knows what was read, used and failed, and a commit does not', async () => {
  const repo = createRepo().scar('read', READ).scar('used', USED).scar('failed', FAILED).scar('frozen', FROZEN);
  const write = { tool: 'Write', input: { file_path: repo.path('ui/a.css'), content: 'a {}' } };
  const sql = { tool: 'Edit', input: { file_path: repo.path('db/1.sql'), old_string: 'a', new_string: 'b' } };
  const careful = [
    { bash: 'cat DESIGN.md' },
    { tool: 'Skill', input: { skill: 'house-style' } },
    { bash: 'npm test', error: 'Exit code 1' },
  ];
  converse(repo, 'careful', [{ user: 'Go.' }, ...careful, write]);
  converse(repo, 'hasty', [{ user: 'Go.' }, write, sql, ...careful]);
  repo.commit('Paint', { 'ui/a.css': 'a {}' });
  const { scars } = await rewind(repo.options);
  expect(Object.fromEntries(scars.map(({ id, hits }) => [id, hits.map(({ ref }) => ref)]))).toEqual({
    read: ['hasty'],
    used: ['hasty'],
    failed: ['hasty'],
    frozen: [],
  });
});

test('each has a line in a session example', async () => {
  const examples = (bad, good) =>
    `Do it.\n\n## Bad\n\`\`\`session\n${bad}\n\`\`\`\n\n## Good\n\`\`\`session\n${good}\n\`\`\``;
  const repo = createRepo({ '.scars/config.yml': 'commands: { types: [polish] }' })
    .scar('read', READ, examples('run: cat DESIGN.md > ui/a.css', 'run: cat DESIGN.md\nedit: ui/a.css'))
    .scar('used', USED, examples('tool: Skill other\nedit: ui/a.css', 'tool: Skill house-style\nedit: ui/a.css'))
    .scar('failed', FAILED, examples('run: npm test\nedit: ui/a.css', 'fail: npm test\nedit: ui/a.css'))
    .scar('kind', guard('ran: { kind: types }'), examples('edit: ui/a.css', 'run: polish\nedit: ui/a.css'))
    .scar('frozen', FROZEN, examples('in_base: db/1.sql\nedit: db/1.sql', 'edit: db/2.sql'))
    .scar('front', 'match: { command: { run: make, background: true } }', examples('background: make', 'run: make'));
  const { scars } = await testScars(repo.options);
  expect(scars.map(({ status, failures }) => [status, failures])).toEqual(Array(6).fill(['proven', []]));
});

describe('kinds of run', () => {
  const files = { 'package.json': '{"scripts":{"tidy":"prettier -w .","all":"tsc && vitest run"}}' };
  test.each([
    ['lint', [run('npx eslint .')], 'silent'],
    ['lint', [run('npm run all')], 'fires'],
    ['lint', [fail('ruff check')], 'fires'],
    ['lint', [run('ruff check | tail')], 'fires'],
    ['lint', [run('ruff check'), edit('a.py')], 'fires'],
    ['lint', [run('tox')], 'unknown'],
    ['types', [run('npm run all')], 'silent'],
    ['tests', [run('npm run all')], 'silent'],
    ['tests', [run('pip install pytest')], 'fires'],
    ['build', [run('cargo build')], 'silent'],
    ['format', [run('npm run tidy')], 'silent'],
    ['format', [run('ruff format')], 'silent'],
    ['format', [run('ruff check')], 'fires'],
  ])('ran %s, case %#', (kind, events, expected) => {
    const front = `match: { command: git commit }\nunless: { ran: { kind: ${kind} } }`;
    expect(verdict(front, [edit('a.ts'), ...events, 'git commit'], files)).toBe(expected);
  });

  test.each([
    [[fail('npm run all', 'Tests: 1 failed')], 'fires'],
    [[run('pytest | tail', { output: '1 failed in 2s' })], 'fires'],
    [[run('pytest | tail')], 'unknown'],
    [[run('pytest')], 'silent'],
    [[fail('pytest'), user('Leave it.')], 'silent'],
  ])('failed tests, case %#', (events, expected) => {
    const front = 'match: { command: git commit }\nif: { failed: { kind: tests } }';
    expect(verdict(front, [user('Go.'), ...events, 'git commit'], files)).toBe(expected);
  });

  test('a tool call that was cut short leaves `used` unknown', () => {
    const call = { kind: 'tool', name: 'Task', input: `${'word '.repeat(1000)}review` };
    expect(verdict('match: { command: rm }\nunless: { used: { input: review } }', [call, 'rm a'])).toBe('unknown');
  });
});

describe('keys of a command', () => {
  test.each([
    [
      "run: gh pr create, values: { --base: '^old$' }",
      ['gh pr create -B old', 'gh pr create --base=old', 'B=old; gh pr create --base $B'],
      ['gh pr create', 'gh pr create -B older', 'gh pr create -B new -t old', 'gh pr create -t --base old'],
      ['gh pr create -B "$B"', 'gh pr create $ARGS'],
    ],
    [
      "run: ship, values: { env: prod, -tags: '^e2e' }",
      ['ship -tags=e2e --env prod', 'ship --env=prod -tags e2e'],
      ['ship --env prod', 'ship --env --prod -tags e2e'],
      [],
    ],
    [
      'run: kubectl apply, without_values: { -n: staging }',
      ['kubectl apply', 'kubectl -n prod apply staging'],
      ['kubectl apply --namespace staging'],
      ['kubectl apply -n $NS'],
    ],
    ['run: make, background: true', ['make &', '(cd a && nohup make) & wait'], ['make && ls &>log', 'ls & make'], []],
    ['run: make, background: false', ['make'], ['make &'], []],
    [
      "run: git add, unquoted: '\\['",
      ['git add a/[id]/b', 'sudo git add "a"/[id]'],
      ["git add 'a/[id]'", 'git add a/\\[id\\]', 'git add "[a]" *.ts'],
      [],
    ],
    [
      "run: rm, unquoted: '^[$~]'",
      ['rm $DIR/a', 'D=a; rm $D', 'rm ~/a', 'rm $(ls)'],
      ['rm "$DIR/a"', 'f() { rm "$1"; }; f $A'],
      [],
    ],
  ])('%s', (keys, fires, silent, unknown) => {
    const judged = (lines) => lines.map((line) => [line, verdict(`match: { command: { ${keys} } }`, [line])]);
    for (const [expected, lines] of Object.entries({ fires, silent, unknown }))
      expect(judged(lines)).toEqual(lines.map((line) => [line, expected]));
  });

  test.each([
    [
      'claude-code',
      (input) => ({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: input }),
      { run_in_background: true },
    ],
    [
      'gemini',
      (input) => ({ hook_event_name: 'BeforeTool', tool_name: 'run_shell_command', tool_input: input }),
      { is_background: true },
    ],
    ['copilot', (input) => ({ toolName: 'bash', toolArgs: input }), { mode: 'async' }],
  ])('%s can send a command to the background', (host, payloadOf, field) => {
    const verdictOn = (input) => {
      const payload = { cwd: ROOT, ...payloadOf({ command: 'make', ...input }) };
      const [action] = ADAPTERS[host].decode({
        payload,
        event: host === 'copilot' ? 'preToolUse' : undefined,
        env: {},
      }).actions;
      return verdict('match: { command: { run: make, background: true } }', [{ ...action, cwd: ROOT }]);
    };
    expect([verdictOn(field), verdictOn({})]).toEqual(['fires', 'silent']);
  });
});

test.each([
  ['match: { command: rm }', 'match: { command: rm }\nunless: { read: a.md }', 'gains a condition'],
  ['match: { command: rm }', 'match: { command: rm, unless: { used: Skill } }', 'gains a condition'],
  ['match: { command: rm }', 'match: { command: { run: rm, background: true } }', 'has its trigger changed'],
  ['match: { command: rm }', 'once: turn\nmatch: { command: rm }', 'fires only once a turn'],
  [
    'once: turn\nmatch: { command: rm }',
    'once: conversation\nmatch: { command: rm }',
    'fires only once a conversation',
  ],
])('from %j to %j is a weakening', (strict, weak, how) => {
  const [before, after] = [strict, weak].map((front) => parseScar(scarFile(front), `${ROOT}/a.md`).scar);
  expect(weakening(before, after)).toBe(how);
  if (!how.includes('trigger')) expect(weakening(after, before)).toBeUndefined();
});

describe('starters in the hook', () => {
  async function using(id, files) {
    const repo = createRepo(files);
    await addStarters({ ...repo.options, ids: [id] });
    return repo;
  }

  test('an answer in the question tool is consent', async () => {
    const agent = await startAgent(await using('ask-before-push'));
    expect((await agent.run('git push')).verdict).toBe('ask');
    const question = { tool_name: 'AskUserQuestion', tool_input: { questions: [{ question: 'Push it?' }] } };
    await agent.send('PostToolUse', { ...question, tool_response: { answers: { 'Push it?': 'Yes' } } });
    expect((await agent.run('git push')).verdict).toBe('pass');
  });

  test('only the paths that a command names can lose work', async () => {
    const repo = await using('keep-uncommitted-work', { 'src/cart.ts': '1\n', 'docs/faq.md': '1\n' });
    repo.write({ 'src/cart.ts': '2\n', 'docs/draft.md': '1\n' });
    const want = {
      'git restore docs': 'pass',
      'cd docs && git checkout -- .': 'pass',
      'git clean -f src': 'pass',
      'git restore docs/faq.md src/cart.ts': 'ask',
      "git restore '*.ts'": 'ask',
      'cd docs && git restore :/src': 'ask',
      'git clean -f $FILES': 'ask',
      'git clean -f docs': 'ask',
      'cd src && git clean -fd': 'pass',
      'cd src && git clean -fdx': 'ask',
      'git clean -fd': 'ask',
      'git checkout main --': 'pass',
      'git checkout -f main --': 'ask',
      'for f in docs/faq.md docs; do git restore $f; done': 'pass',
      'for f in docs/faq.md src/cart.ts; do git restore $f; done': 'ask',
    };
    const agent = await startAgent(repo);
    expect(await agent.verdicts(Object.keys(want))).toEqual(want);
    await agent.run('for f in src src/cart.ts; do git restore $f; done');
    expect(repo.json('log').fires).toHaveLength(Object.values(want).filter((one) => one === 'ask').length + 1);
  });

  test('a piped run is judged by what the pipe left of its output', async () => {
    const agent = await startAgent(await using('no-piped-tests'));
    expect((await agent.run('npm test | tail -5', { output: 'Tests  4 passed (4)' })).verdict).toBe('pass');
    expect((await agent.run('npm test | head -1', { output: 'RUN v3' })).told).toMatch(/went ahead.*pipefail/s);
  });
});

test('a command that the user spelled out counts as asked for, though its secret is kept masked', async () => {
  const repo = createRepo().scar('no-sql', 'level: block\nmatch:\n  command: [psql, mysql]\nunless:\n  asked: true');
  const asked = ['psql postgres://app:hunter22@test/app', 'mysql -phunter22 test'];
  const agent = await startAgent(repo, `Run \`${asked[0]}\` and \`${asked[1]}\`.`);
  const verdicts = await agent.verdicts([...asked, ...asked.map((command) => command.replace('test', 'live'))]);
  expect(Object.values(verdicts)).toEqual(['pass', 'pass', 'deny', 'deny']);
});
