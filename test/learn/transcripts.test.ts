import { describe, expect, test } from 'vitest';
import { rewind, testScars } from '../../src/index.js';
import { converse, REFUSAL } from '../support/history.js';
import { createRepo } from '../support/repo.js';
import { idsOf, learnIn, NO_PYTHON, repeat } from './support.js';

const learnFrom = (repo, options) => learnIn(repo, { transcripts: true, ...options });
const fails = (bash, error) => ({ bash, error: `Exit code 1\n${error}` });

/** Those of `commands` that the project's scars would stop. */
async function stopped(repo, commands) {
  for (const [index, bash] of commands.entries()) converse(repo, `later-${index}`, [{ user: 'Go.' }, { bash }]);
  const refs = (await rewind(repo.options)).scars.flatMap(({ hits }) => hits.map(({ ref }) => ref));
  return commands.filter((_, index) => refs.includes(`later-${index}`));
}

describe('a command that never worked', () => {
  test.each([
    [
      'a program',
      NO_PYTHON,
      'Use `python3`',
      'cd tools && python -V',
      [
        'python3 x.py',
        '.venv/bin/python x.py',
        'uv run python x.py',
        'source .venv/bin/activate && python x.py',
        'command -v python',
      ],
    ],
    [
      'a flag',
      [fails('gh pr diff 4 --stat', 'unknown flag: --stat'), { bash: 'gh pr diff 4 --name-only' }],
      'gh pr diff 4 --name-only',
      'gh pr diff --stat 9',
      ['gh pr diff 9', 'gh stack view --stat', 'git diff --stat', 'echo gh pr diff --stat'],
    ],
    [
      'a flag whose failure a pipe hid',
      [{ bash: 'cat -A a.txt | head', output: 'cat: illegal option -- A' }],
      'does not take `-A`',
      'cat -nA b.txt',
      ['cat -v b.txt', 'cat b.txt | grep -A 2 x'],
    ],
    [
      'a subcommand',
      [fails('gh pr show 4', 'unknown command "show" for "gh pr"')],
      'gh pr --help',
      'gh pr show',
      ['gh pr view show'],
    ],
    [
      'a task',
      [fails('npm run check', 'npm error Missing script: "check"')],
      'package.json',
      'npm run check',
      ['npm run check:all'],
    ],
    [
      'a JSON field',
      [fails('gh pr view --json title,merged', 'Unknown JSON field: "merged"')],
      'no field `merged`',
      'gh pr view 3 --json merged,url',
      ['gh pr view --json mergedAt'],
    ],
    [
      'an ignored path',
      [
        fails('git add plans/a.md', 'The following paths are ignored by one of your .gitignore files:\nplans'),
        { bash: 'git add -f plans/a.md' },
      ],
      'Leave it out of the commit.\n',
      'git add src plans/b.md',
      ['git add plans.md'],
    ],
    [
      'a path from the wrong folder',
      [fails('cd cli && git add cli/a.ts', "fatal: pathspec 'cli/a.ts' did not match any files")],
      'Go to the root',
      'cd cli/src && git diff cli/b.ts',
      ['git add cli/a.ts', 'cd cli && git add a.ts'],
    ],
    [
      'a step into the folder that the shell is in',
      [fails('cd cli && cd cli && npm test', '(eval):cd:1: no such file or directory: cli')],
      'Go to the root',
      'cd cli && go test ./cli/...',
      ['cd cli && npm test', 'cd cli && cd client', 'cd cli && pytest -k cli'],
    ],
    [
      'a package behind a build tag',
      [
        fails('go test ./cli/e2e', 'package shop/cli/e2e: build constraints exclude all Go files in cli/e2e'),
        { bash: 'go test -tags=e2e ./cli/e2e' },
        { bash: 'go test ./cli/e2e 2>&1 | grep PASS' },
      ],
      'go test -tags=e2e ./cli/e2e',
      'go vet ./cli/e2e/...',
      ['go test ./...', 'go test ./cli', 'go test -tags e2e ./cli/e2e'],
    ],
    [
      'a route that GitHub does not have',
      [4, 5].map((id) => fails(`gh api repos/acme/shop/pulls/1/comments/${id}`, 'gh: Not Found (HTTP 404)')),
      'pulls/N/comments/N',
      'gh api /repos/acme/web/pulls/9/comments/8 --jq .body',
      ['gh api repos/acme/shop/pulls/1/comments', 'gh api repos/acme/shop/pulls/1/comments/4/replies -f body=x'],
    ],
    [
      'a word that zsh takes for a glob',
      [fails('grep -r total --include=*.go .', '(eval):1: no matches found: --include=*.go')],
      'Put it in quotes',
      'curl https://example.com/items?page=2',
      ["grep -r total --include='*.go' .", 'grep total src/*.go', 'curl "https://example.com/items?page="$PAGE'],
    ],
  ])('%s', async (_, steps, advice, again, fine) => {
    const repo = repeat(createRepo({ '.gitignore': 'plans\n', 'package.json': '{}', 'cli/a.ts': '' }), 2, steps);
    const { proposals, declined } = await learnFrom(repo, { apply: 'all' });
    expect(proposals, JSON.stringify(declined)).toMatchObject([
      {
        level: 'block',
        markdown: expect.stringContaining(advice),
        replay: { fired: expect.toSatisfy((count) => count >= 2) },
      },
    ]);
    expect((await testScars(repo.options)).scars).toMatchObject([{ passed: true }]);
    expect(await stopped(repo, [again, ...fine])).toEqual([again]);
  });

  test.each([
    ['in one conversation only', 1, [...NO_PYTHON, ...NO_PYTHON, ...NO_PYTHON]],
    ['a red test', 3, [fails('make test', '1 failed'), { edit: 'a.py' }, { bash: 'make test' }]],
    ['a missing file', 3, [fails('cat notes.md', 'cat: notes.md: No such file or directory')]],
    ['an error that was only printed', 3, [{ bash: 'cat ci.log', output: 'bash: python: command not found' }]],
    [
      'a probe with a fallback',
      3,
      [{ bash: 'python -V || python3 -V', output: 'bash: python: command not found' }, NO_PYTHON[1]],
    ],
    ['a missing program with no stand-in', 3, [NO_PYTHON[0]]],
    ['a task that exists by now', 3, [fails('npm run lint', 'npm error Missing script: "lint"')]],
  ])('is not learned: %s', async (_, times, steps) => {
    const repo = createRepo({ 'package.json': '{ "scripts": { "lint": "biome" } }' });
    expect(idsOf(await learnFrom(repeat(repo, times, steps)))).toEqual([]);
  });

  test.each([
    ['succeeded', { bash: 'python other.py' }, 9],
    ['succeeded since', { bash: 'ls && python other.py' }, 1],
    ['ran and failed for a reason of its own', fails('python other.py', 'KeyError: 3'), 9],
    ['was sent to the background', { tool: 'Bash', input: { command: 'python serve.py', run_in_background: true } }, 1],
  ])('is declined when a call that it would block %s', async (_, step, days) => {
    const repo = repeat(createRepo(), 2, NO_PYTHON);
    converse(repo, 'worked', [{ user: 'Go.' }, step], { days });
    expect(await learnFrom(repo)).toMatchObject({
      proposals: [],
      declined: [{ reason: expect.stringContaining('would also block 1 call') }],
    });
  });

  test('is declined when a call worked in the very command that failed', async () => {
    const step = fails('cd web && npm run check && cd .. && npm run check', 'npm error Missing script: "check"');
    const repo = createRepo({ 'package.json': '{}', 'web/package.json': '{ "scripts": { "check": "tsc" } }' });
    expect(idsOf(await learnFrom(repeat(repo, 2, [step])))).toEqual([]);
  });

  test('lapses once the task exists', async () => {
    const repo = repeat(createRepo({ Makefile: 'test:\n' }), 2, [
      fails('make lint', "make: *** No rule to make target 'lint'.  Stop."),
    ]);
    await learnFrom(repo, { apply: 'all' });
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: 'live',
      cwd: repo.root,
      tool_name: 'Bash',
      tool_input: { command: 'make lint' },
    });
    const answer = () => repo.run(['hook', 'claude-code'], { input }).stdout;
    expect(answer()).toContain('"deny"');
    repo.write({ Makefile: 'test:\nlint:\n' });
    expect(answer()).not.toContain('"deny"');
  });

  test('keeps a secret out of its scar', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const steps = [fails(`gh api user --token ${token}`, 'unknown flag: --token'), { bash: `gh api user -H ${token}` }];
    const { proposals } = await learnFrom(repeat(createRepo(), 2, steps));
    expect([proposals.length, JSON.stringify(proposals).includes(token)]).toEqual([1, false]);
  });
});

describe('--all', () => {
  test('saves what other projects teach about the machine as personal scars, and leaves out what is theirs', async () => {
    const repo = createRepo({ 'package.json': '{}' });
    const theirs = fails('npm run check', 'npm error Missing script: "check"');
    repeat(repo, 2, [...NO_PYTHON, theirs], { cwd: `${repo.root}-other` });
    expect(idsOf(await learnFrom(repo))).toEqual([]);
    expect(idsOf(await learnFrom(repo, { all: true, apply: 'all' }))).toEqual(['no-python-on-path']);
    expect([repo.has(`${repo.env.SCARS_HOME}/no-python-on-path.md`), repo.has('.scars')]).toEqual([true, false]);
    expect(idsOf(await learnFrom(repo, { all: true }))).toEqual([]);
  });

  test("keeps another project's words out of a scar that will be committed", async () => {
    const repo = repeat(createRepo(), 2, NO_PYTHON, { days: 9 });
    const steps = [{ ...NO_PYTHON[0], bash: 'python merger.py' }, { bash: 'python3 merger.py' }];
    repeat(repo, 2, steps, { cwd: `${repo.root}-other`, name: 'other' });
    const [{ file, markdown }] = (await learnFrom(repo, { all: true })).proposals;
    expect(file).toBe('.scars/no-python-on-path.md');
    expect(markdown).not.toContain('merger');
  });
});

describe("the user's words", () => {
  const PROSE = 'From now on, always write error messages in plain English.';
  const told = (files, words = PROSE) => {
    const repo = createRepo(files);
    converse(repo, 's1', [{ user: 'Add the page.' }, { say: 'Done.' }, { user: words }]);
    return repo;
  };

  test('a dictated rule goes through the compiler', async () => {
    const repo = told({}, 'From now on, use pnpm, not npm.');
    await learnFrom(repo, { apply: 'all' });
    expect(await stopped(repo, ['npm install', 'pnpm install'])).toEqual(['npm install']);
  });

  test('one that no check decides is left to an author, and never proposed in its own words', async () => {
    expect(await learnFrom(told({}))).toMatchObject({ proposals: [], declined: [{ what: PROSE }] });
  });
});

test('a starter is proposed only when the project or the user speaks for it', async () => {
  const proposedWith = async (files) =>
    idsOf(await learnFrom(repeat(createRepo(files), 2, [{ bash: 'npm install zod' }])));
  expect([await proposedWith({ 'pnpm-lock.yaml': '' }), await proposedWith({ 'package-lock.json': '{}' })]).toEqual([
    ['use-pnpm'],
    [],
  ]);
});

describe('permissions', () => {
  const FILE = '.claude/settings.local.json';
  const waits = (bash) => ({ bash, error: 'This command requires approval' });
  const waiting = (files) =>
    repeat(createRepo(files), 2, [waits('cargo test --lib'), waits('git push origin'), waits('gh api user')]);

  test('a harmless command is allowed only by its number, and the settings keep their layout', async () => {
    const settings = (more) => `{\n\t// mine\n\t"permissions": { "allow": ["Read"${more}] }\n}\n`;
    const repo = waiting({ [FILE]: settings('') });
    expect(await learnFrom(repo, { apply: 'all' })).toMatchObject({ proposals: [{ kind: 'permission' }], applied: [] });
    await learnIn(repo, { apply: [1] });
    expect(repo.read(FILE)).toBe(settings(', "Bash(cargo test:*)"'));
  });

  test('a rule that the settings have is not proposed', async () => {
    const repo = waiting({ '.claude/settings.json': '{ "permissions": { "allow": ["Bash(cargo test:*)"] } }' });
    expect(idsOf(await learnFrom(repo))).toEqual([]);
  });

  test('settings that do not parse are left as they are', () => {
    const repo = waiting({ [FILE]: '{ "permissions": ' });
    expect(repo.run(['learn', '--apply', '1'])).toMatchObject({ status: 2, stdout: expect.stringContaining(FILE) });
    expect(repo.read(FILE)).toBe('{ "permissions": ');
  });

  test('a command that was refused every time is denied', async () => {
    const repo = repeat(createRepo(), 3, [
      { bash: 'terraform apply', error: REFUSAL },
      { bash: 'git push', error: REFUSAL },
    ]);
    converse(repo, 'pushed', [{ user: 'Push.' }, { bash: 'git push' }]);
    await learnFrom(repo, { apply: 'all' });
    expect(JSON.parse(repo.read(FILE))).toEqual({ permissions: { deny: ['Bash(terraform apply:*)'] } });
  });
});
