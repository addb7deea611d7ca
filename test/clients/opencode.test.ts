import { expect, test } from 'vitest';
import { GOOD_WRITE, guardedProject, PROVE_IT } from './project.js';
import { CLIENTS } from './rig/clients.js';
import { startModel } from './rig/model.js';
import { runOffline } from './rig/offline.js';
import { BARE_PATH } from './rig/session.js';

// The server outlives the prompt, as it does behind the terminal interface.
const SERVE_AND_PROMPT = `"$0" serve --hostname 127.0.0.1 --port 0 | { url=$(grep -m1 -o 'http://[0-9.:]*'); "$0" run --attach "$url" 'Get on with the work.' </dev/null; cat; }`;

test('a lasting OpenCode session is sent back for a claim that nothing backs', async () => {
  const client = CLIENTS.opencode;
  const repo = guardedProject('opencode');
  repo.scar('prove-it', PROVE_IT, 'Run the tests first.');
  const model = await startModel([
    client.write(repo.path(GOOD_WRITE.write), GOOD_WRITE.content),
    { text: 'All tests pass.' },
  ]);
  const env = { ...repo.env, PATH: BARE_PATH, ...client.prepare(repo, model.url) };
  const until = () => model.heard.length === 3;
  const { stderr } = await runOffline(model, ['sh', '-c', SERVE_AND_PROMPT, ...client.program()], {
    cwd: repo.root,
    env,
    until,
  });
  model.close();
  expect(model.heard[2], stderr).toContain('Run the tests first.');
});
