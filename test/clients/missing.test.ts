import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createRepo } from '../support/repo.js';
import { BAD_COMMAND, BAD_WRITE, present } from './project.js';
import { CLIENTS } from './rig/clients.js';
import { runAgent } from './rig/session.js';

const NOTICE = 'scars could not run';

/** A project that has scars as a dependency, of which `script` is all that is left. */
function brokenProject(host, script) {
  const repo = createRepo({ '.gitignore': 'node_modules\n', 'src/keep.ts': '' });
  repo.write({ 'node_modules/scars/dist/scars.cjs': script ?? '' });
  expect(repo.run(['init', '--yes', '--agent', host]).status).toBe(0);
  if (script === undefined) fs.rmSync(repo.path('node_modules'), { recursive: true });
  return repo;
}

const FAULTS = { missing: undefined, crashing: 'console.error("out of order"); process.exit(2);' };

test.each(Object.keys(CLIENTS).flatMap((host) => Object.keys(FAULTS).map((fault) => [host, fault])))(
  '%s works on, and says so, when scars is %s',
  async (host, fault) => {
    const repo = brokenProject(host, FAULTS[fault]);
    // More than a pipe holds, for a hook that never reads it.
    const large = { ...BAD_WRITE, content: `// ${'-'.repeat(1000)}\n`.repeat(100) };
    const session = await runAgent(host, repo, [large, BAD_COMMAND, 'Finished.']);
    expect(present(repo)).toEqual(['src/bad.ts', 'RELEASED']);
    expect(session.told).toHaveLength(2);
    // Where the host shows the user nothing, the agent is asked to.
    expect(session.stdout + session.stderr + session.opening).toContain(NOTICE);
    expect(session.told.join()).not.toContain(NOTICE);
  },
);

test("Copilot works on, and says so, when scars is missing from Claude Code's hooks", async () => {
  const repo = brokenProject('claude-code');
  const { opening } = await runAgent('copilot', repo, [BAD_WRITE, BAD_COMMAND]);
  expect([present(repo), opening]).toEqual([['src/bad.ts', 'RELEASED'], expect.stringContaining(NOTICE)]);
});
