import fs from 'node:fs';
import { expect, test } from 'vitest';
import { log, rewind } from '../../../src/index.js';
import { converse, REFUSAL } from '../../support/history.js';
import { createRepo, daysAgo } from '../../support/repo.js';

const USE_PNPM = 'match:\n  command: npm install';
const GO = { user: 'Go on.' };

const replay = async (repo, options) => (await rewind({ ...repo.options, ...options })).scars[0];
const refsOf = ({ hits }) => hits.map(({ ref }) => ref).sort();
const editOf = (file_path, old_string, new_string) => ({ tool: 'Edit', input: { file_path, old_string, new_string } });

test('a command fires where it would have run, out of the runs of its program', async () => {
  const repo = createRepo().scar('use-pnpm', USE_PNPM);
  const commands = ['cd web && npm i zod', 'npm test', 'echo npm install', 'pnpm install'];
  converse(repo, 's1', [GO, ...commands.map((bash) => ({ bash }))], { days: 3.5 });
  expect(await replay(repo)).toMatchObject({
    opportunities: 2,
    hits: [{ source: 'transcript', host: 'claude-code', ref: 's1', date: expect.any(String), code: 'npm i zod' }],
  });
  expect((await log(repo.options)).fires).toEqual([]);
});

test('--days and --all choose the conversations', async () => {
  const repo = createRepo().scar('use-pnpm', USE_PNPM);
  const steps = [GO, { bash: 'npm install' }];
  converse(repo, 'old', steps, { days: 40 });
  converse(repo, 'new', steps);
  converse(repo, 'elsewhere', steps, { cwd: `${repo.root}-other` });
  expect(refsOf(await replay(repo))).toEqual(['new', 'old']);
  expect(refsOf(await replay(repo, { days: 10 }))).toEqual(['new']);
  expect(refsOf(await replay(repo, { all: true }))).toEqual(['elsewhere', 'new', 'old']);
});

test("a worktree's files are the project's, and a part of a file has no line numbers", async () => {
  const repo = createRepo().scar('todo', "paths: ['/src/']\nmatch:\n  text: TODO");
  const cwd = `${repo.root}/.claude/worktrees/gone`;
  converse(repo, 's1', [GO, editOf(`${cwd}/src/a.py`, 'a', 'TODO'), editOf(`${cwd}/docs/b.py`, 'a', 'TODO')], { cwd });
  expect((await replay(repo)).hits).toMatchObject([{ path: 'src/a.py', line: null }]);
});

test('an edit that keeps a match, or that failed, brings none in', async () => {
  const repo = createRepo().scar('todo', 'match:\n  text: TODO');
  const edit = (from, to) => editOf(`${repo.root}/a.py`, from, to);
  converse(repo, 'kept', [GO, edit('a # TODO', 'b # TODO')]);
  converse(repo, 'failed', [GO, { ...edit('a', 'TODO'), error: 'String to replace not found in file.' }]);
  converse(repo, 'added', [GO, edit('a', 'TODO')]);
  expect(refsOf(await replay(repo))).toEqual(['added']);
});

test('a gate knows what ran since the last edit', async () => {
  const repo = createRepo().scar('gate', 'match:\n  command: git commit\nunless:\n  ran: make lint');
  const [edit, lint, commit] = [{ edit: 'a.go' }, { bash: 'make lint' }, { bash: 'git commit -am x' }];
  converse(repo, 'passed', [GO, edit, lint, commit]);
  converse(repo, 'stale', [GO, lint, edit, commit]);
  converse(repo, 'red', [GO, edit, { ...lint, error: 'Exit code 2' }, commit]);
  converse(repo, 'refused', [GO, edit, { ...lint, error: REFUSAL }, commit]);
  expect(refsOf(await replay(repo))).toEqual(['red', 'refused', 'stale']);
});

test("a claim is judged at the turn's end", async () => {
  const repo = createRepo().scar('prove-it', 'match:\n  reply:\n    claims: [tests]');
  const [edit, claim] = [{ edit: 'a.py' }, { say: 'All tests pass.' }];
  converse(repo, 'backed', [GO, edit, { bash: 'pytest' }, claim]);
  converse(repo, 'red', [GO, edit, { bash: 'pytest', error: 'Exit code 1\n1 failed' }, claim]);
  expect(refsOf(await replay(repo))).toEqual(['red']);
});

test('what a resumed conversation copied counts once, and a damaged line is passed over', async () => {
  const repo = createRepo().scar('use-pnpm', USE_PNPM);
  const file = converse(repo, 's1', [GO, { bash: 'npm install' }]);
  const copied = fs.readFileSync(file, 'utf8').replaceAll('"sessionId":"s1"', '"sessionId":"s2"');
  fs.writeFileSync(file.replace(/s1\.jsonl$/, 's2.jsonl'), `${copied}{"type":"user","timestamp":"${daysAgo(0)}`);
  expect(await replay(repo)).toMatchObject({ opportunities: 1, fired: 1 });
});
