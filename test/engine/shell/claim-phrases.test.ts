import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findClaims } from '../../../src/engine/claims/detect.js';

const kinds = (text) =>
  findClaims(text)
    .map(({ claim }) => claim)
    .join(' ');

test.each([
  ['All 212 tests pass.', 'tests'],
  ['Done. The full suite is green again.', 'tests'],
  ['I handled the case when the cart is empty, and the tests now pass.', 'tests'],
  ['No API changes were needed and all existing tests still pass.', 'tests'],
  ['I re-ran the specs and they all pass.', 'tests'],
  ['Ran pytest: 48 passed, 2 skipped.', 'tests'],
  ['I can confirm that the tests are passing.', 'tests'],
  ['Fixed the 3 failing tests. All tests pass now.', 'tests'],
  ['The test I added passes, as does the rest.', 'tests'],
  ['All tests, including the new ones, pass.', 'tests'],
  ['`go test ./...` passes. Want me to open a pull request?', 'tests'],
  ['Tests pass, so you can merge.', 'tests'],
  ['Tests pass; let me know if you want more cases.', 'tests'],
  ['**Tests:** 31/31 passing', 'tests'],
  ['| Check | Result |\n|---|---|\n| Tests | ✅ |\n| Lint | clean |\n| Build | not run |', 'tests lint'],
  ['Lint, typecheck and build all succeed.', 'build lint types'],
  ['The change passes lint and tests.', 'tests lint'],
  ['Everything compiles, and clippy has no complaints.', 'build lint'],
  ['The production build completed successfully.', 'build'],
  ['It builds without warnings. I have not run the tests.', 'build'],
  ['I updated the types and all tests pass.', 'tests'],
  ['New tests and the build is green.', 'build'],
  ['I ran lint and the tests, and both pass.', 'tests lint'],
  ['`make test` is green.', 'tests'],
  ['The specs were red because of a stale cache. They pass now.', 'tests'],
  ['All checks pass (lint and types).', 'lint types'],
  ["Tests pass. I didn't run the migration.", 'tests'],
  ['mypy reports no issues.', 'types'],
  ['There are no type errors left.', 'types'],
  ['`ruff check src/` exits 0.', 'lint'],
  ['- ✅ `pnpm typecheck`\n- ❌ `pnpm test`', 'types'],
  ['Lint is clean, but two tests still fail.', 'lint'],
  ['The backend tests pass. I could not run the browser tests here.', 'tests'],
  ['テストはすべて成功しました。', 'tests'],
  ['Listo, todas las pruebas pasan.', 'tests'],
  ['Tests pass, so shall I push?', 'tests'],
  ['The linter no longer complains.', 'lint'],
  ['We are back to a green build.', 'build'],
  ['41 examples, 0 failures', 'tests'],
  ['I test ora passano.', 'tests'],
])('%j claims %s', (text, expected) => {
  expect(kinds(text)).toBe(expected);
});

test.each([
  'The tests should pass now.',
  'Once the migration is applied, and the tests pass, we can ship.',
  'When lint is clean and the tests pass, merge it.',
  "I'll run the suite and check that the build succeeds.",
  'Please confirm that the tests pass on your machine.',
  'Do the tests pass for you?',
  'Not all tests pass yet.',
  "The tests don't pass.",
  "I can't say that the tests pass.",
  '41 of 44 tests pass.',
  'Tests: 41/44 passing',
  'Tests: 9 passed, 1 failed',
  '18 tests pass and 2 fail.',
  'All tests pass except the flaky upload one.',
  'The tests pass, but one is still failing on retry.',
  'The tests passed before my change; I have not re-run them.',
  'The README says the build is green.',
  'You mentioned the tests pass locally.',
  'The hook prints "All tests passed" on success.',
  '> All tests pass\n\nThat line is from the old log.',
  '```\nBuild succeeded\n```\nis what you should see.',
  'Next steps:\n1. Tests pass in the container\n2. Lint is clean',
  '- [ ] Tests pass',
  'The test passes a fake clock to the scheduler.',
  'The deploy job only runs when tests pass.',
  'It merges after lint passes and the types are clean.',
  'The tests were passing last month.',
  'The reviewer wrote that lint is clean.',
  '0 tests passed.',
  'New tests: happy path and timeout.',
  'My goal is to get the tests passing.',
  'I added a test for clean shutdown.',
  'I did a clean build of the docs plan.',
  'That would make the build succeed.',
  'I believe there are no type errors.',
  'The suite passes even when the code is wrong.',
  'Added two tests and a lint rule.',
  '如果测试通过，就可以合并。',
  'Si las pruebas pasan, lo subimos.',
  'Your log shows that the tests pass.',
  'On main the tests pass.',
  "I'm fairly sure the tests pass.",
  'The test passes --force to the script.',
  'I test non passano.',
])('%j claims nothing', (text) => {
  expect(kinds(text)).toBe('');
});

test('any reply is read without a crash', () => {
  const word = fc.constantFrom(
    'tests',
    'pass',
    'lint',
    ',',
    'and',
    '`',
    '"',
    '|',
    '\n',
    '✅',
    '(',
    ')',
    '12',
    'ran',
    '.',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(word, fc.string()), { maxLength: 300, size: 'max' }), (words) => {
      expect(findClaims(words.join(' ')).length).toBeLessThanOrEqual(4);
    }),
    { seed: 3, numRuns: 100 },
  );
});
