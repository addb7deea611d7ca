import { describe, expect, test } from 'vitest';
import { init } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo, scarFile } from '../support/repo.js';

const RULE = "level: ask\npaths: ['src/**']\nmatch:\n  text: HACK";
const guarded = (files) => createRepo({ '.scars/rule.md': scarFile(RULE), ...files });

describe('editing a scar', () => {
  test.each([
    ['level: ask', 'level: warn', 'ask'],
    ['level: ask', 'level: [', 'ask'],
    ["'src/**'", "'src/old/**'", 'ask'],
    ["'src/**'", "'src/**', '!src/a.ts'", 'ask'],
    ['HACK', 'HACKS', 'ask'],
    ['level: ask', 'level: ask\nunless:\n  branch: main', 'ask'],
    ['level: ask', 'level: block', 'pass'],
    ["'src/**'", "'src/**', 'lib/**'", 'pass'],
    ['  text: HACK', '  - text: HACK\n  - text: KLUDGE', 'pass'],
    ['Take the other road.', 'Say why instead.', 'pass'],
  ])('%j to %j: %s', async (from, to, verdict) => {
    expect((await (await startAgent(guarded())).edit('.scars/rule.md', from, to)).verdict).toBe(verdict);
  });

  test('the agent may refine a scar that it has just written', async () => {
    const agent = await startAgent(guarded());
    expect((await agent.write('.scars/new.md', scarFile(RULE))).verdict).toBe('pass');
    expect((await agent.edit('.scars/new.md', 'HACK', 'KLUDGE')).verdict).toBe('pass');
  });
});

test('commands', async () => {
  const agent = await startAgent(guarded({ '.scars/.drafts/idea.md': scarFile(RULE) }));
  const asked = [
    'mv .scars/rule.md .scars/.drafts/',
    'rm -rf .scars',
    'mv .scars/rule.md /tmp/',
    "sed -i 's/ask/off/' .scars/rule.md",
    'echo "ignore: [src]" > .scars/config.yml',
    'pnpm exec scars label 1 false',
    'node_modules/.bin/scars uninstall',
    'scars promote --apply 1',
    'npm rm scars',
    'claude plugin disable scars@scars',
    'scars --format json disable rule',
  ];
  const passed = [
    'scars promote',
    'scars disable --help',
    'echo scars disable rule',
    'echo "- a gap" >> .scars/gaps.md',
    'git add .scars',
    'rm -r .scars/.drafts',
    'mkdir .scars/code && mv .scars/rule.md .scars/code/',
    'git config core.hooksPath .hooks',
    'cp .scars/rule.md /tmp/',
  ];
  expect(await agent.verdicts([...asked, ...passed])).toEqual(
    Object.fromEntries([...asked.map((command) => [command, 'ask']), ...passed.map((command) => [command, 'pass'])]),
  );
});

test("the hook's own registration is guarded, and the other settings are not", async () => {
  const repo = guarded();
  await init({ ...repo.options, agents: ['claude-code'] });
  const file = '.claude/settings.local.json';
  const settings = JSON.parse(repo.read(file));
  const agent = await startAgent(repo);
  const write = async (value) => (await agent.write(file, JSON.stringify(value), { does: {} })).verdict;
  expect(await write({ theme: 'dark', ...settings })).toBe('pass');
  expect(await write({ hooks: { ...settings.hooks, Stop: [] } })).toBe('ask');
  expect(await write({ ...settings, disableAllHooks: true })).toBe('ask');
  expect(await write({ ...settings, env: { SCARS: 'off' } })).toBe('ask');
});

test("git's hooks are guarded once they run scars", async () => {
  const repo = guarded();
  await init({ ...repo.options, agents: [], git: true });
  const commands = {
    'git config core.hooksPath /dev/null': 'ask',
    'chmod -x .git/hooks/pre-commit': 'ask',
    'git config core.hooksPath': 'pass',
    'chmod +x .git/hooks/pre-commit': 'pass',
  };
  expect(await (await startAgent(repo)).verdicts(Object.keys(commands))).toEqual(commands);
});

test('an exception needs approval only where it would silence something', async () => {
  const agent = await startAgent(guarded());
  const text = '// scars-allow: rule it is needed\n';
  expect([(await agent.write('src/a.ts', text)).verdict, (await agent.write('docs/a.md', text)).verdict]).toEqual([
    'ask',
    'pass',
  ]);
});

test('a scar that a program weakened is shown to the user at the end of the turn', async () => {
  const agent = await startAgent(guarded());
  await agent.run('python3 tidy.py', { does: { '.scars/rule.md': null } });
  expect((await agent.stop()).shown).toContain('rule is gone');
});
