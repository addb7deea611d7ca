import { describe, expect, test } from 'vitest';
import { deadTriggers } from '../../src/engine/dead.js';
import { explainScar } from '../../src/engine/explain.js';
import { judge } from '../../src/engine/judge.js';
import { parseScar } from '../../src/scar/parse.js';
import { ROOT } from './shell/support.js';

const parse = (front) => parseScar(`---\n${front}\n---\n# Title\n\nMessage.\n`, `${ROOT}/.scars/rule.md`);
function scarOf(front) {
  const { scar, problems } = parse(front);
  expect(problems).toEqual([]);
  return scar;
}
const write = (path, after, before = null) => ({ kind: 'change', path, before, after });
const command = (line) => ({ kind: 'command', command: line, cwd: ROOT });
const code = (rule, language = 'typescript') => `language: ${language}\nmatch:\n  code: ${rule}`;

describe('explainScar names the part that kept a scar silent', () => {
  const LOG = "paths: src/\nlanguage: ts\nmatch: { text: 'console\\.log' }";
  const PUSH = 'match: { command: { run: git push, flags: -f, without_args: scratch } }';
  const LOOPED = 'for (const a of b) {\n  wait(a);\n}\n';
  test.each([
    [LOG, write('tools/a.ts', 'console.log()'), 'outside its `paths` (src/)'],
    [LOG, write('src/a.py', 'console.log()'), 'not in its `language` (typescript)'],
    [LOG, write('src/a.ts', '// @generated\nconsole.log()'), 'generated or ignored'],
    [LOG, write('src/a.ts', 'a();\nconsole.log()', 'console.log()'), 'had each match before (the first at line 2)'],
    [LOG, write('src/a.ts', 'console.log() // scars-allow: rule it is output'), '`scars-allow`'],
    [LOG, write('src/a.ts', 'console.info()'), 'Nothing in src/a.ts matches /console\\.log/'],
    [LOG, { ...write('src/a.ts', 'console.log()'), before: undefined }, 'Too little is known'],
    [LOG, command('ls'), 'This is a command. It fires on a new match'],
    [`level: off\n${LOG}`, write('src/a.ts', 'console.log()'), 'off'],
    ['severity: high', command('ls'), 'a note'],
    [PUSH, command('ls'), 'not a run of `git push`'],
    [PUSH, command('git pull -f'), 'lacks a word or flag of `run`'],
    [PUSH, command('git push'), 'does not meet `flags`'],
    [PUSH, command('git push -f origin scratch'), 'does not meet `without_args`'],
    [PUSH, command('git push $FLAGS'), '`flags` is unknown'],
    [PUSH, command('git push -f --dry-run'), 'rehearses'],
    [`${PUSH}\nif: { branch: release }`, command('git push -f'), '`if: branch` fails'],
    [`${PUSH}\nunless: { branch: main }`, command('git push -f'), '`unless: branch` holds'],
    [`${PUSH}\nunless: { asked: force }`, command('git push -f'), "unknown here whether the user's latest prompt"],
    [`${PUSH}\nunless: { path: docs }`, command('git push -f'), '`unless: path` asks about a file'],
    ['match: { file: edit }', write('a.md', 'x'), 'It fires on edit, and this is create'],
    ['match: { file: create, min_lines: 5 }', write('a.md', 'x\n'), 'more than 5'],
    ['match: { tool: { name: Fetch, input: prod } }', { kind: 'tool', name: 'Fetch', input: 'dev' }, '`input`'],
    ['match: { message: WIP }', command('git commit -m Tidy'), 'not a commit or pull request message that matches'],
    [code('wait($a)'), write('a.ts', LOOPED), 'in capitals: `$A`'],
    [code('wait(...)', 'python'), write('a.py', 'wait(1)\n'), 'write `$$$`'],
    [code('wait(&$A)', 'python'), write('a.py', 'wait(a)\n'), 'does not parse as one piece of python'],
    [code('sleep($A)'), write('a.ts', LOOPED), 'does not hold "sleep"'],
    [code('wait($A, $B)'), write('a.ts', LOOPED), 'explain --tree a.ts'],
    [
      code('{ pattern: wait($A), inside: { kind: for_in_statement } }'),
      write('a.ts', LOOPED),
      'Line 2 would match with `stopBy: end`',
    ],
    [code('{ pattern: wait($A), inside: { kind: while_statement } }'), write('a.ts', LOOPED), 'but for `inside`'],
    [code('{ pattern: wait($A), constraints: { A: { kind: number } } }'), write('a.ts', LOOPED), 'constraint on $A'],
    [`${code('wait($A)')}\n  requires: timers`, write('a.ts', LOOPED), '`requires`'],
  ])('%#', (front, event, part) => {
    const { fires, why } = explainScar(scarOf(front), event, { root: ROOT, branch: () => 'main' });
    expect(why).toContain(part);
    expect(fires).toBe(false);
  });

  test('and says where one fires', () => {
    expect(explainScar(scarOf(LOG), write('src/a.ts', '\nconsole.log()'), { root: ROOT })).toEqual({
      fires: true,
      why: 'It matches `console.log` at src/a.ts:2.',
    });
  });
});

describe('conditions of one trigger', () => {
  const fires = (front, event) =>
    judge([scarOf(front)], event, { root: ROOT, branch: () => 'main' }).findings.length > 0;

  test('leave the other triggers alone', () => {
    const front =
      'match:\n  - { command: git push, unless: { branch: main } }\n  - { command: git tag, if: { branch: main } }\n  - command: git gc';
    expect(['git push', 'git tag a', 'git gc'].map((line) => fires(front, command(line)))).toEqual([false, true, true]);
  });

  test("a scar's condition on a file bears only on its triggers on files", () => {
    const front = 'match: [{ text: npm install }, { command: npm install }]\nunless: { path: docs/ }';
    const events = [command('npm install'), write('a.sh', 'npm install'), write('docs/a.md', 'npm install')];
    expect(events.map((event) => fires(front, event))).toEqual([true, true, false]);
  });

  test('one that no trigger can use is a problem, and blocks nothing', () => {
    const scar = scarOf('match: { command: git push }\nif: { path: src/ }');
    const { findings, problems } = judge([scar], command('git push'), { root: ROOT });
    expect([findings, problems[0].message]).toEqual([[], expect.stringContaining('asks about a file')]);
  });

  test('`contains` reads a file that is only read', () => {
    const scar = scarOf('match: { file: read }\nif: { contains: PRIVATE KEY }');
    const found = (text) =>
      judge([scar], { kind: 'read', path: 'a' }, { root: ROOT, read: () => text }).findings.length;
    expect([found('PRIVATE KEY'), found('PUBLIC KEY'), found(undefined)]).toEqual([1, 0, 0]);
  });

  test('`changed` beside `file` waits for the end of the turn, and holds no other trigger back unasked', () => {
    const companion = '{ file: edit, unless: { changed: NEWS.md } }';
    expect(scarOf(`match: ${companion}`).when).toBe('stop');
    expect(parse(`match: [${companion}, { command: rm }]`).problems[0].message).toContain('a scar of its own');
  });
});

test.each([
  ["match: { text: 'cd $HOME' }", "match: { text: 'cd \\$HOME|a$' }", 'write `\\$`'],
  [code('print($value)', 'python'), code('print($VALUE, "$5 or $x")', 'python'), '`$VALUE`'],
  [code('log($value)', 'go'), code('log($value)'), '`$VALUE`'],
  [
    "match: { command: 'npm|yarn install' }",
    'match: { command: [npm install, rm -rf .*, .\\build.bat] }',
    'is a regex',
  ],
  ['match: { command: CI=1 npm test }', 'match: { command: make CI=1 }', '`env`'],
  ['match: { command: echo a > b }', `match: { command: 'echo "a > b"' }`, 'redirect'],
  [
    'match: { command: { run: rm -r, without_flags: --recursive } }',
    'match: { command: { run: rm -r, without_flags: -i } }',
    'rules out',
  ],
  ["match: { tool: '^(Edit|Write)$' }", "match: { tool: 'Edit|WebFetch' }", 'Use `file`'],
  [
    "paths: '*.py'\nlanguage: go\nmatch: { text: a }",
    "paths: ['*.py', cmd/]\nlanguage: go\nmatch: { text: a }",
    '(.go)',
  ],
  ['paths: .scars/\nmatch: { text: a }', 'paths: .scars/\nmatch: { file: edit }', 'own files'],
  ['match: { file: delete, min_lines: 3 }', 'match: { file: edit, min_lines: 3 }', 'written lines'],
  ['when: stop\nmatch: { prompt: a }', 'when: stop\nmatch: { reply: a }', '`when: stop`'],
  [
    'match: { command: rm }\nunless: { path: a }',
    'match: [{ command: rm }, { text: rm }]\nunless: { path: a }',
    'about a file',
  ],
  [
    'match: { command: rm, if: { dirty: true } }\nunless: { dirty: true }',
    'match: { command: rm }\nunless: { dirty: true }',
    'The same',
  ],
])('a trigger that can never fire is named, and its near miss is not: %s', (dead, alive, advice) => {
  expect(deadTriggers(scarOf(dead))).toEqual([expect.stringContaining(advice)]);
  expect(deadTriggers(scarOf(alive))).toEqual([]);
});

test.each([
  [code('{ kind: call_expression }', 'python'), 'It has call.'],
  [code('{ kind: arrow_funtion }'), 'Did you mean "arrow_function"?'],
  [code('def wait($A)'), 'one expression or statement'],
  [code('wait(...)'), 'write `$$$`'],
  [code('{ kind: string, stopBy: end }'), 'It goes under `inside`'],
  [code('{ kind: string, inside: wait($A) }'), 'Write `pattern:`'],
  [code('{ kind: [string, number] }'), 'under `any`'],
  [code('{ kind: string, has: { field: nme, kind: string } }'), 'explain --tree'],
  [code("{ kind: string, regex: 'a(?!b)' }"), '`not: { regex }`'],
])('a rule that cannot run says what to change: %s', (front, advice) => {
  expect(parse(front).problems[0].message).toContain(advice);
});
