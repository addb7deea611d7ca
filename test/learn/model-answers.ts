import { draftText } from './drafts.js';

/** No check can tell a call's purpose, so the built-in learner declines this. */
export const UNCOMPILED_RULE = '- Never use `Math.random()` for tokens.\n';

export function answerWith(front, bad = 'const token = Math.random();', good = 'const jitter = Math.random();') {
  return { drafts: [{ id: 'secure-tokens', file: draftText(front, 'typescript', bad, good) }], reason: '' };
}

export const GOOD_CHECK = "paths: ['*.ts']\nmatch:\n  text: 'token = Math\\.random'";
export const GOOD_ANSWER = answerWith(GOOD_CHECK);
