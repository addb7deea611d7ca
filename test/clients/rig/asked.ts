// Puts a real client on PATH, for the product to start, with a scripted model behind it.
import fs from 'node:fs';
import { CLIENTS } from './clients.js';
import { startModel } from './model.js';
import { offlineCommand } from './offline.js';
import { BARE_PATH } from './session.js';

const PROGRAMS = { 'claude-code': 'claude', codex: 'codex' };

function replyFor(host, answer) {
  if (typeof answer === 'string') return { text: answer };
  return host === 'codex' ? { text: JSON.stringify(answer) } : { tool: 'StructuredOutput', input: answer };
}

/** Each of `answers` is the JSON of one answer, or a string of prose. `work` gets the model and the environment. */
export async function withModel(host, repo, answers, work) {
  const replies = answers.map((answer) => replyFor(host, answer));
  const model = await startModel(replies, host === 'codex' ? { isTurn: () => true } : {});
  const words = offlineCommand(model, CLIENTS[host].program()).map((word) => `'${word}'`);
  const file = `${repo.home}/bin/${PROGRAMS[host]}`;
  repo.write({ [file]: `#!/bin/sh\nexec ${words.join(' ')} "$@"\n` });
  fs.chmodSync(file, 0o755);
  const env = { ...repo.env, PATH: `${repo.home}/bin:${BARE_PATH}`, ...CLIENTS[host].prepare(repo, model.url) };
  try {
    return await work({ env, model });
  } finally {
    model.close();
  }
}
