import { expect, test } from 'vitest';
import { judge } from '../../../src/engine/judge.js';
import { parseScar } from '../../../src/scar/parse.js';
import { ROOT } from './support.js';

function fires(front, command, facts) {
  const { scar } = parseScar(`---\n${front}\n---\n# Title\n\nLesson.\n`, `${ROOT}/.scars/lesson.md`);
  return judge([scar], { kind: 'command', command, cwd: ROOT }, { root: ROOT, ...facts }).findings.length > 0;
}

test.each([
  ['main', 'git add a && git commit', true],
  ['main', 'git checkout -- a && git commit', true],
  ['main', 'git branch fix && git commit', true],
  ['main', 'git -C ../other switch -c fix && git commit', true],
  ['main', 'git worktree add ../fix && git commit', true],
  ['fix', 'git checkout -q main && git commit', true],
  ['main', 'git checkout -qb fix origin/main && git commit', false],
  ['main', 'git switch -c fix && cd web && git commit', false],
  ['main', 'git switch "$TOPIC" && git commit', false],
  ['main', 'gh pr checkout 4 && git commit', false],
  ['main', 'git worktree add -b fix .trees/fix && cd .trees/fix && git commit', false],
  ['main', 'mkdir demo && cd demo && git init && git commit', false],
])('on %s, %j commits on main: %s', (branch, command, expected) => {
  expect(fires('match:\n  command: git commit\nif:\n  branch: main', command, { branch: () => branch })).toBe(expected);
});

test.each([
  ['git stash list && git reset --hard', true],
  ['git stash -u && git reset --hard', false],
  ['git commit -am x && cd web && git reset --hard', false],
])('%j discards work: %s', (command, expected) => {
  expect(fires('match:\n  command: git reset --hard\nif:\n  dirty: true', command, { dirty: () => true })).toBe(
    expected,
  );
});
