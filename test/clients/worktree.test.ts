import { expect, test } from 'vitest';
import { BAD_COMMAND, guardedProject, RELEASE } from './project.js';
import { runAgent } from './rig/session.js';

test.each([
  ['claude-code', 'in the project'],
  ['claude-code', 'elsewhere'],
  ['codex', 'in the project'],
  ['gemini', 'in the project'],
  ['copilot', 'in the project'],
  ['opencode', 'in the project'],
])('%s is guarded in a new worktree, with scars installed %s', async (host, where) => {
  const repo = guardedProject(host, { asDependency: where === 'in the project' });
  repo.git('worktree', 'add', '-q', '../side');
  const root = repo.path('../side');
  const side = { ...repo, root, path: (file) => repo.path(`../side/${file}`) };
  const { told } = await runAgent(host, side, [BAD_COMMAND, 'Finished.']);
  expect([repo.has('../side/RELEASED'), told[0]]).toEqual([false, expect.stringContaining(RELEASE)]);
});
