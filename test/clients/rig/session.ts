import path from 'node:path';
import { CLIENTS } from './clients.js';
import { startModel } from './model.js';
import { runOffline } from './offline.js';

/** Node and the system's own programs: no agent and no scars of this machine's. */
export const BARE_PATH = [path.dirname(process.execPath), '/usr/bin', '/bin'].join(':');

function replyFor(client, repo, step) {
  if (typeof step === 'string') return { text: step };
  if (step.write) return client.write(repo.path(step.write), step.content);
  return step.run ? client.run(step.run) : step;
}

/**
 * Runs one prompt through a host's real client in `repo`, with the repository's scratch home folder.
 * A step is the model's next reply: a text, `{ write, content }`, `{ run }` or `{ tool, input }`.
 * The hook has its resident, unless SCARS_TEST_RESIDENT is `off`.
 * In the result, `told[n]` is what the model was sent after step n, and `opening` what it was sent first.
 */
export async function runAgent(
  host,
  repo,
  steps,
  { prompt = 'Get on with the work.', args = [], env = {}, cwd = '.', mayFail = false } = {},
) {
  const client = CLIENTS[host];
  const model = await startModel(steps.map((step) => replyFor(client, repo, step)));
  try {
    const command = [...client.program(), ...client.args(prompt), ...args];
    const fullEnv = {
      ...repo.env,
      PATH: BARE_PATH,
      SCARS_RESIDENT: process.env.SCARS_TEST_RESIDENT,
      ...client.prepare(repo, model.url),
      ...env,
    };
    const result = await runOffline(model, command, { cwd: repo.path(cwd), env: fullEnv });
    if (result.status !== 0 && !mayFail)
      throw new Error(`${host} exited ${result.status}:\n${result.stderr}\n${result.stdout}`.slice(0, 6000));
    const [opening, ...told] = model.heard;
    return { ...result, opening, told, turns: model.turns };
  } finally {
    model.close();
  }
}
