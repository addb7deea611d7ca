// Input past each limit of docs/limits.md, with a small heap: the call goes through, and the user is told which limit.
import { expect, test } from 'vitest';
import { createRepo, scarFile } from '../support/repo.js';

const MB = 2 ** 20;
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=192' };
const SCARS = {
  '.scars/no-sudo.md': scarFile('level: block\nmatch:\n  command: sudo'),
  '.scars/no-print.md': scarFile('level: block\nlanguage: python\nmatch:\n  code: print($A)'),
};

const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const write = (content) => ({ tool_name: 'Write', tool_input: { file_path: 'a.py', content } });
const nested = (depth) => bash(`${'echo $('.repeat(depth)}sudo ls${')'.repeat(depth)}`);
const looped = (depth) => bash(`${'for a in 1 2 3 4 5 6; do '.repeat(depth)}sudo ls $a${'; done'.repeat(depth)}`);
const padded = (size) => write(`print(1)\n#${'a'.repeat(size)}\n`);
const manyScars = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`.scars/${n}.md`, `---\nmatch:\n  text: a${n}b\n---\nNo.`]),
  );

function answer(files, call) {
  const repo = createRepo({ ...SCARS, ...files }, { commit: false });
  const input = JSON.stringify({ session_id: 's', cwd: repo.root, hook_event_name: 'PreToolUse', ...call });
  const { status, stdout, stderr } = repo.run(['hook', 'claude-code'], { input, env: SMALL_HEAP });
  expect([status, stderr]).toEqual([0, '']);
  const { hookSpecificOutput, systemMessage = '' } = JSON.parse(stdout || '{}');
  return [hookSpecificOutput?.permissionDecision, systemMessage];
}

test.each([
  ['32 MB', { ...bash('sudo ls'), pad: 'a'.repeat(31 * MB) }, { ...bash('sudo ls'), pad: 'a'.repeat(33 * MB) }],
  ['1 MB', padded(MB - 100), padded(MB)],
  ['512 KB', bash(`sudo ${'a'.repeat(MB / 2 - 10)}`), bash(`sudo ${'a'.repeat(MB / 2)}`)],
  ['32 levels', nested(30), nested(5000)],
  ['100,?000', looped(3), bash(`sudo ls; ${'a b c d e;'.repeat(40_000)}`)],
])('a call under %s is judged, and one past it is not', (limit, under, past) => {
  expect(answer({}, under)).toEqual(['deny', '']);
  expect(answer({}, past)).toEqual([undefined, expect.stringMatching(limit)]);
});

test('a file past 8 MB is named', () => {
  const edit = { tool_name: 'Edit', tool_input: { file_path: 'a.py', old_string: 'b', new_string: 'c' } };
  expect(answer({ 'a.py': `b${'a'.repeat(9 * MB)}` }, edit)).toEqual([undefined, expect.stringContaining('8 MB')]);
});

test('a scar past 256 KB is named, and the others hold', () => {
  const files = { '.scars/long.md': scarFile('match:\n  text: a', 'a'.repeat(MB)) };
  expect(answer(files, bash('sudo ls'))).toEqual(['deny', expect.stringContaining('256 KB')]);
});

test('more than 5,000 scars are refused', () => {
  expect(answer(manyScars(5000), bash('sudo ls'))).toEqual([undefined, expect.stringContaining('limit of 5000')]);
});
