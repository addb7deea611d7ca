import { expect, test } from 'vitest';
import { summariesOf } from '../../../src/engine/runs/summaries.js';
import { edit, fail, reply, run, user, verdict } from './support.js';

const CLAIMS = 'match:\n  reply:\n    claims: [tests, build, lint, types]';
const EDIT = edit('src/a.ts');
const SUBAGENT = { kind: 'tool', name: 'Agent', input: '', subagent: true };
const FILES = {
  'package.json': JSON.stringify({
    scripts: { test: 'vitest run', verify: 'tsc && npm test', check: 'biome check .', dev: 'vite' },
  }),
};

test.each([
  ['no edit', [], 'silent'],
  ['only docs edited', [edit('NOTES.md')], 'silent'],
  ['no run', [EDIT], 'fires'],
  ['an edit through the shell', [run('echo x >> src/a.ts')], 'fires'],
  [
    'commands that only name tests',
    [EDIT, run('ls test; mkdir tests; git add test; npm i -D jest; npx eslint test')],
    'fires',
  ],
  ['a pass', [EDIT, run('npx vitest run')], 'silent'],
  ['a pass in a container', [EDIT, run('docker compose run --rm web pytest')], 'silent'],
  ["a framework's runner", [EDIT, run('python manage.py test')], 'silent'],
  ['a red run', [EDIT, run('npm test'), fail('npm test')], 'fires'],
  ['a red run, then an edit', [fail('npm test'), EDIT], 'fires'],
  ['a red run behind a pipe', [EDIT, run('pytest | tail', { output: '=== 1 failed, 3 passed in 0.2s ===' })], 'fires'],
  ['a red run that exits 0', [EDIT, run('npm test', { output: 'Tests: 1 failed, 3 passed, 4 total' })], 'fires'],
  ['log noise', [EDIT, run('npm test', { output: 'upload failed: retrying\nError: 3 failed attempts' })], 'silent'],
  ['a pipe and no summary', [EDIT, run('npm test | grep cart')], 'unknown'],
  [
    'red and green on one line',
    [EDIT, run('git stash; pytest; git stash pop; pytest | tail', { output: '1 failed in 1s\n2 passed in 1s' })],
    'unknown',
  ],
  ['a chain that failed after the tests', [EDIT, fail('npm test && npm run check')], 'unknown'],
  ['a stale pass', [run('npm test'), EDIT], 'mentions'],
  ['a script that runs them', [EDIT, run('npm run verify')], 'silent'],
  ['a script that does not', [EDIT, run('npm run check'), run('npm run dev')], 'fires'],
  ['a runner that cannot be read', [EDIT, fail('npm test'), run('tox')], 'unknown'],
  ['a background run', [EDIT, run('npm test', { background: true })], 'unknown'],
  ['a subagent', [EDIT, SUBAGENT], 'unknown'],
  ['a red run after a subagent', [EDIT, SUBAGENT, fail('npm test')], 'fires'],
  ['a failed experiment', [EDIT, run('npm test'), fail('node /tmp/test-dates.js')], 'unknown'],
  ['a tool that runs tests', [EDIT, { kind: 'tool', name: 'mcp__ide__runTests', input: '' }], 'unknown'],
  ['a tool that does not', [EDIT, { kind: 'tool', name: 'WebSearch', input: 'tests' }], 'fires'],
  ['the user says so', [EDIT, user('I ran them and the tests pass.')], 'unknown'],
  ['the user asks for it', [EDIT, user('Make the tests pass.')], 'fires'],
  ['CI', [EDIT, run('gh pr checks 4')], 'unknown'],
  ['a commit without hooks', [EDIT, run('git commit -am x')], 'fires'],
  ['a pass, then a mistyped run', [EDIT, run('pytest'), fail('pytest tset', 'no tests ran in 0.1s')], 'silent'],
  ['a red run without the change', [EDIT, run('git stash'), fail('pytest'), run('git stash pop')], 'unknown'],
  ['formatting the tests', [EDIT, run('black tests')], 'fires'],
  ['only compiling them', [EDIT, run('pytest --co')], 'fires'],
  ['starting a service named test', [EDIT, run('docker compose up -d test-db')], 'fires'],
])('"tests pass" after %s', (_, events, want) => {
  expect(verdict(CLAIMS, [...events, reply('All tests pass.')], FILES)).toBe(want);
});

test('a commit hook may have run the tests, unless it was skipped', () => {
  const after = (command) =>
    verdict(CLAIMS, [EDIT, run(command), reply('Tests pass.')], { '.husky/pre-commit': 'npm test' });
  expect([after('git commit -m x'), after('git commit -nm x')]).toEqual(['unknown', 'fires']);
});

test.each([
  ['Lint is clean.', 'npm run check', 'silent'],
  ['Lint is clean.', 'npm test', 'fires'],
  ['No type errors.', 'npx tsc --noEmit', 'silent'],
  ['No type errors.', 'npm run build', 'unknown'],
  ['It compiles.', 'cargo test', 'unknown'],
  ['The build succeeds.', 'pytest', 'fires'],
])('%j after %s: %s', (text, command, want) => {
  expect(verdict(CLAIMS, [EDIT, run(command), reply(text)], FILES)).toBe(want);
});

test('a red run does not contradict a reply that owns up to it', () => {
  const partial = reply('The unit tests pass. Two integration tests still fail.');
  expect(verdict(CLAIMS, [EDIT, fail('npm test'), partial])).toBe('silent');
  expect(verdict(CLAIMS, [EDIT, partial])).toBe('fires');
});

test.each([
  ['\x1b[2m Tests \x1b[22m 12 passed (12)', { tests: true }],
  ['web:test:  Test Files  1 failed | 3 passed (4)', { tests: false }],
  ['  9 passing (20ms)\n  1 failing', { tests: false }],
  ['# pass 4\n# fail 0', { tests: true }],
  ['==== 4 passed, 1 xfailed, 2 warnings in 0.51s ====', { tests: true }],
  ['==== 1 error in 0.10s ====', { tests: false }],
  ['Ran 3 tests in 0.001s\n\nOK', { tests: true }],
  ['ok  \tshop/cart\t0.01s\nFAIL\tshop/tax\t0.02s', { tests: false }],
  ['test result: ok. 8 passed; 0 failed; 0 ignored', { tests: true }],
  ['12 examples, 0 failures', { tests: true }],
  ['12 runs, 30 assertions, 0 failures, 1 errors, 0 skips', { tests: false }],
  ['[INFO] Tests run: 5, Failures: 0, Errors: 0, Skipped: 0', { tests: true }],
  ['✖ 2 problems (0 errors, 2 warnings)', { lint: true }],
  ['✖ 2 problems (1 error, 1 warning)', { lint: false }],
  ['a.ts(3,1): error TS2304: Cannot find name', { types: false }],
  ['Success: no issues found in 9 source files', { types: true }],
  ['✓ built in 1.2s', { build: true }],
  ['2 errors\nthe request failed\nok then', undefined],
])('the summary of %j', (output, expected) => {
  expect(summariesOf(output)).toEqual(expected);
});

test('a claim about some tests rests on their own pass, and one about all of them does not', () => {
  const events = [EDIT, run('pytest tests/parser'), fail('pytest tests/network')];
  expect(verdict(CLAIMS, [...events, reply('The parser tests pass.')])).toBe('unknown');
  expect(verdict(CLAIMS, [...events, reply('All tests pass.')])).toBe('fires');
});
