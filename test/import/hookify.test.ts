import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readHookify } from '../../src/import/hookify/index.js';
import { enableScar, importScars, ScarsError, testScars } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';

const FILE = '.claude/hookify.rule.local.md';
const ruleFile = (front, body = 'Do it the other way.') => `---\nname: rule\n${front}\n---\n\n${body}\n`;
const when = (...conditions) =>
  `conditions:\n${conditions.map(([field, operator, pattern]) => `  - field: ${field}\n    operator: ${operator}\n    pattern: ${pattern}`).join('\n')}`;

async function imported(front, files = {}, body = undefined) {
  const repo = createRepo({ ...files, [FILE]: ruleFile(`action: block\n${front}`, body) });
  const result = await importScars(repo.options);
  expect(result.skipped).toEqual([]);
  return { repo, scar: result.scars[0], agent: await startAgent(repo) };
}

describe('commands', () => {
  it.each([
    [
      String.raw`pattern: chmod\s+777|drop table`,
      {
        'cd x && chmod  777 a': 'deny',
        'psql -c "DROP TABLE users"': 'deny',
        'echo "chmod 777 a" | sh': 'deny',
        'echo "chmod 777 a"; chmod 777 a': 'deny',
        'grep -rn "chmod 777" .': 'pass',
        'chmod 755 a': 'pass',
      },
    ],
    [String.raw`pattern: "git\\s+stash"`, { 'git stash': 'deny', 'git status': 'pass' }],
    ['pattern: [a-z]+: #x$', { 'say a: #x': 'deny', 'say a: #xy': 'pass' }],
    ['pattern: ^(?!.*uv ).*pytest', { pytest: 'deny', 'uv run \\\n  pytest': 'pass' }],
    [
      when(['command', 'starts_with', 'make deploy'], ['command', 'not_contains', 'ENV=(dev)']),
      { 'make deploy': 'deny', 'make deploy "ENV=(dev)"': 'pass', 'Make deploy': 'pass', 'time make deploy': 'pass' },
    ],
    [when(['command', 'equals', 'git pull']), { 'git pull': 'deny', 'git pull --rebase': 'pass' }],
    ['conditions:\n- field: command, operator: ends_with, pattern: a{1,2}', { 'x a{1,2}': 'deny', 'x aa': 'pass' }],
  ])('%s', async (front, verdicts) => {
    const { agent } = await imported(`event: bash\n${front}`);
    expect(await agent.verdicts(Object.keys(verdicts))).toEqual(verdicts);
  });
});

describe('files', () => {
  it('joins a path with what is written there', async () => {
    const { agent } = await imported(
      `event: file\n${when(['file_path', 'regex_match', String.raw`/src/.*\.tsx?$`], ['file_path', 'not_contains', '.test.'], ['new_text', 'regex_match', 'DEBUGGER'], ['content', 'not_contains', 'dev-only'])}`,
    );
    const verdictOn = async (file, text = 'debugger\n') => (await agent.write(file, text)).verdict;
    expect(await verdictOn('src/a.ts')).toBe('deny');
    for (const file of ['lib/a.ts', 'src/a.py', 'src/a.test.ts']) expect(await verdictOn(file)).toBe('pass');
    expect(await verdictOn('src/b.ts', '// dev-only\ndebugger\n')).toBe('pass');
  });

  it.each([
    ['file', 'pass'],
    ['all', 'deny'],
  ])('with a path alone and the event %s, a read gets a %s', async (event, verdict) => {
    const { agent } = await imported(`event: ${event}\n${when(['file_path', 'ends_with', '.pem'])}`, { 'a.pem': 'x' });
    expect((await agent.read('a.pem')).verdict).toBe(verdict);
    expect((await agent.write('b.pem', 'x')).verdict).toBe('deny');
    expect((await agent.write('b.pem.md', 'x')).verdict).toBe('pass');
  });

  it('guards replaced text, and says how that differs', async () => {
    const { agent, scar } = await imported(`event: file\n${when(['old_text', 'contains', 'SPDX'])}`, {
      'a.c': 'SPDX\nx\n',
    });
    expect((await agent.edit('a.c', 'SPDX', '')).verdict).toBe('deny');
    expect((await agent.edit('a.c', 'x', 'y')).verdict).toBe('pass');
    expect(scar.differences).toHaveLength(1);
  });
});

it('warns on a prompt, as hookify does even for a block', async () => {
  const { agent } = await imported(`event: prompt\n${when(['user_prompt', 'contains', 'go live'])}`);
  expect((await agent.prompt('Can we go live?')).verdict).toBe('warn');
  expect((await agent.prompt('Can we go home?')).verdict).toBe('pass');
});

it('turns a command that the transcript must hold into one that must have run', async () => {
  const { agent } = await imported(`event: stop\n${when(['transcript', 'not_contains', 'go test|make test'])}`);
  await agent.write('a.go', 'package a\n');
  expect((await agent.stop()).verdict).toBe('send-back');
  await agent.prompt('Go on.');
  await agent.run('go test ./...');
  expect((await agent.stop()).verdict).toBe('pass');
});

it('guards other tools', async () => {
  const { agent } = await imported(`tool_matcher: WebFetch\n${when(['url', 'starts_with', 'http:'])}`);
  expect((await agent.tool('WebFetch', { url: 'http://example.com' })).verdict).toBe('deny');
  expect((await agent.tool('WebFetch', { url: 'https://example.com' })).verdict).toBe('pass');
});

it('keeps a rule off until it is enabled, and tells the agent the whole body', async () => {
  const body = '🛑 **No sudo**\n\nInstead:\n- ask first\n- use a container';
  const { repo, agent } = await imported('enabled: False\nevent: Bash\npattern: sudo', {}, body);
  expect((await agent.run('sudo make')).verdict).toBe('pass');
  await enableScar({ ...repo.options, id: 'rule' });
  expect(await agent.run('sudo make')).toMatchObject({
    verdict: 'deny',
    told: expect.stringContaining('No sudo. Instead: ask first. use a container.'),
  });
  expect((await testScars(repo.options)).passed).toBe(true);
});

it.each([
  ['event: bash\npattern: (', 'not a valid regex'],
  ['event: bash', 'neither a pattern nor conditions'],
  ['event: commit\npattern: x', 'no event "commit"'],
  [`event: bash\n${when(['command', 'not_regex', 'x'])}`, 'no operator "not_regex"'],
  [`event: bash\n${when(['description', 'contains', 'x'])}`, 'test "description"'],
  [`event: stop\n${when(['transcript', 'contains', 'TODO'])}`, 'cannot search the transcript'],
  [`event: file\n${when(['file_path', 'starts_with', '/etc/'])}`, 'absolute path'],
])('names why %j stays behind', async (front, reason) => {
  const { scars, skipped } = await importScars(createRepo({ [FILE]: ruleFile(front) }, { git: false }).options);
  expect({ scars, skipped }).toEqual({ scars: [], skipped: [{ file: FILE, reason: expect.stringContaining(reason) }] });
});

it('reads any rule, or says why not', () => {
  const part = fc.constantFrom(
    '\n',
    '  - ',
    'event: ',
    'pattern: ',
    'field: ',
    'conditions:',
    'command',
    'bash',
    '"',
    '\\',
  );
  const check = (parts) => {
    try {
      expect(readHookify(ruleFile(parts.join('')), FILE)).toHaveLength(1);
    } catch (error) {
      expect(error).toBeInstanceOf(ScarsError);
    }
  };
  fc.assert(fc.property(fc.array(fc.oneof(part, fc.string()), { size: 'medium' }), check), { seed: 1, numRuns: 300 });
});
