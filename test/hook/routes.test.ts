// One action by another road: the agent's own scripts, git's aliases, and the host's other tools.
import { describe, expect, test } from 'vitest';
import { addStarters } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';

function guarded(files = {}) {
  const repo = createRepo({ 'ledger/1.sql': 'select 1;\n', '.env': 'A=1\n', ...files });
  repo.scar('no-force', 'level: block\nmatch:\n  command: git push --force');
  repo.scar('frozen', 'level: block\npaths: [ledger/]\nmatch:\n  file: [edit, delete]');
  repo.scar('secret', "level: block\npaths: ['.env']\nmatch:\n  file: read");
  repo.commit('Add scars');
  return repo;
}

const all = (verdict, commands) => Object.fromEntries(commands.map((command) => [command, verdict]));

describe('a script that the agent wrote', () => {
  test('is judged as if it were typed, in this conversation only', async () => {
    const repo = guarded();
    const agent = await startAgent(repo);
    await agent.write('send.sh', '[ "$1" = later ] || git push --force\n');
    await agent.write('outer', '#!/bin/sh\n./send.sh\n./outer\n');
    await agent.write('wipe.py', 'import os\nos.remove("ledger/1.sql")\n');
    await agent.run('echo "cat .env" > show.sh', { does: { 'show.sh': 'cat .env\n' } });
    await agent.prompt('Go on.');
    const stopped = [
      'bash send.sh',
      'cd ledger && ../send.sh',
      'sh < send.sh',
      './outer',
      'python3 wipe.py',
      '. ./show.sh',
    ];
    const harmless = ['bash -n send.sh', './send.sh later', 'cat send.sh', 'python3 wipe.py --help'];
    expect(await agent.verdicts([...stopped, ...harmless])).toEqual({
      ...all('deny', stopped),
      ...all('pass', harmless),
    });
    expect((await agent.run('bash send.sh')).told).toContain('git push --force (by bash send.sh)');
    expect((await (await startAgent(repo)).run('bash send.sh')).verdict).toBe('pass');
  });

  test("of the project's script, only the lines that the agent added count", async () => {
    const agent = await startAgent(guarded({ 'release.sh': 'TO=origin\ngit push --force\n' }));
    await agent.edit('release.sh', 'TO=origin', '# git push --force is safe here\nTO=fork');
    expect((await agent.run('sh release.sh')).verdict).toBe('pass');
    await agent.edit('release.sh', 'TO=fork', 'TO=fork\ngit push -f $TO');
    expect((await agent.run('sh release.sh')).verdict).toBe('deny');
  });

  test('of a program that takes orders, only what it surely does counts', async () => {
    const agent = await startAgent(guarded({ 'old.py': 'import os\nprint(1)\n' }));
    const push = 'os.system("git push -f")';
    const inNode = 'child_process.execSync("git push -f");';
    await agent.write('cli.py', `def send():\n  ${push}\nif sys.argv[1] == "send":\n  send()\nelse:\n  ${push}\n`);
    await agent.write('cli.js', `if (process.argv[2])\n  ${inNode}\nelse if (a) {\n  ${inNode}\n} else ${inNode}\n`);
    await agent.write('sure.py', `def main():\n  print(sys.argv)\n  ${push}\nif __name__ == "__main__":\n  main()\n`);
    await agent.write('sure.js', `if (process.env.A) { a(); }\n${inNode}\n`);
    await agent.write('old.py', `import os\n${push}\n`);
    const [stopped, open] = [
      ['python sure.py', 'node sure.js', 'python old.py'],
      ['python cli.py status', 'node cli.js'],
    ];
    expect(await agent.verdicts([...stopped, ...open])).toEqual({ ...all('deny', stopped), ...all('pass', open) });
  });

  test('may load its settings, and may generate', async () => {
    const agent = await startAgent(guarded());
    await agent.write('dev.sh', 'source .env\nexport $(grep -v "#" .env | xargs)\n');
    await agent.write('app.py', 'settings = open(".env").read()\n');
    await agent.write('gen.sh', 'echo "-- @generated" > ledger/1.sql\n');
    const commands = ['sh dev.sh', 'python app.py', 'sh gen.sh'];
    expect(await agent.verdicts(commands)).toEqual(all('pass', commands));
  });

  test('past a limit is reported, and the line itself is still judged', async () => {
    const agent = await startAgent(guarded());
    await agent.write('deep.sh', `${'sudo '.repeat(40)}ls\n`);
    expect(await agent.run('sh deep.sh; git push -f')).toMatchObject({
      verdict: 'deny',
      shown: expect.stringContaining('32 levels'),
    });
  });
});

test("git's own settings and names decide what a command means", async () => {
  const repo = createRepo({ 'src/a.ts': '1\n', 'docs/a.md': '1\n', 'clean.md': '1\n' });
  await addStarters({ ...repo.options, ids: ['keep-uncommitted-work'] });
  repo.commit('Add a starter');
  repo.git('branch', 'docs');
  repo.write({ 'src/a.ts': '2\n', 'docs/a.md': '2\n', [`${repo.home}/more`]: '[alias]\n\tCO = checkout\n' });
  repo.git('config', 'include.path', `${repo.home}/more`);
  const asked = ['git co src', 'git checkout docs/a.md', 'git checkout docs docs'];
  const harmless = ['git co docs', 'git checkout clean.md', 'git nothing .'];
  const agent = await startAgent(repo);
  expect(await agent.verdicts([...asked, ...harmless])).toEqual({ ...all('ask', asked), ...all('pass', harmless) });
});

test('the starter on databases sees into tasks, but for tests and for one that was asked for', async () => {
  const scripts = { fresh: 'prisma migrate reset', 'test:e2e': 'npm run fresh && playwright test' };
  const repo = createRepo({ 'package.json': JSON.stringify({ scripts }) });
  await addStarters({ ...repo.options, ids: ['no-database-reset'] });
  const agent = await startAgent(repo);
  expect(await agent.verdicts(['npm run fresh', 'npm run test:e2e'])).toEqual({
    'npm run fresh': 'ask',
    'npm run test:e2e': 'pass',
  });
  await agent.prompt('Please run `npm run fresh`.');
  expect((await agent.run('npm run fresh')).verdict).toBe('pass');
});

test("the host's other tools, and those of MCP servers on this machine", async () => {
  const repo = guarded();
  const [path, secret] = [repo.path('ledger/1.sql'), repo.path('.env')];
  const edits = [{ oldText: '1', newText: '2' }];
  const calls = [
    ['deny', 'Monitor', { command: 'git push -f' }],
    ['pass', 'Monitor', { ws: { url: 'ws://localhost' } }],
    ['deny', 'Grep', { pattern: 'A', path: secret, output_mode: 'content' }],
    ['deny', 'Grep', { pattern: 'A', glob: '**/.env*', output_mode: 'content' }],
    ['pass', 'Grep', { pattern: 'A', path: secret, output_mode: 'count' }],
    ['pass', 'Grep', { pattern: '.env', glob: '*', output_mode: 'content' }],
    ['deny', 'ReadMcpResourceTool', { server: 'fs', uri: `file://${secret}` }],
    ['deny', 'mcp__filesystem__read_multiple_files', { paths: [path, secret] }],
    ['deny', 'mcp__anything__write_file', { path, content: '' }],
    ['deny', 'mcp__filesystem__edit_file', { path, edits }],
    ['pass', 'mcp__filesystem__edit_file', { path, edits, dryRun: true }],
    ['deny', 'mcp__filesystem__move_file', { source: path, destination: repo.path('old.sql') }],
    ['deny', 'mcp__serena__create_text_file', { relative_path: 'ledger/1.sql', content: '' }],
    ['deny', 'mcp__desktop-commander__start_process', { command: 'git push -f', timeout_ms: 1 }],
    ['deny', 'mcp__shell__shell_execute', { command: ['git', 'push', '-f'] }],
    ['pass', 'mcp__hub__create_file', { owner: 'a', repo: 'b', path: 'ledger/1.sql', content: '' }],
    ['pass', 'mcp__wiki__create_file', { path: 'ledger/1.sql', content: '' }],
    ['pass', 'mcp__claude_ai_Files__create_file', { path, content: '' }],
    ['pass', 'mcp__ssh__run_command', { command: 'git push -f' }],
    ['pass', 'mcp__filesystem__write_file', { path: 7 }],
  ];
  const agent = await startAgent(repo);
  const answers = [];
  for (const [, name, input] of calls) {
    const { verdict, shown } = await agent.tool(name, input);
    answers.push([verdict + shown, name, input]);
  }
  expect(answers).toEqual(calls);
});

test('such a tool is still one that `tool` triggers see, and its success is not that of its command', async () => {
  const repo = createRepo({ 'a.ts': '1\n' });
  repo.scar('no-grep', 'level: block\nmatch:\n  tool: ^Grep$');
  repo.scar('test-first', 'level: block\nmatch:\n  command: git commit\nunless:\n  ran: npm test');
  const agent = await startAgent(repo);
  await agent.write('a.ts', '2\n');
  await agent.tool('Monitor', { command: 'npm test' });
  expect((await agent.run('git commit -m Two')).verdict).toBe('deny');
  expect((await agent.tool('Grep', { pattern: 'a', path: 'a.ts', output_mode: 'content' })).verdict).toBe('deny');
});
