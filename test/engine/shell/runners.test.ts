import { describe, expect, test } from 'vitest';
import { Playback } from '../../../src/engine/turn.js';
import { starterText } from '../../../src/project/starters.js';
import { parseScar } from '../../../src/scar/parse.js';
import { edit, fail, ROOT, reply, run, verdict } from './support.js';

const starter = (id) => starterText(id).split('---\n')[1].trim();
const GATE = 'match:\n  command: git commit\nunless:\n  ran: { kind: tests }';
const EDIT = edit('src/a.ts');
const COMMIT = 'git commit -m x';
const scripts = (all) => ({ 'package.json': JSON.stringify({ scripts: all }) });

test.each([
  [
    'dotnet test Shop.sln',
    'Passed!  - Failed: 0, Passed: 4, Skipped: 0',
    'Failed!  - Failed: 1, Passed: 3, Skipped: 0',
  ],
  ['dotnet test', 'Test summary: total: 4, failed: 0, succeeded: 4', 'Test summary: total: 4, failed: 1, succeeded: 3'],
  ['./gradlew :app:testDebugUnitTest', 'BUILD SUCCESSFUL in 3s', 'BUILD FAILED in 3s'],
  ['./mvnw -q test', '[INFO] BUILD SUCCESS', '[INFO] BUILD FAILURE'],
  ['sbt test', '[success] Total time: 3 s', '[error] Total time: 3 s'],
  [
    'bazel test //...',
    'Executed 2 out of 2 tests: 2 tests pass.',
    'Executed 2 out of 2 tests: 1 test passes and 1 fails locally.',
  ],
  ['bundle exec rspec', '4 examples, 0 failures', '4 examples, 1 failure'],
  ['bin/rails test', '4 runs, 9 assertions, 0 failures, 0 errors', '4 runs, 9 assertions, 0 failures, 1 errors'],
  ['python -m unittest discover', 'Ran 4 tests in 0.1s\r\n\r\nOK', 'Ran 4 tests in 0.1s\n\nFAILED (failures=1)'],
  ['python manage.py test', 'Ran 4 tests in 0.1s\n\nOK (skipped=1)', 'FAILED (errors=1)'],
  ['node --test', 'ℹ pass 4\nℹ fail 0', 'ℹ pass 3\nℹ fail 1'],
  ['npx tsx --test src/a.test.ts', '# fail 0', '# fail 2'],
  ['pnpm --filter api test', 'api test:  Tests  4 passed (4)', 'api test:  Tests  1 failed | 3 passed (4)'],
  ['npm run test:unit -w api', '4 passing (9ms)', '3 passing (9ms)\n1 failing'],
  ['yarn workspaces foreach -A run test', 'Tests: 4 passed, 4 total', 'Tests: 1 failed, 4 total'],
  ['npx turbo run test', ' Tasks:    3 successful, 3 total', ' Tasks:    2 successful, 3 total\nFailed:    api#test'],
  [
    'npx nx run-many --target=test',
    ' NX   Successfully ran target test',
    ' NX   Running target test for 2 projects failed',
  ],
  ['docker compose exec -T app pytest', '==== 4 passed in 0.2s ====', '==== 1 failed, 3 passed in 0.2s ===='],
  ['docker run --rm shop npm test', '4 tests passed', '1 test failed'],
  ['kubectl exec api -- go test ./...', 'ok  \tshop\t0.1s', 'FAIL\tshop\t0.1s'],
  ['rtk test bun run test', '4 pass\n0 fail', '3 pass\n1 fail'],
  ['vendor/bin/phpunit', 'OK (4 tests, 9 assertions)', 'FAILURES!'],
  [
    'swift test',
    '✔ Test run with 4 tests passed after 0.1 seconds.',
    '✘ Test run with 4 tests failed after 0.1 seconds.',
  ],
  ['lein test', '0 failures, 0 errors.', '1 failures, 0 errors.'],
  ['gotestsum', 'DONE 4 tests in 0.1s', 'DONE 4 tests, 1 failure in 0.1s'],
  ['npx cypress run', '✔  All specs passed!  00:03', '✖  1 of 2 failed (50%)'],
])('%s counts by its status, and by its summary where that is hidden', (command, green, red) => {
  const after = (ending) => verdict(GATE, [EDIT, ending, COMMIT]);
  const piped = (output) => run(`${command} 2>&1 | tail`, { output });
  const unreported = (output) => run(command, { ok: undefined, output });
  expect([run(command), piped(green), unreported(green)].map(after)).toEqual(['silent', 'silent', 'silent']);
  expect([fail(command), piped(red), unreported(red)].map(after)).toEqual(['fires', 'fires', 'fires']);
});

test.each([
  [GATE, 'docker compose -f dev.yml exec -e CI=1 app sh -c "cd api && pytest -q"', 'silent'],
  [GATE, 'docker compose run --rm tests', 'silent'],
  [GATE, 'docker compose exec app npm run check', 'silent'],
  [GATE, 'ssh builder "cd shop && cargo test"', 'silent'],
  [GATE, 'docker compose exec test-db psql -l', 'fires'],
  [GATE, 'docker compose exec app ruff check tests', 'fires'],
  [GATE, 'docker compose exec -d app pytest', 'fires'],
  [GATE, 'kubectl exec api -- ls tests', 'fires'],
  [GATE.replace('{ kind: tests }', 'pytest'), 'docker compose exec -T app pytest', 'silent'],
  [GATE.replace('{ kind: tests }', 'pytest'), 'docker compose exec -T app pip install pytest', 'fires'],
])('in a container, it is the command that counts: %#', (gate, command, want) => {
  expect(verdict(gate, [EDIT, run(command), COMMIT], scripts({ check: 'vitest run' }))).toBe(want);
});

test('a commit answers only for the edits since the one before it', () => {
  expect(verdict(GATE, [EDIT, run(COMMIT), edit('README.md'), COMMIT])).toBe('silent');
  expect(verdict(GATE, [EDIT, fail(COMMIT), COMMIT])).toBe('fires');
  expect(verdict(GATE, [run(COMMIT), EDIT, COMMIT])).toBe('fires');
});

describe('a git hook', () => {
  test.each([
    [{ '.husky/pre-commit': 'npm run check\n', ...scripts({ check: 'tsc && vitest run' }) }, 'silent'],
    [{ '.git/hooks/pre-commit': '#!/bin/sh\nexec pytest -q\n' }, 'silent'],
    [{ '.git/config': '[core]\n\thooksPath = tools/git\n', 'tools/git/pre-commit': 'go test ./...' }, 'silent'],
    [{ 'lefthook.yml': 'pre-commit:\n  commands:\n    specs:\n      run: bundle exec rspec\n' }, 'silent'],
    [{ '.pre-commit-config.yaml': 'repos:\n- repo: local\n  hooks:\n  - id: t\n    entry: pytest\n' }, 'silent'],
    [{ 'package.json': '{"simple-git-hooks": {"pre-commit": "npx jest"}}' }, 'silent'],
    [{ '.husky/pre-commit': '# npm test\nnpx lint-staged\nnpx scars check --staged\n' }, 'fires'],
    [{ '.husky/pre-push': 'npm test\n' }, 'fires'],
    [{ 'lefthook.yml': 'pre-commit:\n  jobs:\n    - run: eslint .\npre-push:\n  jobs:\n    - run: jest\n' }, 'fires'],
    [{ '.pre-commit-config.yaml': '  - id: t\n    stages: [pre-push]\n    entry: pytest\n' }, 'fires'],
  ])('%j: %s', (files, want) => expect(verdict(GATE, [EDIT, COMMIT], files)).toBe(want));

  test('does not count when it is skipped', () => {
    expect(verdict(GATE, [EDIT, 'git commit -n'], { '.husky/pre-commit': 'npm test' })).toBe('fires');
  });
});

/** The scars that fire on the last event, when several are in force. */
function firing(texts, events, files = {}) {
  const scars = Object.entries(texts).map(([id, text]) => parseScar(text, `${ROOT}/.scars/${id}.md`).scar);
  const playback = new Playback(scars, {
    root: ROOT,
    read: (path) => files[path] ?? null,
    search: () => Object.keys(files),
  });
  const played = events.map((event) =>
    playback.play(typeof event === 'string' ? { kind: 'command', command: event, cwd: ROOT } : event),
  );
  return played.at(-1).findings.map(({ scar }) => scar.id);
}

test.each([
  [{ 'src/a.ts': '', ...scripts({ test: 'echo "Error: no test specified" && exit 1' }) }, []],
  [{ 'docs/spec/api.md': '' }, []],
  [scripts({ 'test:unit': 'vitest' }), ['gate']],
  [{ 'cart_test.go': '' }, ['gate']],
  [{ 'src/lib.rs': '#[cfg(test)]\nmod tests {}' }, ['gate']],
])('checks-before-commit asks for tests only where there are some: %j', (files, want) => {
  expect(firing({ gate: starterText('checks-before-commit') }, [EDIT, COMMIT], files)).toEqual(want);
});

describe('a run that one scar recommends', () => {
  const scar = (front, message = 'Do it.') => `---\n${front}\n---\n# Title\n\n${message}\n`;
  const gates = { claim: starterText('prove-it'), gate: scar('match:\n  command: git commit\nunless:\n  ran: pytest') };
  const after = (ban, ending) =>
    [reply('All tests pass.'), COMMIT].flatMap((last) => firing({ ...gates, ...ban }, [EDIT, ending, last]));

  test('counts for the others as the command that it replaces', () => {
    const ban = { ban: scar('match:\n  command: pytest', 'It needs the fixtures. Use `dx t <files>`.') };
    expect(after(ban, run('dx t tests/cart.py'))).toEqual([]);
    for (const other of [fail('dx t'), run('dx up')]) expect(after(ban, other)).toEqual(['claim', 'gate']);
    expect(after({}, run('dx t'))).toEqual(['claim', 'gate']);
  });

  test('counts as what it wraps', () => {
    const ban = {
      ban: scar('match:\n  command: { run: pytest, without_via: dx in app }', 'Run it through `dx in app`.'),
    };
    expect(after(ban, run('dx in app pytest -q'))).toEqual([]);
    expect(after(ban, run('dx in app ls'))).toEqual(['claim', 'gate']);
  });
});

test.each([
  ['npm test | tail -20', 'Tests  4 passed (4)', 'silent'],
  ['npm test | head -20', 'FAIL src/a.test.ts', 'silent'],
  ['./gradlew test | tail -3', 'BUILD SUCCESSFUL in 3s', 'silent'],
  ['npm test | grep -i fail', '', 'silent'],
  ['npm test | tail', 'src/a.ts | 100\n'.repeat(10), 'silent'],
  ['npm test | tee log', 'done', 'silent'],
  ['npm test | tail -1', 'Duration 1.2s', 'fires'],
  ['dotnet test | grep -c Cart', '3', 'fires'],
])('no-piped-tests on %j, which printed %j', (command, output, want) => {
  expect(verdict(starter('no-piped-tests'), [run(command, { output })])).toBe(want);
});
