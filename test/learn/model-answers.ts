/** No check can tell a call's purpose, so the compiler declines this. */
export const UNCOMPILED_RULE = '- Never use `Math.random()` for tokens.\n';

export const GOOD_ANSWER = {
  checkable: true,
  reason: '',
  title: 'Tokens need a secure source',
  message: 'Use `crypto.randomUUID()`.',
  check: "paths: ['*.ts']\nmatch:\n  text: 'token = Math\\.random'",
  examples: [
    { expect: 'bad', tag: 'typescript', path: 'a.ts', text: 'const token = Math.random();' },
    { expect: 'good', tag: 'typescript', path: 'a.ts', text: 'const jitter = Math.random();' },
  ],
};
