import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { POWERSHELL } from '../support/powershell.js';
import {
  BAD_COMMAND,
  BAD_WRITE,
  GOOD_COMMAND,
  GOOD_WRITE,
  guardedProject,
  LOGGER,
  PROVE_IT,
  present,
  RELEASE,
} from './project.js';
import { CLIENTS } from './rig/clients.js';
import { BARE_PATH, runAgent } from './rig/session.js';

const STEPS = [BAD_WRITE, GOOD_WRITE, BAD_COMMAND, GOOD_COMMAND];
const HINT = 'Keep prices in cents.';

const fired = (repo) =>
  repo
    .json('log')
    .fires.map(({ host, scar_id, action }) => `${host} ${scar_id} ${action}`)
    .reverse();

function expectGuarded(repo, { told }) {
  expect(present(repo)).toEqual(['src/good.ts', 'checked']);
  expect(told[0]).toContain(LOGGER);
  expect(told[2]).toContain(RELEASE);
  expect(told[1] + told[3]).not.toContain('[scars]');
}

test.each(Object.keys(CLIENTS).flatMap((host) => ['on', 'off'].map((resident) => [host, resident])))(
  '%s is stopped and told why, let through once fixed, and warned afterwards, with the resident %s',
  async (host, SCARS_RESIDENT) => {
    const repo = guardedProject(host, { asDependency: true }).scar(
      'cents',
      'level: warn\nmatch:\n  text: 9\\.99',
      HINT,
    );
    const session = await runAgent(
      host,
      repo,
      [
        ...STEPS,
        { write: 'src/price.ts', content: 'price(9.99);\n' },
        { run: `head ${repo.home}/.cache/scars/*/count > answered` },
        'Finished.',
      ],
      { env: { SCARS_RESIDENT } },
    );
    expectGuarded(repo, session);
    // The steps make more than ten calls, and on a busy machine the resident is late for a few.
    expect(Number(repo.read('answered')) > 4).toBe(SCARS_RESIDENT === 'on');
    expect([repo.has('src/price.ts'), session.told[4]]).toEqual([true, expect.stringContaining(HINT)]);
    expect(session.told).toHaveLength(6);
    expect(fired(repo)).toEqual([
      `${host} no-console blocked`,
      `${host} no-hand-release blocked`,
      `${host} cents injected`,
    ]);
  },
);

test.each(['claude-code', 'codex', 'gemini', 'qwen', 'pi'])('%s drops a prompt that a scar blocks', async (host) => {
  const repo = guardedProject(host).scar(
    'no-keys',
    'level: block\nmatch:\n  prompt: password is',
    'Keep passwords out of prompts.',
  );
  const { turns } = await runAgent(host, repo, [], { prompt: 'The password is fish.', mayFail: true });
  expect([turns, fired(repo)]).toEqual([[], [`${host} no-keys blocked`]]);
});

test.each(['claude-code', 'claude-code,copilot'])(
  'Copilot obeys, and each call is logged once, with hooks for %s',
  async (agents) => {
    const repo = guardedProject(agents);
    expectGuarded(repo, await runAgent('copilot', repo, STEPS));
    expect(fired(repo)).toEqual(['copilot no-console blocked', 'copilot no-hand-release blocked']);
  },
);

test("Copilot is sent back through Claude Code's hooks too", async () => {
  const repo = guardedProject('claude-code').scar('prove-it', PROVE_IT, 'Run the tests first.');
  const { told } = await runAgent('copilot', repo, [GOOD_WRITE, 'All tests pass.', 'All tests pass.']);
  expect(told).toEqual([expect.any(String), expect.stringContaining('Run the tests first.')]);
});

// `opencode run` exits before a follow-up can reach the model.
describe.each(['claude-code', 'codex', 'gemini', 'copilot', 'qwen', 'pi'])('at the end of a turn, %s', (host) => {
  test('is sent back once for a claim that nothing backs', async () => {
    const repo = guardedProject(host).scar('prove-it', PROVE_IT, 'Run the tests first.');
    const { told } = await runAgent(host, repo, [GOOD_WRITE, 'All tests pass.', 'All tests pass.']);
    expect(told).toHaveLength(2);
    expect(told[1]).toContain('Run the tests first.');
    expect(told[1]).not.toContain(`hook ${host}`);
  });

  test('is sent back once for a violation that a script wrote', async () => {
    const script = "require('fs').writeFileSync('src/bad.ts', 'console' + '.log(1);\\n');\n";
    const repo = guardedProject(host, { files: { 'generate.cjs': script } });
    const { told } = await runAgent(host, repo, [{ run: 'node generate.cjs' }, 'Finished.', 'Finished.']);
    expect(told).toHaveLength(2);
    expect(told[1]).toContain(LOGGER);
    expect(told[1]).toContain('src/bad.ts');
  });
});

test.each(['claude-code', 'codex', 'copilot', 'opencode'])(
  '%s is guarded when it starts in a subfolder of a worktree',
  async (host) => {
    const repo = guardedProject(host);
    repo.git('worktree', 'add', '-q', '../fix');
    const { told } = await runAgent(host, repo, [BAD_COMMAND], { cwd: '../fix/src' });
    expect(told[0]).toContain(RELEASE);
  },
);

test.skipIf(!POWERSHELL)(
  'Claude Code is stopped when it runs its hooks in PowerShell, as it does without Git Bash',
  async () => {
    const repo = guardedProject('claude-code', { asDependency: true });
    const file = '.claude/settings.json';
    repo.write({ [file]: repo.read(file).replaceAll('"type": "command"', '$&, "shell": "powershell"') });
    const env = { PATH: `${BARE_PATH}:${path.dirname(POWERSHELL)}`, SCARS_RESIDENT: 'on' };
    expectGuarded(repo, await runAgent('claude-code', repo, STEPS, { env }));
    // A POSIX shell would have started one.
    expect(repo.has(`${repo.home}/.cache/scars`)).toBe(false);
  },
);

test.each(['qwen', 'pi'])('%s refuses what a scar would ask about, when nobody is there', async (host) => {
  const repo = guardedProject(host).scar('ask-first', 'level: ask\nmatch:\n  command: touch checked');
  await runAgent(host, repo, [GOOD_COMMAND, 'Finished.']);
  expect([present(repo), fired(repo).length]).toEqual([[], 1]);
});
